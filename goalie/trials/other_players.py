"""The programs that play beside the goalie or against it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated, Literal

from goalie.physics.pitch import HALF_LENGTH, HALF_WIDTH
from goalie.settings import within
from goalie.world.span import Span


@dataclass(frozen=True)
class OtherPlayers:
    """One `[[players]]` section of a scenario. In an attack, each of them starts within `x` and `y`."""

    team: Literal["defenders", "attackers"]
    numbers: Annotated[Span, within(1, 11)]
    command: str
    x: Annotated[Span | None, within(-HALF_LENGTH, HALF_LENGTH)] = None
    y: Annotated[Span | None, within(-HALF_WIDTH, HALF_WIDTH)] = None

    def __post_init__(self) -> None:
        if self.team == "defenders" and self.numbers.low < 2:
            raise ValueError(f"the defenders' numbers must be from 2 to 11, not {self.numbers.low:g}; 1 is the goalie")

    @property
    def shirts(self) -> range:
        return range(int(self.numbers.low), int(self.numbers.high) + 1)


def of_team(players: Iterable[OtherPlayers], team: str) -> list[OtherPlayers]:
    return [entry for entry in players if entry.team == team]
