"""The outcome that a referee's call stands for, in live trials and compiled episodes alike."""

from goalie.outcomes import Outcome
from goalie.physics.modes import Mode, is_offence


def outcome_of(mode: int, names_goalie_side: bool, is_goalies_offence: bool) -> Outcome:
    """What the play mode that ended a shot says about it. The side that broke a rule played the ball last."""
    if mode == Mode.GOAL:
        return Outcome.CLEARED if names_goalie_side else Outcome.GOAL
    if is_offence(mode):
        return Outcome.FAULT if is_goalies_offence else outcome_by_last_touch(names_goalie_side)
    if mode == Mode.FREE_KICK and names_goalie_side:
        return Outcome.CAUGHT
    return outcome_by_last_touch(not names_goalie_side)


def outcome_by_last_touch(is_defenders: bool) -> Outcome:
    """Of a ball that was kept out, but not caught."""
    return Outcome.CLEARED if is_defenders else Outcome.OUT
