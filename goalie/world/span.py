"""A range of numbers in a scenario or a recipe, and a draw from it."""

from dataclasses import dataclass

from msgspec import Meta

from goalie.physics.dice import Dice, uniform
from goalie.settings import convert_value


@dataclass(frozen=True, slots=True)
class Span:
    low: float
    high: float

    @classmethod
    def from_setting(cls, value: object, key: str, limits: Meta | None) -> "Span":
        """It is written [low, high], or as its one value. The limits of its field hold for both ends."""
        ends = value if isinstance(value, list) else [value, value]
        if len(ends) != 2:
            raise ValueError(f"{key} must be a number or [low, high], not {value!r}")
        low, high = (convert_value(end, float, key, limits) for end in ends)
        if low > high:
            raise ValueError(f"{key}: the lower end comes first: write [{high:g}, {low:g}]")
        return cls(low, high)


def exactly(value: float) -> Span:
    return Span(value, value)


def draw(dice: Dice, span: Span) -> float:
    return uniform(dice, span.low, span.high)
