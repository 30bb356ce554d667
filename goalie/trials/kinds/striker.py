"""Trials of one attack each, by a lone striker of our own who knows the true state."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, ClassVar

from goalie.attackers.from_views import copy_player
from goalie.attackers.judge import PARAMETERS, Judge, built_in_judge
from goalie.attackers.style import Style
from goalie.attackers.team import Tactics, attackers_act, find_chaser
from goalie.client.trainer import Script
from goalie.physics.acts import Act
from goalie.physics.pitch import LEFT, RIGHT
from goalie.protocol.messages import SeeGlobal
from goalie.settings import within
from goalie.trials.kinds.attack import AttackScript
from goalie.trials.kinds.kind import Kind
from goalie.trials.other_players import OtherPlayers
from goalie.trials.scoring.attempt import Attempt
from goalie.trials.servers.joining import LineUp
from goalie.trials.servers.shooter import Shooter
from goalie.trials.trainer import Shirt, Trainer
from goalie.world.attacks import AttackRules
from goalie.world.span import Span
from goalie.world.state import World, add_player, put

STYLE = Style(whim=0.05)


@dataclass(frozen=True)
class Striker(AttackRules, Kind):
    """It starts within `x` and `y`, with the ball at its feet."""

    section: ClassVar[str] = "striker"

    goalie_off_line: Annotated[float, within(0, 50)] = 3.0
    x: Annotated[Span, within(-50, -20)] = Span(-34.0, -24.0)
    y: Annotated[Span, within(-33, 33)] = Span(-15.0, 15.0)
    judge: tuple[Annotated[float, within(-1000, 1000)], ...] = ()  # the built-in one, if empty

    def __post_init__(self) -> None:
        if len(self.judge) not in (0, PARAMETERS):
            raise ValueError(f"judge must list {PARAMETERS} numbers, not {len(self.judge)}; `goalie probe` writes one")

    def script(self, trainer: Trainer, line_up: LineUp) -> "StrikerScript":
        player, shirt = line_up.shooters[0]
        judge = Judge(list(self.judge)) if self.judge else built_in_judge()
        return StrikerScript(AttackScript(trainer, self, {shirt: (self.x, self.y)}), judge, player, shirt)

    def check_players(self, players: Sequence[OtherPlayers]) -> None:
        if players:
            raise ValueError(f"[[players]] do not go with [{self.section}]")

    async def bring_own_attackers(self, line_up: LineUp) -> None:
        await line_up.bring_shooter()


@dataclass
class StrikerScript:
    attack: AttackScript
    judge: Judge
    player: Shooter
    shirt: Shirt

    def attempt(self, number: int, dice: random.Random) -> Script[Attempt]:
        trainer = self.attack.trainer
        mind = _StrikersMind(trainer, self.shirt, self.judge, random.Random(dice.getrandbits(64)))
        at_once = not trainer.connection.is_synchronous
        return self.attack.play_out(dice, lambda view: self.player.act(mind.decide(view), at_once=at_once))


class _StrikersMind:
    """It copies the trainer's view into a world like the one that it learned in."""

    def __init__(self, trainer: Trainer, shirt: Shirt, judge: Judge, dice: random.Random) -> None:
        self._trainer = trainer
        self._shirt = shirt
        self._judge = judge
        self._tactics = Tactics(STYLE)
        self._world = World(trainer.params, dice, dice)
        self._goalie = add_player(self._world, LEFT, is_goalie=True)
        self._striker = add_player(self._world, RIGHT)

    def decide(self, view: SeeGlobal) -> Act:
        trainer = self._trainer
        world = self._world
        put(world.ball, view.ball_pos * trainer.side, view.ball_vel * trainer.side)
        copy_player(world, trainer.find(view, trainer.goalie), trainer.side, self._goalie)
        copy_player(world, trainer.find(view, self._shirt), trainer.side, self._striker)
        chaser = find_chaser(world, self._tactics)
        return attackers_act(world, self._striker, self._goalie, chaser, self._judge, self._tactics, world.dice)
