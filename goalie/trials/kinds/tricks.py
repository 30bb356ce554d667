"""Trials of one trick shot each. The tricks take turns."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal

from goalie.client.trainer import Script
from goalie.physics.geometry import wrap
from goalie.physics.params import default_type
from goalie.physics.pitch import LEFT
from goalie.protocol.commands import Command
from goalie.protocol.messages import SeeGlobal
from goalie.records.save_rates import Sampling
from goalie.settings import within
from goalie.trials.kinds.shots import SetUp, Shots, ShotScript
from goalie.trials.other_players import OtherPlayers
from goalie.trials.scoring.attempt import Attempt
from goalie.trials.servers.joining import LineUp
from goalie.trials.trainer import Trainer
from goalie.world.shots import DEAD_CENTRE, FULL_POWER, Cue
from goalie.world.span import Span
from goalie.world.tricks import Trick, corner_to_shoot_at, draw_trick_shot, shoot, tap

_NO_KEY = {"is_key": False}


@dataclass(frozen=True)
class Tricks(Shots):
    """`distance` and `angle` say where the shooter stands."""

    section: ClassVar[str] = "tricks"

    names: tuple[Literal["teed", "feint", "behind", "ahead"], ...] = ("teed", "feint", "behind", "ahead")
    goalie_off_line: Annotated[float, within(0, 50)] = 3.0
    distance: Annotated[Span, within(1, 100)] = Span(12.0, 20.0)
    angle: Annotated[Span, within(-90, 90)] = Span(-45.0, 45.0)
    aim_y: Annotated[Span, within(0, 34)] = Span(5.5, 6.3)
    free_cycles: Annotated[Span, within(0, 50)] = Span(12.0, 24.0)
    aim_angle: Span = field(default=DEAD_CENTRE, metadata=_NO_KEY)
    power: Span = field(default=FULL_POWER, metadata=_NO_KEY)

    def __post_init__(self) -> None:
        if not self.names or len(set(self.names)) < len(self.names):
            raise ValueError("names must list at least one trick, and none twice")

    @property
    def tricks(self) -> list[Trick]:
        return [Trick[name.upper()] for name in self.names]

    def script(self, trainer: Trainer, line_up: LineUp) -> "TrickScript":
        return TrickScript(trainer, self, *line_up.shooters[0])

    def sampling(self, players: Sequence[OtherPlayers]) -> Sampling:
        return Sampling(tricks=self.names)


@dataclass
class TrickScript(ShotScript):
    rules: Tricks

    def attempt(self, number: int, dice: random.Random) -> Script[Attempt]:
        trainer = self.trainer
        side = trainer.side
        tricks = self.rules.tricks
        trick = tricks[number % len(tricks)]
        shot = draw_trick_shot(self.rules, dice)
        corner = shot.corner

        def strike(cue: Cue, view: SeeGlobal) -> Sequence[Command]:
            nonlocal corner
            ball = view.ball_pos * side
            if cue == Cue.TAP:
                self.kick(tap(trick, shot.corner, shot.body, ball))
                corner = corner_to_shoot_at(trick, shot.corner, self._goalies_body(view))
            else:
                shooter = trainer.find(view, self.shooter_shirt).pos * side
                kind = default_type(trainer.params)
                self.kick(shoot(trainer.params, kind, shooter, shot.body, ball, view.ball_vel * side, corner))
            return ()

        set_up = SetUp(shot.ball, shot.shooter, shot.body, shot.free_cycles, has_tap=True)
        return self.play_out(set_up, strike, dice)

    def _goalies_body(self, view: SeeGlobal) -> float:
        trainer = self.trainer
        body = trainer.find(view, trainer.goalie).body
        return body if trainer.side == LEFT else wrap(body + 180.0)
