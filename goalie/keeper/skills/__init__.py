"""Ways to move and to play the ball. Each takes a belief and gives one cycle's act."""

from goalie.keeper.skills.basic import (
    SIGHT_ERROR,
    aim_catch,
    are_back_passes_called,
    catch_ball,
    catch_length,
    catch_room,
    is_ball_arriving,
    look_for_ball,
    may_catch_at,
    next_ball,
    run_to,
    should_catch,
    turn_by,
)

__all__ = [
    "SIGHT_ERROR",
    "aim_catch",
    "are_back_passes_called",
    "catch_ball",
    "catch_length",
    "catch_room",
    "is_ball_arriving",
    "look_for_ball",
    "may_catch_at",
    "next_ball",
    "run_to",
    "should_catch",
    "turn_by",
]
