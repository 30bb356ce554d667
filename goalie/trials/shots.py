"""The trainer's script for one shot."""

import random
from dataclasses import dataclass

from goalie.client.trainer import Script
from goalie.physics.geometry import bearing
from goalie.physics.pitch import HALF_LENGTH, crossing_y
from goalie.protocol.commands import Command, MoveBall
from goalie.trials.logged_shots import LoggedShot
from goalie.trials.shooter import Shooter
from goalie.trials.stage import Attempt, Shirt, Stage
from goalie.world.shots import (
    Cue,
    Drill,
    Outcome,
    ShotRules,
    counts,
    draw_shot,
    goalie_spot,
    next_cue,
    outcome_of,
    shooter_spot,
)


@dataclass
class ShotScript:
    stage: Stage
    rules: ShotRules
    logged: tuple[LoggedShot, ...]
    shooter: Shooter
    shooter_shirt: Shirt

    def attempt(self, number: int, dice: random.Random) -> Script[Attempt]:
        stage, side, shot = self.stage, self.stage.side, draw_shot(self.rules, dice)
        launch: list[Command] = []
        if self.logged:
            # No kick from rest reaches every logged speed. The trainer launches the ball, and the shooter's
            # kick of no power gives the goalie the mark to see.
            logged = self.logged[number % len(self.logged)]
            pos, vel = complex(logged.x, logged.y), complex(logged.vx, logged.vy)
            shot, launch = shot._replace(ball=pos, aim=bearing(vel), power=0.0), [MoveBall(pos * side, vel * side)]
        drill, attempt = Drill(), Attempt(shot.ball)
        put_back = stage.place(stage.goalie, goalie_spot(self.rules), 0.0)
        shooter = stage.place(self.shooter_shirt, shooter_spot(shot), shot.aim)
        cycle = yield from stage.reset([put_back, shooter], shot.ball, dice.getrandbits(32))
        while True:
            view = cycle.view
            goalie = stage.find(view, stage.goalie)
            if drill.kicked_at:
                attempt.views.append(view)
            if stoppages := stage.stoppages(cycle):
                return attempt.ends(outcome_of(*stoppages[0])) if counts(drill, stoppages[0][0]) else attempt
            ball, vel = view.ball_pos * side, view.ball_vel * side
            cue = next_cue(drill, stage.params, self.rules, shot.free_cycles, goalie.pos * side, ball, vel)
            if drill.is_on_target and attempt.target_y is None:
                attempt.target_y = crossing_y(ball, vel, -HALF_LENGTH)
            if cue in (Cue.REDRAW, Cue.TIME_UP):
                return attempt.ends(Outcome.CLEARED) if cue == Cue.TIME_UP else attempt
            if cue == Cue.KICK:
                stage.find(view, self.shooter_shirt)
                self.shooter.kick(shot.power, at_once=not stage.trainer.is_synchronous)
                attempt.views.append(view)
            cycle = yield [put_back] if cue == Cue.PUT_BACK else launch if cue == Cue.KICK else []
