"""The kick that sends the ball a wanted way."""

import math

from goalie.physics.acts import Act, kick
from goalie.physics.geometry import bearing, unit, wrap
from goalie.physics.params import PlayerType, ServerParams
from goalie.physics.touch import kick_impulse


def hardest_kick(params: ServerParams, kind: PlayerType, ball: complex) -> float:
    """The most acceleration that a kick gives to a ball at this place from the body."""
    return min(params.ball_accel_max, abs(kick_impulse(params, kind, ball, 0.0, params.maxpower, 0.0).accel))


def attainable(params: ServerParams, ball_vel: complex, wanted: complex, hardest: float) -> complex:
    """The wanted velocity, or the nearest to it in the same direction that one kick can give.

    A ball that crosses that direction too fast is only turned toward it.
    """
    way = unit(wanted)
    rolling = ball_vel * way.conjugate()
    if abs(rolling.imag) > hardest:
        return ball_vel - math.copysign(hardest, rolling.imag) * 1.0j * way
    spare = math.sqrt(hardest * hardest - rolling.imag * rolling.imag)
    speed = min(abs(wanted), params.ball_speed_max, rolling.real + spare)
    return max(speed, rolling.real - spare) * way


def aim_kick(
    params: ServerParams, kind: PlayerType, body: float, ball: complex, ball_vel: complex, wanted: complex
) -> Act:
    """The kick for the `attainable` velocity. `ball` is its place in the body's frame; velocities are the pitch's."""
    accel = attainable(params, ball_vel, wanted, hardest_kick(params, kind, ball)) - ball_vel
    per_power = abs(kick_impulse(params, kind, ball, 0.0, 1.0, 0.0).accel)
    return kick(min(params.maxpower, abs(accel) / per_power), wrap(bearing(accel) - body))
