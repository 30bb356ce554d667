"""Small things that every playbook needs to do."""

import math

from goalie.keeper.belief import Belief, ball_after, from_body
from goalie.keeper.belief.ball import LOST_AFTER, is_lost
from goalie.keeper.belief.others import count_near
from goalie.keeper.belief.state import SEARCH_NECKS
from goalie.physics.acts import Act, catch, dash, turn, wait
from goalie.physics.geometry import bearing, clamp, rotate, wrap
from goalie.physics.pitch import LEFT, in_penalty_area
from goalie.physics.touch import sure_catch_length

SIGHT_ERROR = 0.08  # of a ball at arm's length
AREA_MARGIN = 0.4  # for the error in its own place
SLOW_BALL = 0.5


def catch_length(belief: Belief) -> float:
    """How far the hands are sure to stop the ball. In a shoot-out they need not hold it."""
    if belief.is_shoot_out:
        return belief.params.catchable_area_l * belief.kind.catchable_area_l_stretch
    return sure_catch_length(belief.params, belief.kind)


def are_back_passes_called(belief: Belief) -> bool:
    return belief.params.back_passes and not belief.is_shoot_out


def aim_catch(belief: Belief, ball: complex) -> tuple[float, float]:
    """The best direction to catch a ball at this place from the body, and the room that it leaves for error.

    The catch covers a rectangle, so it reaches furthest when the ball is on the diagonal.
    """
    params = belief.params
    length = catch_length(belief)
    half_width = params.catchable_area_w / 2.0
    distance = abs(ball)
    direction = bearing(ball)
    if distance > abs(length - half_width):
        off_centre = math.degrees(math.acos((length - half_width) / (distance * math.sqrt(2.0)))) - 45.0
        direction -= math.copysign(off_centre, direction)
    direction = clamp(direction, params.min_catch_angle, params.max_catch_angle)
    ball = rotate(ball, -direction)
    return direction, min(length - ball.real, half_width - abs(ball.imag), ball.real)


def may_catch_at(belief: Belief, ball: complex, cycles: int) -> bool:
    """Whether the rules allow a catch there, this many cycles from now."""
    nearer_edges = ball + complex(AREA_MARGIN, math.copysign(AREA_MARGIN, ball.imag))
    is_barred = belief.catch_ban > cycles or (belief.is_back_pass and are_back_passes_called(belief))
    return not is_barred and in_penalty_area(belief.params, nearer_edges, LEFT)


def catch_room(belief: Belief) -> float:
    """How far inside a legal catch the ball is now. Negative if it is outside, and -1 if there is none."""
    ball = belief.ball
    params = belief.params
    is_near = abs(ball.pos - belief.pos) < params.catchable_area_l + params.catchable_area_w
    if not is_near or is_lost(ball) or not may_catch_at(belief, ball.pos, 0):
        return -1.0
    if are_back_passes_called(belief) and count_near(belief.others, ball.pos, params.tackle_dist, True) > 1:
        return -1.0  # the referee excuses one team-mate's touch in the cycle of a catch, but not two
    return aim_catch(belief, from_body(belief, ball.pos))[1]


def should_catch(belief: Belief) -> bool:
    """Whether the ball is in reach. A miss bans the next few catches, so a long shot must be the last chance."""
    room = catch_room(belief)
    return room > 0.0 or (room > -SIGHT_ERROR and abs(belief.ball.vel) > SLOW_BALL and room >= _next_room(belief))


def is_ball_arriving(belief: Belief) -> bool:
    """Whether the ball will be in reach in the next cycle if the goalie does nothing."""
    return abs(belief.ball.pos - belief.pos) < 5.0 and belief.catch_ban <= 1 and _next_room(belief) > SIGHT_ERROR


def next_ball(belief: Belief) -> complex:
    """The ball's place from the body in the next cycle if the goalie does nothing."""
    return rotate(ball_after(belief, belief.vel), -belief.body)


def _next_room(belief: Belief) -> float:
    return aim_catch(belief, next_ball(belief))[1]


def catch_ball(belief: Belief) -> Act:
    return catch(aim_catch(belief, from_body(belief, belief.ball.pos))[0])


def turn_by(belief: Belief, degrees: float) -> Act:
    """A turn that allows for the body's inertia."""
    moment = wrap(degrees) * (1.0 + belief.kind.inertia_moment * abs(belief.vel))
    return turn(clamp(moment, belief.params.minmoment, belief.params.maxmoment))


def run_to(belief: Belief, place: complex, power: float) -> Act:
    direction = bearing(from_body(belief, place))
    return turn_by(belief, direction) if abs(direction) > 20.0 else dash(power, direction)


def look_for_ball(belief: Belief) -> Act:
    """The body turns to where the ball should be, and the neck searches that half of the circle. Then the other."""
    sweeps, look = divmod(belief.ball.misses - LOST_AFTER, len(SEARCH_NECKS))
    if look > 0:
        return wait()
    return turn_by(belief, 180.0 if sweeps > 0 else bearing(from_body(belief, belief.ball.pos)))
