"""Racing for a loose ball, also outside the penalty area, where the goalie has only its feet."""

from typing import NamedTuple

from goalie.keeper.belief import Belief, from_body
from goalie.keeper.belief.others import NEVER
from goalie.keeper.skills.basic import turn_by
from goalie.keeper.skills.footwork import steer
from goalie.physics.acts import Act
from goalie.physics.geometry import bearing

HORIZON = 16
FOOT_REACH = 0.9
PACE = 0.95
WIDEST_STEER = 100.0  # degrees; beyond it a plain turn is quicker


class Race(NamedTuple):
    cycles: int  # `NEVER` if the goalie cannot get there soon
    ball: complex


def race_for_ball(belief: Belief) -> Race:
    ball = belief.ball.pos
    vel = belief.ball.vel
    start = belief.pos + belief.vel
    for cycles in range(1, HORIZON + 1):
        ball = ball + vel
        vel = vel * belief.params.ball_decay
        if abs(ball - start) < FOOT_REACH + PACE * (cycles - 1):
            return Race(cycles, ball)
    return Race(NEVER, ball)


def run_at(belief: Belief, place: complex) -> Act:
    direction = bearing(from_body(belief, place - belief.vel))
    return turn_by(belief, direction) if abs(direction) > WIDEST_STEER else steer(belief, direction)
