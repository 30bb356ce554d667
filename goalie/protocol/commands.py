"""What a player or a trainer sends. `str(command)` is its text.

A player may join several commands in one datagram. The server reads only one from a trainer's.
"""

import re
from dataclasses import dataclass
from typing import Literal

TEAM_NAME = re.compile(r"[+-_a-z]{1,15}")  # the server takes ASCII "+" to "_", and small letters


class Command:
    __slots__ = ()


def _xy(point: complex) -> str:
    return f"{point.real:g} {point.imag:g}"


@dataclass(frozen=True, slots=True)
class Join(Command):
    """`init`. A trainer has no team."""

    version: int
    team: str | None = None
    is_goalie: bool = False

    def __str__(self) -> str:
        team = f" {self.team}" if self.team else ""
        role = " (goalie)" if self.is_goalie else ""
        return f"(init{team} (version {self.version}){role})"


@dataclass(frozen=True, slots=True)
class Reconnect(Command):
    team: str
    number: int

    def __str__(self) -> str:
        return f"(reconnect {self.team} {self.number})"


@dataclass(frozen=True, slots=True)
class Word(Command):
    """A command without arguments. The first four are a player's, and `done` is a trainer's too."""

    name: Literal["bye", "synch_see", "score", "done", "start", "recover", "look", "team_names", "check_ball"]

    def __str__(self) -> str:
        return f"({self.name})"


BYE = Word("bye")
SYNCH_SEE = Word("synch_see")
DONE = Word("done")


@dataclass(frozen=True, slots=True)
class Dash(Command):
    power: float
    direction: float = 0.0

    def __str__(self) -> str:
        return f"(dash {self.power:g} {self.direction:g})"


@dataclass(frozen=True, slots=True)
class TwoLegDash(Command):
    """Needs server 19."""

    left: Dash
    right: Dash

    def __str__(self) -> str:
        left, right = self.left, self.right
        return f"(dash (l {left.power:g} {left.direction:g}) (r {right.power:g} {right.direction:g}))"


@dataclass(frozen=True, slots=True)
class Turn(Command):
    moment: float

    def __str__(self) -> str:
        return f"(turn {self.moment:g})"


@dataclass(frozen=True, slots=True)
class Kick(Command):
    power: float
    direction: float

    def __str__(self) -> str:
        return f"(kick {self.power:g} {self.direction:g})"


@dataclass(frozen=True, slots=True)
class Catch(Command):
    direction: float

    def __str__(self) -> str:
        return f"(catch {self.direction:g})"


@dataclass(frozen=True, slots=True)
class Tackle(Command):
    direction: float

    def __str__(self) -> str:
        return f"(tackle {self.direction:g})"


@dataclass(frozen=True, slots=True)
class Move(Command):
    """To a place as the player's own team sees it, defending the left goal."""

    place: complex

    def __str__(self) -> str:
        return f"(move {_xy(self.place)})"


@dataclass(frozen=True, slots=True)
class TurnNeck(Command):
    moment: float

    def __str__(self) -> str:
        return f"(turn_neck {self.moment:g})"


@dataclass(frozen=True, slots=True)
class ChangeView(Command):
    width: Literal["narrow", "normal", "wide"]

    def __str__(self) -> str:
        return f"(change_view {self.width} high)"


@dataclass(frozen=True, slots=True)
class ChangeFocus(Command):
    """Move the focus point further away by this much."""

    distance: float

    def __str__(self) -> str:
        return f"(change_focus {self.distance:g} 0)"


# The trainer's commands


@dataclass(frozen=True, slots=True)
class Switch(Command):
    sense: Literal["eye", "ear"]
    is_on: bool = True

    def __str__(self) -> str:
        return f"({self.sense} {'on' if self.is_on else 'off'})"


@dataclass(frozen=True, slots=True)
class ChangeMode(Command):
    play_mode: str

    def __str__(self) -> str:
        return f"(change_mode {self.play_mode})"


@dataclass(frozen=True, slots=True)
class MoveBall(Command):
    pos: complex
    vel: complex = 0j

    def __str__(self) -> str:
        return f"(move (ball) {_xy(self.pos)} 0 {_xy(self.vel)})"


@dataclass(frozen=True, slots=True)
class MovePlayer(Command):
    team: str
    number: int
    pos: complex
    body: float
    vel: complex = 0j

    def __str__(self) -> str:
        return f"(move (player {self.team} {self.number}) {_xy(self.pos)} {self.body:g} {_xy(self.vel)})"


@dataclass(frozen=True, slots=True)
class Substitute(Command):
    """`change_player_type`. The new player is fresh and has no cards."""

    team: str
    number: int
    player_type: int

    def __str__(self) -> str:
        return f"(change_player_type {self.team} {self.number} {self.player_type})"


@dataclass(frozen=True, slots=True)
class Reseed(Command):
    """Restart the mock's noise. rcssserver answers that it does not know the command."""

    seed: int

    def __str__(self) -> str:
        return f"(reseed {self.seed})"
