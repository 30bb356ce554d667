"""How an attack starts and ends, for live trials and compiled episodes alike. The goalie defends the left goal."""

from dataclasses import dataclass
from typing import Annotated

from goalie.physics.geometry import unit
from goalie.physics.pitch import OWN_GOAL
from goalie.settings import within

AT_THE_FEET = 0.6


@dataclass(frozen=True, slots=True)
class AttackRules:
    """docs/scenarios.md describes each field."""

    goalie_off_line: Annotated[float, within(0, 50)]
    clear_x: float = -15.0
    settle_cycles: Annotated[int, within(1, 40)] = 12
    max_cycles: Annotated[int, within(1, 3000)] = 150


def ball_at_feet(carrier: complex) -> complex:
    return carrier + AT_THE_FEET * unit(OWN_GOAL - carrier)


def is_attack_over(rules: AttackRules, cycle: int, ball: complex) -> bool:
    """Without a call by the referee. The first cycle after the hold is number 1."""
    return cycle >= rules.max_cycles or ball.real > rules.clear_x
