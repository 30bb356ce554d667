"""The trainer's script for one penalty of a shoot-out. The server's own referee runs it."""

import random
from dataclasses import dataclass

from goalie.client.trainer import Script
from goalie.physics.modes import Mode, read_call
from goalie.physics.pitch import HALF_LENGTH, HALF_WIDTH, NEITHER
from goalie.protocol.messages import SeeGlobal
from goalie.trials.match import kick_off
from goalie.trials.stage import Attempt, Stage
from goalie.world.shots import Outcome

KICKS_PER_SERVER = 10  # the most that a team takes under the default rules
IN_HAND = 1.5

# The shoot-out starts at once, and is not decided while the trials last.
PENALTY_OPTIONS = ("server::nr_normal_halfs=0", "server::nr_extra_halfs=0", "server::pen_nr_kicks=1000")


@dataclass
class PenaltyScript:
    stage: Stage
    _takers: int = NEITHER

    def attempt(self, number: int, dice: random.Random) -> Script[Attempt]:
        stage, attempt, has_fouled = self.stage, Attempt(None), False
        if self._takers == NEITHER:
            self._takers, cycle = -stage.side, (yield from kick_off())
        else:
            cycle = yield []
        while True:
            stage.find(cycle.view, stage.goalie)
            if attempt.origin is not None:
                attempt.views.append(cycle.view)
            for mode, side in filter(None, map(read_call, cycle.calls)):
                if mode == Mode.PENALTY_ONFIELD:
                    stage.side = side
                elif side != self._takers:
                    has_fouled |= mode == Mode.PENALTY_FOUL
                elif mode == Mode.PENALTY_TAKEN:
                    attempt.origin, has_fouled = cycle.view.ball_pos * stage.side, False
                elif mode in (Mode.PENALTY_SCORE, Mode.PENALTY_MISS) and attempt.origin is None:
                    return attempt  # it was never taken
                elif mode == Mode.PENALTY_SCORE:
                    return attempt.ends(Outcome.FAULT if has_fouled else Outcome.GOAL)
                elif mode == Mode.PENALTY_MISS:
                    return attempt.ends(self._kind_of_miss(cycle.view))
            cycle = yield []

    def _kind_of_miss(self, view: SeeGlobal) -> Outcome:
        """The referee has one word for them all."""
        ball = view.ball_pos
        if abs(ball.real) > HALF_LENGTH or abs(ball.imag) > HALF_WIDTH:
            return Outcome.OUT
        return Outcome.CAUGHT if abs(ball - self.stage.find(view, self.stage.goalie).pos) < IN_HAND else Outcome.CLEARED
