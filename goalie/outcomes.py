"""How a shot or an attack can end. Results, recipes, rewards and the environment all use these names and numbers."""

from enum import IntEnum


class Outcome(IntEnum):
    CAUGHT = 0
    CLEARED = 1
    OUT = 2
    FAULT = 3
    GOAL = 4


OUTCOME_NAMES = tuple(outcome.name.lower() for outcome in Outcome)  # by number


def is_save(outcome: int) -> bool:
    """Whether the ball was kept out."""
    return outcome <= Outcome.OUT
