"""A player's one body command of a cycle, in a form that compiled code can pass around."""

from enum import IntEnum
from typing import NamedTuple


class Verb(IntEnum):
    WAIT = 0
    DASH = 1
    TWO_LEG_DASH = 2
    TURN = 3
    KICK = 4
    CATCH = 5
    TACKLE = 6


class Act(NamedTuple):
    """Directions are from the body. In a two-leg dash the first pair is the left leg's."""

    verb: Verb
    power: float
    direction: float
    right_power: float
    right_direction: float


def wait() -> Act:
    return Act(Verb.WAIT, 0.0, 0.0, 0.0, 0.0)


def dash(power: float, direction: float) -> Act:
    return Act(Verb.DASH, power, direction, power, direction)


def turn(moment: float) -> Act:
    return Act(Verb.TURN, 0.0, moment, 0.0, 0.0)


def kick(power: float, direction: float) -> Act:
    return Act(Verb.KICK, power, direction, 0.0, 0.0)


def catch(direction: float) -> Act:
    return Act(Verb.CATCH, 0.0, direction, 0.0, 0.0)


def tackle(direction: float) -> Act:
    return Act(Verb.TACKLE, 0.0, direction, 0.0, 0.0)
