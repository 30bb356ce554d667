"""Trials of one half of a match each. The trainer kicks off, and then only watches."""

import random
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar

from goalie.client.trainer import Script
from goalie.physics.modes import Mode, is_restart
from goalie.physics.pitch import defending_side, in_penalty_area
from goalie.protocol.messages import SeeGlobal
from goalie.records.results import PLAYED
from goalie.records.save_rates import Sampling
from goalie.settings import within
from goalie.trials.kinds.kind import Kind
from goalie.trials.other_players import OtherPlayers
from goalie.trials.scoring.attempt import Attempt
from goalie.trials.scoring.outcome_of_play import Call, is_goalies_offence, is_in_a_goal, play_mode_calls
from goalie.trials.servers.joining import LineUp
from goalie.trials.trainer import Trainer

CYCLES_BEFORE_MISHAP = 40  # that are kept for the report
_HALF_ENDINGS = {"half_time", "time_up", "time_extended"}


@dataclass(frozen=True)
class Halves(Kind):
    section: ClassVar[str] = "match"
    is_game: ClassVar[bool] = True
    has_halves: ClassVar[bool] = True

    half_seconds: Annotated[int, within(1, 3000)] = 300

    def script(self, trainer: Trainer, line_up: LineUp) -> "MatchScript":
        return MatchScript(trainer)

    def server_options(self) -> list[str]:
        return [
            f"server::half_time={self.half_seconds}",
            "server::nr_extra_halfs=0",
            "server::penalty_shoot_outs=false",
        ]

    def sampling(self, players: Sequence[OtherPlayers]) -> Sampling:
        return Sampling(is_match=True, trials_per_game=2)


@dataclass
class MatchScript:
    trainer: Trainer
    _has_restart: bool = False  # the goalie's team has to put the ball into play

    def attempt(self, number: int, dice: random.Random) -> Script[Attempt]:
        trainer = self.trainer
        connection = trainer.connection
        cycle = yield from trainer.kick_off()
        length = int(
            1000 * float(connection.server_params["half_time"]) / float(connection.server_params["simulator_step"])
        )
        end = (cycle.view.time - 1) // length * length + length
        half = Attempt(None, outcome=PLAYED)
        goal_times: set[int] = set()  # the clock stands for as long as the ball lies in the goal
        recent = deque([cycle.view], maxlen=CYCLES_BEFORE_MISHAP)
        while True:
            view = cycle.view
            before = recent[-1]
            recent.append(view)
            mishaps = half.goals + half.faults
            if is_in_a_goal(trainer, view) and defending_side(view.ball_pos) == trainer.side and view.time < end:
                goal_times.add(view.time)
            for call in play_mode_calls(cycle):
                if call.mode == Mode.GOAL and call.side != trainer.side:
                    goal_times.add(call.time)
                half.faults += self._is_goalies_fault(call, before, view)
                self._has_restart = call.side == trainer.side and is_restart(call.mode)
            half.goals = len(goal_times)
            if half.goals + half.faults > mishaps:
                half.views += recent
            if view.time >= end or any(call.text in _HALF_ENDINGS and call.time > end - length for call in cycle.calls):
                return half  # the players may be gone already
            trainer.call_roll(cycle)
            cycle = yield []

    def _is_goalies_fault(self, call: Call, before: SeeGlobal, after: SeeGlobal) -> bool:
        """An offence of its own, or a restart in its area that was left until the referee dropped the ball."""
        trainer = self.trainer
        if call.mode == Mode.DROP_BALL:
            return self._has_restart and in_penalty_area(trainer.params, before.ball_pos, trainer.side)
        return is_goalies_offence(trainer, call, before, after)
