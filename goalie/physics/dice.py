"""The server's kinds of noise, drawn from a stream that the caller owns."""

import math
from typing import Protocol

from goalie.physics.geometry import polar


class Dice(Protocol):
    """`random.Random` is one."""

    def random(self) -> float: ...


def throw(dice: Dice) -> float:
    """A number from [0, 1). Compiled code has a version of its own of this one function."""
    return dice.random()


def uniform(dice: Dice, low: float, high: float) -> float:
    return low + (high - low) * throw(dice)


def happens(dice: Dice, probability: float) -> bool:
    return probability >= 1.0 or (probability > 0.0 and throw(dice) < probability)


def scatter(dice: Dice, radius: float) -> complex:
    """A vector of uniform length and uniform direction, so denser toward the centre."""
    if radius == 0.0:
        return 0.0j
    return polar(radius * throw(dice), 360.0 * throw(dice))


def normal(dice: Dice, mean: float, deviation: float) -> float:
    radius = math.sqrt(-2.0 * math.log(1.0 - throw(dice)))
    return mean + deviation * radius * math.cos(math.tau * throw(dice))
