"""The champion's ways of moving and of playing the ball."""

import math

from goalie.keeper.belief import Belief, from_body
from goalie.keeper.skills import SIGHT_ERROR, turn_by
from goalie.physics.acts import Act, Verb, dash, kick, tackle, wait
from goalie.physics.body import dash_rate
from goalie.physics.geometry import bearing, polar, rotate, shorten, unit, wrap
from goalie.physics.pitch import HALF_LENGTH, crossing_y
from goalie.physics.touch import kick_impulse, kick_reach, tackle_impulse

ALERT_DISTANCE = 25.0
SIDE_ON = 85.0  # short of a right angle, so that the neck can keep a moving ball in view
POST_MARGIN = 0.5  # the goalie stands no nearer to its line


def steer(belief: Belief, direction: float) -> Act:
    """Run at full power, and turn toward the direction by easing off with the inner leg."""
    params, kind = belief.params, belief.kind
    if not belief.has_two_legs:
        return dash(params.max_dash_power, direction) if abs(direction) < 25.0 else turn_by(belief, direction)
    full = params.max_dash_power
    inner = full - math.radians(abs(direction)) * 2.0 * kind.player_size / (kind.dash_power_rate * belief.effort)
    power, way = (inner, 0.0) if inner >= 0.0 else (min(full, -inner / params.back_dash_rate), 180.0)
    if direction > 0.0:
        return Act(Verb.TWO_LEG_DASH, full, 0.0, power, way)
    return Act(Verb.TWO_LEG_DASH, power, way, full, 0.0)


def clear(belief: Belief, by_tackle: bool) -> Act:
    """The kick or tackle that sends the ball furthest from the goal mouth."""
    ball, params, kind = belief.ball, belief.params, belief.kind
    offset, speed = from_body(belief, ball.pos), abs(ball.vel)
    best_direction, best_safety = 0.0, -math.inf
    for step in range(-11, 13):
        if by_tackle:
            impulse = tackle_impulse(params, kind, offset, speed, 15.0 * step)
        else:
            impulse = kick_impulse(params, kind, offset, speed, params.maxpower, 15.0 * step)
        safety = _safety(belief, shorten(ball.vel + rotate(impulse.accel, belief.body), params.ball_speed_max))
        if safety > best_safety:
            best_direction, best_safety = 15.0 * step, safety
    return tackle(best_direction) if by_tackle else kick(params.maxpower, best_direction)


def _safety(belief: Belief, vel: complex) -> float:
    """The least change of the ball's velocity that would make a goal of it. Negative if it is one already."""
    margin = min(_gap_to_ray(vel, _toward_post(belief, -1.0)), _gap_to_ray(vel, _toward_post(belief, 1.0)))
    is_goal = vel.real < 0.0 and abs(crossing_y(belief.ball.pos, vel, -HALF_LENGTH)) < belief.params.goal_width / 2.0
    return -margin if is_goal else margin


def can_kick(belief: Belief) -> bool:
    return abs(belief.ball.pos - belief.pos) < kick_reach(belief.params, belief.kind) - SIGHT_ERROR


def _toward_post(belief: Belief, which: float) -> complex:
    return unit(complex(-HALF_LENGTH, which * belief.params.goal_width / 2.0) - belief.ball.pos)


def _gap_to_ray(vel: complex, ray: complex) -> float:
    along = vel * ray.conjugate()
    return abs(along.imag) if along.real > 0.0 else abs(vel)


def guard_spot(belief: Belief, depth: float) -> complex:
    """On the line that halves the shooting angle, this far out from the goal line."""
    ball = belief.ball.pos
    inward = unit(_toward_post(belief, -1.0) + _toward_post(belief, 1.0))
    if inward.real > -0.05:  # the ball is level with the goal line
        return complex(POST_MARGIN - HALF_LENGTH, math.copysign(belief.params.goal_width / 2.0 - 0.5, ball.imag))
    on_line = complex(-HALF_LENGTH, crossing_y(ball, inward, -HALF_LENGTH))
    to_near_post = belief.params.goal_width / 2.0 + on_line.imag * math.copysign(1.0, inward.imag)
    spot = on_line - inward * min(depth, abs(ball - on_line) - 1.0, to_near_post / (abs(inward.imag) + 1e-9))
    return complex(max(spot.real, POST_MARGIN - HALF_LENGTH), spot.imag)


def take_stance(belief: Belief, depth: float, lag: float) -> Act:
    """Stand side-on to the ball. A goalie is quicker forward than back, so it may hang back by `lag`."""
    to_ball = bearing(belief.ball.pos - belief.pos)
    facing = to_ball + math.copysign(SIDE_ON, wrap(belief.body - to_ball))
    decay = belief.kind.player_decay
    rest = belief.pos + belief.vel * (1.0 / (1.0 - decay))
    gap = rotate(guard_spot(belief, depth) - polar(lag, facing) - rest, -belief.body)
    distance, direction, error = abs(gap), bearing(gap), wrap(facing - belief.body)
    # A distant ball moves about a lot, and following it closely would use up a match's stamina.
    leeway = 0.15 + 0.05 * max(0.0, abs(belief.ball.pos - belief.pos) - ALERT_DISTANCE)
    # Running gives up the side-on stance, which is a greater risk when the ball is on the move.
    if distance > leeway + (1.6 if abs(belief.ball.vel) < 0.05 else 3.5):
        return steer(belief, direction)
    if abs(error) > (8.0 if distance < 2.0 * leeway else 20.0):
        return turn_by(belief, error)
    if distance < leeway:
        return wait()
    rate = belief.kind.dash_power_rate * belief.effort * dash_rate(belief.params, direction)
    return dash(min(belief.params.max_dash_power, distance * (1.0 - decay) / rate), direction)
