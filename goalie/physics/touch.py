"""Playing the ball: kick, catch and tackle. `ball` is always the ball's place in the body's frame."""

import math
from typing import NamedTuple

from goalie.physics.geometry import bearing, clamp, polar, rotate
from goalie.physics.params import PlayerType, ServerParams


class Impulse(NamedTuple):
    accel: complex  # in the body's frame
    noise: float  # the radius of its scatter


def kick_reach(params: ServerParams, kind: PlayerType) -> float:
    return kind.player_size + params.ball_size + kind.kickable_margin


def kick_impulse(
    params: ServerParams, kind: PlayerType, ball: complex, ball_speed: float, power: float, direction: float
) -> Impulse:
    power = clamp(power, params.minpower, params.maxpower)
    direction = clamp(direction, params.minmoment, params.maxmoment)
    gap = (abs(ball) - kind.player_size - params.ball_size) / kind.kickable_margin
    awkwardness = (gap + abs(bearing(ball)) / 180.0) / 4.0
    return Impulse(
        polar(power * kind.kick_power_rate * (1.0 - awkwardness), direction),
        kind.kick_rand * power / params.maxpower * (1.0 + awkwardness + _haste(params, ball_speed)),
    )


def tackle_chance(params: ServerParams, ball: complex) -> float:
    reach = params.tackle_dist if ball.real > 0.0 else params.tackle_back_dist
    along, across = abs(ball.real), abs(ball.imag)
    if along >= reach or across >= params.tackle_width:
        return 0.0
    exponent = params.tackle_exponent
    return max(0.0, 1.0 - math.pow(along / reach, exponent) - math.pow(across / params.tackle_width, exponent))


def tackle_impulse(
    params: ServerParams, kind: PlayerType, ball: complex, ball_speed: float, direction: float
) -> Impulse:
    direction = clamp(direction, params.minmoment, params.maxmoment)
    backward = abs(direction) / 180.0
    power = params.max_tackle_power * (1.0 - backward) + params.max_back_tackle_power * backward
    spread = 1.0 + tackle_chance(params, ball) / 2.0 + _haste(params, ball_speed)
    return Impulse(
        polar(power * params.tackle_power_rate * (1.0 - abs(bearing(ball)) / 360.0), direction),
        kind.kick_rand * params.tackle_rand_factor * spread,
    )


def _haste(params: ServerParams, ball_speed: float) -> float:
    return ball_speed / (2.0 * params.ball_speed_max * params.ball_decay)


def sure_catch_length(params: ServerParams, kind: PlayerType) -> float:
    return params.catchable_area_l * (2.0 - kind.catchable_area_l_stretch)


def catch_chance(params: ServerParams, kind: PlayerType, ball: complex, direction: float) -> float:
    """The chance of holding the ball, or -1 if the hands do not touch it."""
    ball = rotate(ball, -clamp(direction, params.min_catch_angle, params.max_catch_angle))
    sure = sure_catch_length(params, kind)
    longest = params.catchable_area_l * kind.catchable_area_l_stretch
    if not 0.0 <= ball.real <= longest or abs(ball.imag) > params.catchable_area_w / 2.0:
        return -1.0
    if ball.real <= sure:
        return params.catch_probability
    return params.catch_probability * (longest - ball.real) / (longest - sure)
