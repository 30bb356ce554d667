"""How the server blurs what a player sees."""

import math
from enum import IntEnum

from goalie.physics.geometry import TINY, quantize
from goalie.physics.params import ServerParams

DISTANCE_STEP = 0.1
DISTANCE_CHANGE_STEP = 0.02  # as a share of the distance
DIRECTION_CHANGE_STEP = 0.1
SPEED_STEP = 0.01
MAX_FOCUS_DISTANCE = 40.0
SIGHT_RANGE = math.hypot(105.0, 68.0)  # the pitch's diagonal


class Width(IntEnum):
    """Each value is the number of cycles from one synchronous `see` to the next."""

    NARROW = 1
    NORMAL = 2
    WIDE = 3


def view_angle(params: ServerParams, width: int, synchronous: bool) -> float:
    return params.visible_angle * (width * 2.0 / 3.0 if synchronous else 2.0 ** (width - 2.0))


def blur_distance(distance: float, from_focus: float, step: float) -> float:
    """The reported distance. Its error grows with the distance and is the same every time."""
    blurred = on_log_scale(distance, step)
    if from_focus != distance:
        blurred = (blurred + distance + on_log_scale(from_focus, step) - from_focus) / 2.0
    return quantize(blurred, DISTANCE_STEP) if blurred > 0.0 else 0.0


def on_log_scale(distance: float, step: float) -> float:
    return math.exp(quantize(math.log(distance + 1e-10), step))


def relative_change(offset: complex, vel: complex) -> tuple[float, float]:
    """How fast a thing's distance (as a share of itself) and direction (in degrees) are changing."""
    if abs(offset) < TINY:
        return 0.0, 0.0
    rate = vel / offset
    return rate.real, math.degrees(rate.imag)


def detail_chance(distance: float) -> float:
    """The chance that change values and a shirt number are reported."""
    return (40.0 - distance) / 20.0


def team_chance(distance: float) -> float:
    """The chance that a team's name is reported to a client below version 18."""
    return (60.0 - distance) / 20.0


def line_direction(normal_from_face: float) -> float:
    """The direction reported for a line, given the direction of the perpendicular to it."""
    return normal_from_face - 90.0 if normal_from_face > 0.0 else normal_from_face + 90.0


def line_normal(direction: float) -> float:
    """The inverse of `line_direction`."""
    return direction + 90.0 if direction < 0.0 else direction - 90.0
