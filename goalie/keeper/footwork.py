"""The champion's ways of moving and of playing the ball."""

import math

from goalie.keeper.belief import Belief, from_body
from goalie.keeper.skills import turn_by
from goalie.physics.acts import Act, Verb, dash, tackle, wait
from goalie.physics.body import dash_rate
from goalie.physics.geometry import bearing, polar, rotate, shorten, unit, wrap
from goalie.physics.pitch import HALF_LENGTH, crossing_y
from goalie.physics.touch import tackle_impulse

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


def tackle_clear(belief: Belief) -> Act:
    """The tackle that sends the ball furthest from the goal mouth."""
    ball, params = belief.ball, belief.params
    offset, best_direction, best_safety = from_body(belief, ball.pos), 0.0, -math.inf
    for step in range(-8, 9):
        impulse = tackle_impulse(params, belief.kind, offset, abs(ball.vel), 15.0 * step)
        vel = shorten(ball.vel + rotate(impulse.accel, belief.body), params.ball_speed_max)
        # The least change of velocity that would turn it into a goal.
        safety = min(_gap_to_ray(vel, _toward_post(belief, -1.0)), _gap_to_ray(vel, _toward_post(belief, 1.0)))
        if vel.real < 0.0 and abs(crossing_y(ball.pos, vel, -HALF_LENGTH)) < params.goal_width / 2.0:
            safety = -safety
        if safety > best_safety:
            best_direction, best_safety = 15.0 * step, safety
    return tackle(best_direction)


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
    spot = on_line - inward * min(depth, abs(ball - on_line) - 1.0)
    return complex(max(spot.real, POST_MARGIN - HALF_LENGTH), spot.imag)


def take_stance(belief: Belief, depth: float, angle: float, lag: float) -> Act:
    """Stand at this angle to the ball. A goalie is quicker forward than back, so it may hang back by `lag`."""
    to_ball = bearing(belief.ball.pos - belief.pos)
    facing = to_ball + math.copysign(angle, wrap(belief.body - to_ball))
    decay = belief.kind.player_decay
    rest = belief.pos + belief.vel * (1.0 / (1.0 - decay))
    gap = rotate(guard_spot(belief, depth) - polar(lag, facing) - rest, -belief.body)
    distance, direction, error = abs(gap), bearing(gap), wrap(facing - belief.body)
    if distance > 1.8:
        return steer(belief, direction)
    if abs(error) > (8.0 if distance < 0.3 else 30.0):
        return turn_by(belief, error)
    if distance < 0.15:
        return wait()
    rate = belief.kind.dash_power_rate * belief.effort * dash_rate(belief.params, direction)
    return dash(min(belief.params.max_dash_power, distance * (1.0 - decay) / rate), direction)
