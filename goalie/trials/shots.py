"""The trainer's script for one shot."""

import random
from dataclasses import dataclass, field

from goalie.client.trainer import Cycle, Script
from goalie.errors import GoalieError
from goalie.physics.pitch import HALF_LENGTH, crossing_y
from goalie.protocol.commands import Command, Reseed
from goalie.protocol.messages import SeeGlobal
from goalie.trials.shooter import Shooter
from goalie.trials.stage import Shirt, Stage
from goalie.world.shots import (
    MAX_DRAWS,
    Cue,
    Drill,
    Outcome,
    Shot,
    ShotRules,
    counts,
    draw_shot,
    goalie_spot,
    next_cue,
    outcome_of,
    shooter_spot,
)


@dataclass
class Attempt:
    """What became of one set-up. Without an outcome it was no shot on target, and does not count."""

    origin: complex
    outcome: Outcome | None = None
    target_y: float | None = None  # where the ball was heading, on the goal line
    views: list[SeeGlobal] = field(default_factory=list)  # from the kick on


@dataclass
class ShotScript:
    stage: Stage
    rules: ShotRules
    shooter: Shooter
    shooter_shirt: Shirt

    def trial(self, dice: random.Random) -> Script[Attempt]:
        for _ in range(MAX_DRAWS):
            attempt = yield from self._attempt(draw_shot(self.rules, dice), Reseed(dice.getrandbits(32)))
            if attempt.outcome is not None:
                return attempt
        raise GoalieError(f"none of {MAX_DRAWS} shots in a row was on target; check the scenario's aim and power")

    def _attempt(self, shot: Shot, reseed: Reseed) -> Script[Attempt]:
        stage, side, drill, attempt = self.stage, self.stage.side, Drill(), Attempt(shot.ball)
        put_back = stage.place(stage.goalie, goalie_spot(self.rules), 0.0)
        shooter = stage.place(self.shooter_shirt, shooter_spot(shot), shot.aim)
        cycle = yield [reseed, *stage.reset([put_back, shooter], shot.ball)]
        cycle = yield from self._await_play(cycle)
        while True:
            view = cycle.view
            goalie = stage.find(view, stage.goalie)
            if drill.kicked_at:
                attempt.views.append(view)
            if stoppages := stage.stoppages(cycle):
                attempt.outcome = outcome_of(*stoppages[0]) if counts(drill, stoppages[0][0]) else None
                return attempt
            ball, vel = view.ball_pos * side, view.ball_vel * side
            cue = next_cue(drill, stage.params, self.rules, shot, goalie.pos * side, ball, vel)
            if drill.is_on_target and attempt.target_y is None:
                attempt.target_y = crossing_y(ball, vel, -HALF_LENGTH)
            commands: list[Command] = [put_back] if cue == Cue.PUT_BACK else []
            if cue == Cue.KICK:
                stage.find(view, self.shooter_shirt)
                self.shooter.kick(shot.power, at_once=not stage.trainer.is_synchronous)
                attempt.views.append(view)
            elif cue in (Cue.REDRAW, Cue.TIME_UP):
                attempt.outcome = Outcome.CLEARED if cue == Cue.TIME_UP else None
                return attempt
            cycle = yield commands

    def _await_play(self, cycle: Cycle) -> Script[Cycle]:
        """Calls up to the reset's own `play_on` belong to the shot before."""
        while "play_on" not in cycle.calls:
            cycle = yield []
        return Cycle(cycle.view, cycle.calls[len(cycle.calls) - cycle.calls[::-1].index("play_on") :])
