"""How an attack starts and ends, for live trials and compiled episodes alike. The goalie defends the left goal."""

from dataclasses import dataclass

from goalie.physics.geometry import unit
from goalie.physics.pitch import OWN_GOAL
from goalie.settings import check_range

AT_THE_FEET = 0.6


@dataclass(frozen=True, slots=True)
class AttackRules:
    """docs/scenarios.md describes each field."""

    goalie_off_line: float
    clear_x: float = -15.0
    settle_cycles: int = 12
    max_cycles: int = 150

    def __post_init__(self) -> None:
        check_range("goalie_off_line", self.goalie_off_line, 0, 50)
        check_range("settle_cycles", self.settle_cycles, 1, 40)
        check_range("max_cycles", self.max_cycles, 1, 3000)


def ball_at_feet(carrier: complex) -> complex:
    return carrier + AT_THE_FEET * unit(OWN_GOAL - carrier)


def is_attack_over(rules: AttackRules, cycle: int, ball: complex) -> bool:
    """Without a call by the referee. The first cycle after the hold is number 1."""
    return cycle >= rules.max_cycles or ball.real > rules.clear_x
