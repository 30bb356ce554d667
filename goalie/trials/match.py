"""The trainer's script for one half of a match. It kicks off, and then only watches."""

import random
from collections import deque
from dataclasses import dataclass

from goalie.client.trainer import Cycle, Script
from goalie.errors import GoalieError
from goalie.physics.modes import Mode, is_restart
from goalie.physics.pitch import in_penalty_area
from goalie.protocol.commands import Word
from goalie.protocol.messages import SeeGlobal
from goalie.trials.scenario import MatchRules
from goalie.trials.stage import Attempt, Stage

LINE_UP_CYCLES = 40
CYCLES_BEFORE_MISHAP = 40  # that are kept for the report
_HALF_ENDINGS = {"half_time", "time_up", "time_extended"}


def match_options(rules: MatchRules) -> list[str]:
    return [f"server::half_time={rules.half_seconds}", "server::nr_extra_halfs=0", "server::penalty_shoot_outs=false"]


def kick_off() -> Script[Cycle]:
    for _ in range(LINE_UP_CYCLES):
        yield []
    return (yield [Word("start")])


@dataclass
class MatchScript:
    stage: Stage
    _has_restart: bool = False  # the goalie's team has to put the ball into play

    def attempt(self, number: int, dice: random.Random) -> Script[Attempt]:
        stage, half = self.stage, Attempt(None, outcome="played")
        cycle = yield from kick_off()
        recent = deque([cycle.view], maxlen=CYCLES_BEFORE_MISHAP)
        while True:
            before = recent[-1]
            recent.append(cycle.view)
            for mode, is_ours in stage.stoppages(cycle):
                is_goal, is_fault = mode == Mode.GOAL and not is_ours, self._is_goalies_fault(mode, is_ours, before)
                half.goals, half.faults = half.goals + is_goal, half.faults + is_fault
                half.views += recent if is_goal or is_fault else ()
                self._has_restart = is_ours and is_restart(mode)
            if not _HALF_ENDINGS.isdisjoint(cycle.calls):
                return half  # the players may be gone already
            stage.find(cycle.view, stage.goalie)  # others may be sent off; a program that dies is noticed apart
            if all(player.team == stage.goalie.team for player in cycle.view.players):
                raise GoalieError("every attacker has left the pitch, so the half does not count; check their command")
            cycle = yield []

    def _is_goalies_fault(self, mode: Mode, is_ours: bool, before: SeeGlobal) -> bool:
        """An offence of its own, or a restart in its area that was left until the referee dropped the ball."""
        stage, ball = self.stage, before.ball_pos
        if mode == Mode.DROP_BALL:
            return self._has_restart and in_penalty_area(stage.params, ball, stage.side)
        if mode == Mode.FREE_KICK_FAULT and is_ours:
            team = (player for player in before.players if player.team == stage.goalie.team)
            return min(team, key=lambda player: abs(player.pos - ball)).is_goalie
        return is_ours and mode in (Mode.BACK_PASS, Mode.CATCH_FAULT)
