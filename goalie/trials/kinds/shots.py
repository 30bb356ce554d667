"""Trials of one shot each, drawn at random or taken from a game log."""

import logging
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import ClassVar, NamedTuple

from goalie.client.trainer import Script
from goalie.errors import GoalieError
from goalie.physics.acts import Act, kick
from goalie.physics.geometry import bearing
from goalie.physics.modes import Mode
from goalie.physics.pitch import HALF_LENGTH, crossing_y
from goalie.protocol.commands import Command, MoveBall
from goalie.protocol.messages import SeeGlobal
from goalie.records.results import Void
from goalie.records.save_rates import Sampling
from goalie.trials.kinds.kind import Kind
from goalie.trials.logged_shots import LoggedShot, describe_game
from goalie.trials.other_players import OtherPlayers
from goalie.trials.scoring.attempt import Attempt, VoidDrawError
from goalie.trials.scoring.outcome_of_play import OpenPlay
from goalie.trials.servers.joining import LineUp
from goalie.trials.servers.shooter import Shooter
from goalie.trials.trainer import Shirt, Trainer
from goalie.world.shots import (
    Cue,
    Drill,
    Shot,
    ShotRules,
    counts,
    draw_shot,
    goalie_spot,
    has_kick_landed,
    next_cue,
    shooter_spot,
)
from goalie.world.span import Span

ARMS_LENGTH = 3.0  # a ball that lies nearer to the goalie would be picked up before it could be shot

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Shots(ShotRules, Kind):
    section: ClassVar[str] = "shots"

    def script(self, trainer: Trainer, line_up: LineUp) -> "ShotScript":
        return ShotScript(trainer, self, *line_up.shooters[0])

    def check_players(self, players: Sequence[OtherPlayers]) -> None:
        if players:
            raise ValueError(f"[[players]] do not go with [{self.section}]")

    async def bring_own_attackers(self, line_up: LineUp) -> None:
        await line_up.bring_shooter()

    def draw(self, number: int, dice: random.Random) -> tuple[Shot, complex]:
        """The shot, and any velocity that the trainer gives the ball at the kick."""
        return draw_shot(self, dice), 0j


@dataclass(frozen=True)
class LoggedShots(Shots):
    """They are fired in turn."""

    logged: tuple[LoggedShot, ...] = ()

    def sampling(self, players: Sequence[OtherPlayers]) -> Sampling:
        return Sampling(logged_shots=len(self.logged))

    def draw(self, number: int, dice: random.Random) -> tuple[Shot, complex]:
        """No kick from rest reaches every logged speed. The shooter's, of no power, gives the goalie a mark to see."""
        logged = self.logged[number % len(self.logged)]
        vel = complex(logged.vx, logged.vy)
        return draw_shot(self, dice)._replace(ball=complex(logged.x, logged.y), aim=bearing(vel), power=0.0), vel


def shots_from_log(path: Path) -> LoggedShots:
    game = describe_game(path)
    if game["cut_short"]:
        log.warning("%s: %s", path, game["cut_short"])
    return firing([LoggedShot(**shot) for shot in game["shots"]], str(path))


def firing(found: Sequence[LoggedShot], source: str) -> LoggedShots:
    rules = LoggedShots(goalie_off_line=3.0, distance=Span(1, 1), angle=Span(0, 0))
    shots = tuple(shot for shot in found if abs(complex(shot.x, shot.y) - goalie_spot(rules)) > ARMS_LENGTH)
    if len(shots) < len(found):
        log.warning("left out %d shots from within %g m of the goalie's spot", len(found) - len(shots), ARMS_LENGTH)
    if not shots:
        raise GoalieError(f"{source} holds no shot on target that can be set up")
    return replace(rules, logged=shots)


class SetUp(NamedTuple):
    ball: complex
    shooter: complex
    body: float  # the shooter's
    free_cycles: int
    has_tap: bool = False


Strike = Callable[[Cue, SeeGlobal], Sequence[Command]]  # has the shooter tap or kick, and gives the trainer's commands


@dataclass
class ShotScript:
    trainer: Trainer
    rules: Shots
    shooter: Shooter
    shooter_shirt: Shirt

    def attempt(self, number: int, dice: random.Random) -> Script[Attempt]:
        side = self.trainer.side
        shot, launch_vel = self.rules.draw(number, dice)

        def strike(cue: Cue, view: SeeGlobal) -> Sequence[Command]:
            self.kick(kick(shot.power, 0.0))
            return [MoveBall(shot.ball * side, launch_vel * side)] if launch_vel else []

        return self.play_out(SetUp(shot.ball, shooter_spot(shot), shot.aim, shot.free_cycles), strike, dice)

    def kick(self, act: Act) -> None:
        self.shooter.act(act, at_once=not self.trainer.connection.is_synchronous)

    def play_out(self, shot: SetUp, strike: Strike, dice: random.Random) -> Script[Attempt]:
        trainer = self.trainer
        side = trainer.side
        put_back = trainer.place(trainer.goalie, goalie_spot(self.rules), 0.0)
        shooter = trainer.place(self.shooter_shirt, shot.shooter, shot.body)
        play = OpenPlay(trainer, (yield from trainer.reset([put_back, shooter], shot.ball, dice.getrandbits(32))))
        attempt = Attempt(shot.ball)
        drill = Drill(has_tap=shot.has_tap)
        while True:
            view = play.view
            goalie = trainer.find(view, trainer.goalie).pos * side
            ball, vel = view.ball_pos * side, view.ball_vel * side
            drill.cycle = view.time - trainer.reset_time  # which a lost view does not hold up
            cue = next_cue(drill, trainer.params, self.rules, shot.free_cycles, goalie, ball, vel)
            if drill.tapped_at or drill.kicked_at:
                attempt.views.append(view)
            if drill.is_on_target and attempt.target_y is None:
                attempt.target_y = crossing_y(ball, vel, -HALF_LENGTH)
            if play.has_goalie_touched and not drill.is_on_target:
                raise VoidDrawError(Void.EARLY)
            if cue == Cue.TIME_UP:
                return play.score(attempt, None)
            if cue == Cue.REDRAW:
                if not has_kick_landed(drill, vel):
                    raise VoidDrawError(Void.LOST)  # the kick never arrived
                return attempt
            if cue in (Cue.TAP, Cue.KICK):
                call = yield from play.advance(strike(cue, view))
            else:
                call = yield from play.advance([put_back] if cue == Cue.PUT_BACK else ())
            if call is None:
                continue
            if not counts(drill, call.mode) and call.mode != Mode.DROP_BALL:
                if drill.kicked_at and call.mode == Mode.GOAL_KICK:
                    return attempt  # it went wide within one cycle
                raise VoidDrawError(Void.EARLY)
            attempt.views.append(play.latest)
            is_in_time = call.time < trainer.reset_time + drill.kicked_at + self.rules.max_cycles
            return play.score(attempt, call if is_in_time or not drill.kicked_at else None)
