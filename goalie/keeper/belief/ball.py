"""The ball's position and velocity, by a Kalman filter.

Sight is sharp across the line of view and poor along it, so the two directions are filtered apart.
"""

import math
from dataclasses import dataclass, field

from goalie.keeper.belief.pose import ROUNDED_ANGLE_VARIANCE
from goalie.keeper.belief.ranging import gauge
from goalie.physics.geometry import clamp, dot, polar
from goalie.physics.params import ServerParams
from goalie.physics.percepts import Sight
from goalie.physics.vision import DIRECTION_CHANGE_STEP, DISTANCE_CHANGE_STEP

UNKNOWN = 1e4  # a variance
LOST_AFTER = 2  # looks
KICK_VARIANCE = 2.0
SURPRISE_LIMIT = 20.0  # chi-squared, of four values


@dataclass(slots=True)
class Spread:
    """The covariance of position and velocity along one direction."""

    pos: float = UNKNOWN
    both: float = 0.0
    vel: float = 1.0


@dataclass(slots=True)
class BallTrack:
    pos: complex = 0j
    vel: complex = 0j
    along: Spread = field(default_factory=Spread)
    across: Spread = field(default_factory=Spread)
    has_changed: bool = False  # the last sighting was one that the prediction could not explain
    misses: int = LOST_AFTER  # `see` messages in a row without it


def is_lost(ball: BallTrack) -> bool:
    return ball.misses >= LOST_AFTER


def roll(ball: BallTrack, params: ServerParams) -> None:
    """Predict one cycle."""
    noise = params.ball_rand**2 * dot(ball.vel, ball.vel) / 6.0 + 1e-5
    _roll_spread(ball.along, params.ball_decay, noise)
    _roll_spread(ball.across, params.ball_decay, noise)
    ball.pos += ball.vel
    ball.vel *= params.ball_decay


def observe(
    ball: BallTrack, params: ServerParams, sight: Sight, focus: float, eye: complex, eye_vel: complex, face: float
) -> None:
    """Correct the prediction by a sighting. What it cannot explain was a kick, or else the ball was moved."""
    ball.misses = 0
    ball.has_changed = False
    ahead = polar(1.0, face + sight.direction)
    distance, distance_variance = gauge(params, sight, focus)
    to_view = ahead.conjugate()
    pos_error = distance - (ball.pos - eye) * to_view
    pos_noise = complex(
        distance_variance,
        2.0 * ROUNDED_ANGLE_VARIANCE * distance * distance + 1e-4,
    )
    vel_error = 0.0j
    vel_noise = complex(UNKNOWN, UNKNOWN)
    if sight.has_change and min(distance, sight.distance) > 0.01:
        blur = math.sqrt(3.0 * distance_variance)
        likely_distance = distance - clamp(pos_error.real, -blur, blur)
        vel = likely_distance * complex(sight.distance_change / sight.distance, math.radians(sight.direction_change))
        vel_error = vel - (ball.vel - eye_vel) * to_view
        scale_noise = pos_noise.real / (distance * distance)
        vel_noise = complex(
            (DISTANCE_CHANGE_STEP * distance) ** 2 / 12.0 + scale_noise * vel.real**2 + 1e-4,
            (math.radians(DIRECTION_CHANGE_STEP) * distance) ** 2 / 12.0
            + scale_noise * vel.imag**2
            + 2.0 * ROUNDED_ANGLE_VARIANCE * vel.real**2
            + 1e-4,
        )

    for explanation in range(2):
        surprise = _surprise(ball.along, pos_error.real, pos_noise.real, vel_error.real, vel_noise.real)
        surprise += _surprise(ball.across, pos_error.imag, pos_noise.imag, vel_error.imag, vel_noise.imag)
        if surprise < SURPRISE_LIMIT:
            break
        ball.has_changed = True
        _doubt(ball.along, params.ball_decay, explanation == 0)
        _doubt(ball.across, params.ball_decay, explanation == 0)
        if explanation == 1 and not sight.has_change:
            ball.vel = 0.0j

    forward, faster = _correct(ball.along, pos_error.real, pos_noise.real, vel_error.real, vel_noise.real)
    sideways, swerve = _correct(ball.across, pos_error.imag, pos_noise.imag, vel_error.imag, vel_noise.imag)
    ball.pos += complex(forward, sideways) * ahead
    ball.vel += complex(faster, swerve) * ahead


def _roll_spread(spread: Spread, decay: float, noise: float) -> None:
    vel = spread.vel + noise
    spread.pos += 2.0 * spread.both + vel + 2e-4  # the last term is the error of the goalie's own step
    spread.both = decay * (spread.both + vel)
    spread.vel = decay * decay * vel


def _doubt(spread: Spread, decay: float, was_kicked: bool) -> None:
    if was_kicked:
        spread.pos += KICK_VARIANCE
        spread.both += KICK_VARIANCE * decay
        spread.vel += KICK_VARIANCE * decay * decay
    else:
        spread.pos = UNKNOWN
        spread.both = 0.0
        spread.vel = 1.0


def _weigh(spread: Spread, pos_noise: float, vel_noise: float, pos: float, vel: float) -> tuple[float, float]:
    """(pos, vel) times the inverse of the innovation's covariance."""
    a = spread.pos + pos_noise
    b = spread.both
    d = spread.vel + vel_noise
    scale = 1.0 / (a * d - b * b)
    return (d * pos - b * vel) * scale, (a * vel - b * pos) * scale


def _surprise(spread: Spread, pos_error: float, pos_noise: float, vel_error: float, vel_noise: float) -> float:
    p, v = _weigh(spread, pos_noise, vel_noise, pos_error, vel_error)
    return p * pos_error + v * vel_error


def _correct(
    spread: Spread, pos_error: float, pos_noise: float, vel_error: float, vel_noise: float
) -> tuple[float, float]:
    """Narrow the spread, and return the corrections to position and velocity."""
    pos_by_pos, pos_by_vel = _weigh(spread, pos_noise, vel_noise, spread.pos, spread.both)
    vel_by_pos, vel_by_vel = _weigh(spread, pos_noise, vel_noise, spread.both, spread.vel)
    spread.pos = pos_by_pos * pos_noise
    spread.both = pos_by_vel * vel_noise
    spread.vel = vel_by_vel * vel_noise
    return pos_by_pos * pos_error + pos_by_vel * vel_error, vel_by_pos * pos_error + vel_by_vel * vel_error
