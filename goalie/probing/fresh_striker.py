"""A striker who learns from nothing to beat one policy, and the habits that it comes to have."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from goalie.attackers.judge import Sign
from goalie.keeper.policies import playbook_for
from goalie.policy import Policy
from goalie.training.attackers.coach import train_attackers
from goalie.training.compiled.episode import Simulator
from goalie.training.compiled.many_episodes import CompiledEpisodes, Round
from goalie.training.compiled.state import KICKS_KEPT
from goalie.training.recipe import Attack
from goalie.training.stacked_tables import StackedTables
from goalie.trials.kinds.striker import STYLE, Striker
from goalie.world.span import Span, exactly

HABIT_EPISODES = 4000
SIDEWAYS = 0.1  # the least `SIDE_OF_LAST_TOUCH` of a touch that shows a side


class Study(NamedTuple):
    striker: Striker
    habits: dict[str, dict[str, float]]  # for each way of ending an attack, its `share` and its `save_rate`


def study(policy: Policy, episodes: int, seed: int, threads: int | None, on_played: Callable[[int], None]) -> Study:
    playbook = playbook_for(policy.tables, policy.module)
    goalie = StackedTables(playbook, policy.tables)
    exploring = CompiledEpisodes(Simulator(playbook, [_lone_attack(Span(STYLE.whim, 0.4))]), seed, threads)
    judge = train_attackers(exploring, goalie, episodes, seed, lambda played: on_played(len(played.diaries)))
    earnest = CompiledEpisodes(Simulator(playbook, [_lone_attack(exactly(STYLE.whim))]), seed, threads)
    earnest.simulator.seat(judge)
    played = earnest.play_round(goalie, range(episodes, episodes + HABIT_EPISODES), keeps_diaries=True)
    return Study(Striker(judge=tuple(round(parameter, 4) for parameter in judge.parameters)), _habits(played))


def _lone_attack(whim: Span) -> Attack:
    return Attack(1, 0, Striker.x, Striker.y, goalie_delay=exactly(STYLE.goalie_delay), whim=whim)


def _habits(played: Round) -> dict[str, dict[str, float]]:
    diaries = played.diaries
    last_kicks = diaries["kicks"][np.arange(len(diaries)), (diaries["count"] - 1) % KICKS_KEPT]
    habits = np.array([_habit(prospect) for prospect in last_kicks["prospect"]])
    saves = played.experience.saves()
    names, counts = np.unique(habits, return_counts=True)
    return {
        name: {"share": float(np.mean(habits == name)), "save_rate": float(saves[habits == name].mean())}
        for name in names[np.argsort(-counts)].tolist()
    }


def _habit(prospect: Any) -> str:
    if not prospect[Sign.IS_SHOT]:
        return "no shot"
    side = "ahead" if prospect[Sign.SIDE] > 0.0 else "behind"
    if not prospect[Sign.IS_SECOND_TOUCH]:
        return f"first time, {side}"
    is_feint = prospect[Sign.SIDE_OF_LAST_TOUCH] * np.sign(prospect[Sign.SIDE]) < -SIDEWAYS
    return f"feint, {side}" if is_feint else f"teed, {side}"
