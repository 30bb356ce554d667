"""What the server sends to a player or a trainer. A field that a version does not send is None."""

from dataclasses import dataclass
from typing import NamedTuple

LONGEST_DELAY = 50  # cycles


def is_outdated(time: int, latest: int) -> bool:
    """Whether a message was overtaken. After a longer step back it is the latest time that must have been wrong."""
    return 0 < latest - time <= LONGEST_DELAY


@dataclass(frozen=True, slots=True)
class Init:
    """The answer to `init` or `reconnect`. A trainer's is empty, and a reconnection has no number."""

    side: str | None = None
    number: int | None = None
    play_mode: str | None = None


@dataclass(frozen=True, slots=True)
class Params:
    """A `server_param`, `player_param` or `player_type`. Version 7 sends no names, so it has no values."""

    kind: str
    values: dict[str, float | str]


@dataclass(frozen=True, slots=True)
class ChangePlayerType:
    """An opponent's new type is not told. With `side`, that player has become a goalie."""

    number: int
    player_type: int | None = None
    side: str | None = None


class Counts(NamedTuple):
    """How many commands of each kind have taken effect. One that a version does not count stays 0."""

    kick: int
    dash: int
    turn: int
    say: int
    turn_neck: int
    catch: int
    move: int
    change_view: int
    tackle: int


class SenseBody(NamedTuple):
    time: int
    view_quality: str
    view_width: str
    stamina: float
    effort: float
    capacity: float | None
    speed: float
    speed_direction: float | None  # from the face
    head_angle: float | None
    counts: Counts
    tackle_expires: int
    collisions: tuple[str, ...]  # of "ball", "player" and "post"
    foul_charged: int
    card: str | None
    focus_distance: float | None


class Seen(NamedTuple):
    """One object in a `see`.

    `name` is the short form at every version: "b", "p", "g l", "f c t" or "l r". Something that is sensed
    close behind has a capital and no identity: "B", "P", "G" or "F".
    """

    name: str
    distance: float | None  # None at low quality
    direction: float
    distance_change: float | None = None
    direction_change: float | None = None
    team: str | None = None
    number: int | None = None
    is_goalie: bool = False
    body_direction: float | None = None
    head_direction: float | None = None
    point_direction: float | None = None
    mark: str | None = None  # "t" while tackling, "k" just after a kick


class See(NamedTuple):
    time: int
    objects: tuple[Seen, ...]


@dataclass(frozen=True, slots=True)
class Hear:
    """`sender` is "referee", "coach", "self", "our", "opp", "player" or an online coach's name."""

    time: int
    sender: str
    text: str
    direction: float | None = None
    number: int | None = None
    team: str | None = None


class TruePlayer(NamedTuple):
    team: str  # its name for a trainer; "l" or "r" in `fullstate`
    number: int
    is_goalie: bool
    pos: complex
    vel: complex
    body: float
    neck: float
    mark: str | None = None
    point_direction: float | None = None


class SeeGlobal(NamedTuple):
    """The trainer's exact view."""

    time: int
    ball_pos: complex
    ball_vel: complex
    players: tuple[TruePlayer, ...]


@dataclass(frozen=True, slots=True)
class FullState:
    play_mode: str
    view: SeeGlobal


@dataclass(frozen=True, slots=True)
class Think:
    """In synch mode: the server waits for `done`."""


@dataclass(frozen=True, slots=True)
class Score:
    time: int
    ours: int
    theirs: int


@dataclass(frozen=True, slots=True)
class Look:
    view: SeeGlobal


@dataclass(frozen=True, slots=True)
class TeamNames:
    by_side: dict[str, str]


@dataclass(frozen=True, slots=True)
class Ok:
    command: str
    detail: str = ""


@dataclass(frozen=True, slots=True)
class Error:
    reason: str


@dataclass(frozen=True, slots=True)
class Caution:
    """The server's `warning`."""

    reason: str


Message = (
    Init
    | Params
    | ChangePlayerType
    | SenseBody
    | See
    | Hear
    | SeeGlobal
    | FullState
    | Think
    | Score
    | Look
    | TeamNames
    | Ok
    | Error
    | Caution
)
