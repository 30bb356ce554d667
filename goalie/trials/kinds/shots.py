"""The trainer's script for one shot."""

import random
from dataclasses import dataclass

from goalie.client.trainer import Script
from goalie.physics.geometry import bearing
from goalie.physics.modes import Mode
from goalie.physics.pitch import HALF_LENGTH, crossing_y
from goalie.protocol.commands import Command, MoveBall
from goalie.records.results import Void
from goalie.trials.logged_shots import LoggedShot
from goalie.trials.scoring.open_play import OpenPlay
from goalie.trials.servers.shooter import Shooter
from goalie.trials.trainer import Attempt, Shirt, Trainer, VoidDrawError
from goalie.world.shots import Cue, Drill, Shot, ShotRules, counts, draw_shot, goalie_spot, next_cue, shooter_spot


@dataclass
class ShotScript:
    trainer: Trainer
    rules: ShotRules
    logged: tuple[LoggedShot, ...]
    shooter: Shooter
    shooter_shirt: Shirt

    def attempt(self, number: int, dice: random.Random) -> Script[Attempt]:
        trainer, side = self.trainer, self.trainer.side
        shot, launch = self._draw(number, dice)
        put_back = trainer.place(trainer.goalie, goalie_spot(self.rules), 0.0)
        shooter = trainer.place(self.shooter_shirt, shooter_spot(shot), shot.aim)
        play = OpenPlay(trainer, (yield from trainer.reset([put_back, shooter], shot.ball, dice.getrandbits(32))))
        attempt = Attempt(shot.ball)
        drill = Drill()
        while True:
            view = play.view
            goalie = trainer.find(view, trainer.goalie).pos * side
            ball, vel = view.ball_pos * side, view.ball_vel * side
            drill.cycle = view.time - trainer.reset_time  # which a lost view does not hold up
            cue = next_cue(drill, trainer.params, self.rules, shot.free_cycles, goalie, ball, vel)
            if drill.kicked_at:
                attempt.views.append(view)
            if drill.is_on_target and attempt.target_y is None:
                attempt.target_y = crossing_y(ball, vel, -HALF_LENGTH)
            if play.has_goalie_touched and not drill.is_on_target:
                raise VoidDrawError(Void.EARLY)
            if cue == Cue.TIME_UP:
                return play.score(attempt, None)
            if cue == Cue.REDRAW:
                if vel == 0.0:
                    raise VoidDrawError(Void.LOST)  # the kick never arrived
                return attempt
            if cue == Cue.KICK:
                self.shooter.kick(shot.power, at_once=not trainer.connection.is_synchronous)
            call = yield from play.advance([put_back] if cue == Cue.PUT_BACK else launch if cue == Cue.KICK else ())
            if call is None:
                continue
            if not counts(drill, call.mode) and call.mode != Mode.DROP_BALL:
                if drill.kicked_at and call.mode == Mode.GOAL_KICK:
                    return attempt  # it went wide within one cycle
                raise VoidDrawError(Void.EARLY)
            attempt.views.append(play.latest)
            is_in_time = call.time < trainer.reset_time + drill.kicked_at + self.rules.max_cycles
            return play.score(attempt, call if is_in_time or not drill.kicked_at else None)

    def _draw(self, number: int, dice: random.Random) -> tuple[Shot, list[Command]]:
        """The shot, and what the trainer does at the kick."""
        shot = draw_shot(self.rules, dice)
        if not self.logged:
            return shot, []
        # No kick from rest reaches every logged speed. The trainer launches the ball, and the shooter's
        # kick of no power gives the goalie the mark to see.
        logged = self.logged[number % len(self.logged)]
        pos, vel = complex(logged.x, logged.y), complex(logged.vx, logged.vy)
        launch = MoveBall(pos * self.trainer.side, vel * self.trainer.side)
        return shot._replace(ball=pos, aim=bearing(vel), power=0.0), [launch]
