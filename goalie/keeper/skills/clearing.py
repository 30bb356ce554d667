"""Getting rid of a ball that the goalie cannot catch."""

import math
from typing import NamedTuple

from goalie.keeper.belief import Belief, from_body
from goalie.keeper.skills.basic import SIGHT_ERROR
from goalie.physics.geometry import rotate, shorten, unit
from goalie.physics.pitch import HALF_LENGTH, crossing_y
from goalie.physics.touch import kick_impulse, kick_reach, tackle_impulse

DIRECTIONS = 18


class Clearance(NamedTuple):
    direction: float
    safety: float  # the least change of the ball's velocity that would make a goal of it; negative if it is one


def can_kick(belief: Belief) -> bool:
    return abs(belief.ball.pos - belief.pos) < kick_reach(belief.params, belief.kind) - SIGHT_ERROR


def plan_clearance(belief: Belief, by_tackle: bool) -> Clearance:
    """The kick or tackle that sends the ball furthest from the goal mouth."""
    ball = belief.ball
    params = belief.params
    kind = belief.kind
    offset = from_body(belief, ball.pos)
    speed = abs(ball.vel)
    best = Clearance(0.0, -math.inf)
    one_post = toward_post(belief, ball.pos, -1.0)
    other_post = toward_post(belief, ball.pos, 1.0)
    for step in range(DIRECTIONS):
        direction = 180.0 - 360.0 / DIRECTIONS * step
        if by_tackle:
            impulse = tackle_impulse(params, kind, offset, speed, direction)
        else:
            impulse = kick_impulse(params, kind, offset, speed, params.maxpower, direction)
        vel = shorten(ball.vel + rotate(impulse.accel, belief.body), params.ball_speed_max)
        safety = min(_gap_to_ray(vel, one_post), _gap_to_ray(vel, other_post))
        if vel.real < 0.0 and abs(crossing_y(ball.pos, vel, -HALF_LENGTH)) < params.goal_width / 2.0:
            safety = -safety
        if safety > best.safety:
            best = Clearance(direction, safety)
    return best


def toward_post(belief: Belief, place: complex, which: float) -> complex:
    return unit(complex(-HALF_LENGTH, which * belief.params.goal_width / 2.0) - place)


def _gap_to_ray(vel: complex, ray: complex) -> float:
    along = vel * ray.conjugate()
    return abs(along.imag) if along.real > 0.0 else abs(vel)
