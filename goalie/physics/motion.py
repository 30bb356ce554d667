"""One cycle's motion of the ball or a player."""

import math

from goalie.physics.dice import Dice, scatter
from goalie.physics.geometry import dot, reflect, shorten, unit
from goalie.physics.params import ServerParams
from goalie.physics.pitch import POST_RADIUS, nearest_post

CLEARANCE = 1e-10  # left between things that have been pushed apart, so that they no longer touch


def accelerate(vel: complex, accel: complex, accel_max: float, speed_max: float) -> complex:
    """The speed limit holds only for something that is being pushed."""
    return shorten(vel + shorten(accel, accel_max), speed_max) if accel != 0.0 else vel


def coast(vel: complex, decay: float) -> complex:
    """The way that something still goes if it is left alone."""
    return vel * (1.0 / (1.0 - decay))


def jitter(dice: Dice, vel: complex, rate: float) -> complex:
    return vel + scatter(dice, rate * abs(vel))


def travel(params: ServerParams, pos: complex, vel: complex, radius: float) -> tuple[complex, complex, bool]:
    """The position and velocity after moving by `vel`, and whether a post was hit on the way."""
    post = nearest_post(params, pos + vel)
    touching = radius + POST_RADIUS
    away = pos - post
    if abs(away.real) > abs(vel.real) + touching or abs(away.imag) > abs(vel.imag) + touching:
        return pos + vel, vel, False
    overlaps = abs(away) < touching
    if overlaps:
        normal = unit(away)
        away = (touching + CLEARANCE) * normal
        pos = post + away
        vel = reflect(vel, normal)
    share = _share_until_contact(away, vel, touching)
    if share > 1.0 or (vel.imag == 0.0 and _is_lost_to_rounding(away, pos + vel - post)):
        return pos + vel, vel, overlaps
    contact = pos + share * vel
    vel = reflect(vel, unit(contact - post))
    return contact + (1.0 - share) * vel, vel, True


def _share_until_contact(away: complex, vel: complex, touching: float) -> float:
    """The first t with |away + t·vel| = touching, or infinity."""
    closing = -dot(away, vel)
    discriminant = closing * closing - dot(vel, vel) * (dot(away, away) - touching * touching)
    if closing <= 0.0 or discriminant <= 0.0:
        return math.inf
    return (closing - math.sqrt(discriminant)) / dot(vel, vel)


def _is_lost_to_rounding(start: complex, end: complex) -> bool:
    """On an exactly level path, which only a game without noise has, the server misses half of its contacts.

    It works the contact's y out from the path's cross product, and then demands that it equal the path's y.
    """
    run = end.real - start.real
    return run * run > 0.0 and (end.real * start.imag - start.real * end.imag) * run / (run * run) != start.imag
