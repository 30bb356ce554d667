"""Teaching the attackers' judge, from what came of its kicks."""

from collections.abc import Callable
from typing import Any

import numpy as np
from threadpoolctl import threadpool_limits

from goalie.attackers.judge import HIDDEN, INPUTS, Judge
from goalie.learning.network import Adam, Network
from goalie.learning.returns import lambda_returns
from goalie.learning.threads import chunks, spans
from goalie.policy.table import Ints
from goalie.training.compiled.many_episodes import CompiledEpisodes, Round
from goalie.training.compiled.state import KICKS_KEPT
from goalie.training.stacked_tables import StackedTables

PATIENCE = 0.996  # what a goal is still worth a cycle later
TRACE = 0.6
BATCH = 512
FIRST_RATE = 4e-3
ROUND = 1024  # episodes, against a goalie that does not change


class Coach:
    def __init__(self, dice: np.random.Generator) -> None:
        self.network = Network.untrained((INPUTS, HIDDEN, 1), dice)
        self.optimizer = Adam(self.network.parameters)

    def judge(self) -> Judge:
        return Judge(self.network.parameters.tolist())

    def learn(self, played: Round, episodes: Ints, rate: float, dice: np.random.Generator) -> None:
        """From these of the round's episodes, in which its own judge chose the kicks."""
        kicks, owners = _kicks_in_order(played.diaries, episodes)
        is_last = np.diff(owners, append=-1) != 0
        waits = np.where(is_last, played.experience.cycles[owners], np.roll(kicks["cycle"], -1)) - kicks["cycle"]
        is_goal = ~played.experience.saves()[owners]
        discounts = PATIENCE**waits
        targets = lambda_returns(
            discounts * (is_last & is_goal), discounts * ~is_last, _chance(kicks["log_odds"]), TRACE
        )
        order = dice.permutation(len(kicks))
        prospects = kicks["prospect"][order].astype(np.float32)
        targets = targets[order, None]
        for batch in spans(len(kicks), BATCH):
            levels = self.network.activations(prospects[batch])
            slopes = (_chance(levels[-1]) - targets[batch]) / BATCH
            self.optimizer.descend(self.network.gradient(levels, slopes.astype(np.float32)), rate)


def train_attackers(
    source: CompiledEpisodes,
    goalie: StackedTables,
    episodes: int,
    seed: int,
    on_round: Callable[[Round], None] = lambda played: None,
) -> Judge:
    """From nothing, against one goalie, in the source's attacks."""
    dice = np.random.default_rng(seed)
    coach = Coach(dice)
    with threadpool_limits(1):
        for numbers in chunks(range(episodes), ROUND):
            source.simulator.seat(coach.judge())
            played = source.play_round(goalie, numbers, keeps_diaries=True)
            coach.learn(played, np.arange(len(numbers)), FIRST_RATE * (1.0 - numbers.start / episodes), dice)
            on_round(played)
    return coach.judge()


def _kicks_in_order(diaries: Any, episodes: Ints) -> tuple[Any, Ints]:
    """Each kick that the diaries still hold, and its episode."""
    numbers = diaries["count"][episodes, None] + np.arange(-KICKS_KEPT, 0)
    owners = np.broadcast_to(episodes[:, None], numbers.shape)[numbers >= 0]
    return diaries["kicks"][owners, numbers[numbers >= 0] % KICKS_KEPT], owners


def _chance(log_odds: Any) -> Any:
    return 0.5 + 0.5 * np.tanh(0.5 * log_odds)
