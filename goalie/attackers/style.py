"""How one team of attackers differs from another."""

from dataclasses import dataclass

LONGEST_LAG = 2


@dataclass(slots=True)
class Style:
    """The defaults make no mistake that the judge does not. docs/training.md describes each field."""

    whim: float = 0.0
    haste: float = 0.0
    goalie_delay: float = 1.0
    wariness: float = 0.0
    lag: int = 0
    has_guile: bool = True
