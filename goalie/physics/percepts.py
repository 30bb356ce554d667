"""What a player senses, as numbers. The world produces these and the keeper consumes them."""

from enum import IntEnum
from typing import NamedTuple


class Feeling(NamedTuple):
    """From `sense_body`. Both angles are cut toward zero."""

    speed: float
    heading: float  # of the velocity, from the face
    neck: float
    stamina: float
    effort: float
    tackle_freeze: int
    collided: bool
    focus: float  # the focus point's distance; NO_FOCUS before version 18


NO_FOCUS = -1.0


class Mark(IntEnum):
    """What a player is seen to have just done."""

    NONE = 0
    KICK = 1
    TACKLE = 2


MARK_LETTERS = {Mark.KICK: "k", Mark.TACKLE: "t"}


class Sight(NamedTuple):
    """One thing in a `see`."""

    is_seen: bool
    distance: float
    direction: float  # from the face
    has_change: bool
    distance_change: float
    direction_change: float


UNSEEN = Sight(False, 0.0, 0.0, False, 0.0, 0.0)
