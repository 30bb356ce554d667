"""The trainer's script for one half of a match. It kicks off, and then only watches."""

import random
from collections import deque
from dataclasses import dataclass

from goalie.client.trainer import Script
from goalie.physics.modes import Mode
from goalie.protocol.commands import Word
from goalie.protocol.messages import SeeGlobal
from goalie.trials.scenario import MatchRules
from goalie.trials.stage import Attempt, Stage

LINE_UP_CYCLES = 40
CYCLES_BEFORE_GOAL = 40  # that are kept for the report
_HALF_ENDINGS = {"half_time", "time_up", "time_extended"}


def match_options(rules: MatchRules, dice: random.Random) -> list[str]:
    """The player types are the one part of a match that can be the same for every goalie."""
    ending = ["server::nr_extra_halfs=0", "server::penalty_shoot_outs=false"]
    return [f"server::half_time={rules.half_seconds}", *ending, f"player::random_seed={dice.getrandbits(30)}"]


@dataclass
class MatchScript:
    stage: Stage

    def attempt(self, number: int, dice: random.Random) -> Script[Attempt]:
        stage, half = self.stage, Attempt(None, outcome="played")
        for _ in range(LINE_UP_CYCLES):
            yield []
        cycle = yield [Word("start")]
        recent: deque[SeeGlobal] = deque(maxlen=CYCLES_BEFORE_GOAL)
        while _HALF_ENDINGS.isdisjoint(cycle.calls):
            stage.find(cycle.view, stage.goalie)  # others may be sent off; a program that dies is noticed apart
            recent.append(cycle.view)
            if (Mode.GOAL, False) in stage.stoppages(cycle):
                half.goals += 1
                half.views += recent
            cycle = yield []
        return half
