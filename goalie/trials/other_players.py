"""The programs that play beside the goalie or against it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from goalie.physics.pitch import HALF_LENGTH, HALF_WIDTH
from goalie.world.span import Span


@dataclass(frozen=True)
class OtherPlayers:
    """One `[[players]]` section of a scenario. In an attack, each of them starts within `x` and `y`."""

    team: Literal["defenders", "attackers"]
    numbers: Span
    command: str
    x: Span | None = None
    y: Span | None = None

    def __post_init__(self) -> None:
        self.numbers.check_within("numbers", 2 if self.team == "defenders" else 1, 11)
        if self.x and self.y:
            self.x.check_within("x", -HALF_LENGTH, HALF_LENGTH)
            self.y.check_within("y", -HALF_WIDTH, HALF_WIDTH)

    @property
    def shirts(self) -> range:
        return range(int(self.numbers.low), int(self.numbers.high) + 1)


def of_team(players: Iterable[OtherPlayers], team: str) -> list[OtherPlayers]:
    return [entry for entry in players if entry.team == team]
