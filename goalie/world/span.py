"""A range of numbers in a scenario or a recipe, and a draw from it."""

from dataclasses import dataclass

from goalie.physics.dice import Dice, uniform
from goalie.settings import check_range


@dataclass(frozen=True, slots=True)
class Span:
    low: float
    high: float

    def __post_init__(self) -> None:
        if self.low > self.high:
            raise ValueError(f"the lower end comes first: write [{self.high:g}, {self.low:g}]")

    def check_within(self, name: str, low: float, high: float) -> None:
        check_range(name, self.low, low, high)
        check_range(name, self.high, low, high)


def draw(dice: Dice, span: Span) -> float:
    return uniform(dice, span.low, span.high)
