"""What the goalie takes to be true, and how it gets that from what it senses."""

from goalie.keeper.belief.state import Belief, ball_after, from_body, is_located, is_oriented, motion_of

__all__ = ["Belief", "ball_after", "from_body", "is_located", "is_oriented", "motion_of"]
