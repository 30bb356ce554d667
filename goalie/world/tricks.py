"""Trick shots: a tap that a goalie may take for the shot, and the real shot one cycle later.

Everything here is in the goalie's frame, where it defends the left goal. `shots.next_cue` keeps the time.
"""

from enum import IntEnum
from typing import NamedTuple

from goalie.physics.acts import Act, kick
from goalie.physics.dice import Dice, happens, uniform
from goalie.physics.geometry import bearing, dot, polar, rotate, unit, wrap
from goalie.physics.kicking import aim_kick
from goalie.physics.params import PlayerType, ServerParams
from goalie.physics.pitch import OWN_GOAL
from goalie.world.shots import ShotRules, draw_corner, draw_free_cycles, draw_place

# From there, a tap of this power rolls the ball past the shooter, and leaves it within reach for one cycle.
BALL_BEHIND = 0.45
BALL_ASIDE = 0.1
TAP_POWER = 48.0
SQUARE_ON = 0.01  # metres by which a goalie must face one corner more than the other, or it faces neither


class Trick(IntEnum):
    TEED = 0
    FEINT = 1
    BEHIND = 2
    AHEAD = 3


TRICK_COUNT = len(Trick)


class TrickShot(NamedTuple):
    shooter: complex
    body: float  # the shooter's, which faces the goal's centre
    ball: complex
    corner: complex  # as drawn; the trick may send the shot to the other one
    free_cycles: int


def draw_trick(choice: int, dice: Dice) -> int:
    """One of the tricks whose bits are set in `choice`."""
    while True:
        trick = int(uniform(dice, 0.0, TRICK_COUNT))
        if choice >> trick & 1:
            return trick


def draw_trick_shot(rules: ShotRules, dice: Dice) -> TrickShot:
    shooter = draw_place(rules, dice)
    body = bearing(OWN_GOAL - shooter)
    aside = BALL_ASIDE if happens(dice, 0.5) else -BALL_ASIDE
    ball = shooter + rotate(complex(-BALL_BEHIND, aside), body)
    return TrickShot(shooter, body, ball, draw_corner(rules, dice), draw_free_cycles(rules, dice))


def tap(trick: int, corner: complex, body: float, ball: complex) -> Act:
    target = corner if trick == Trick.TEED or trick == Trick.FEINT else OWN_GOAL
    return kick(TAP_POWER, wrap(bearing(target - ball) - body))


def corner_to_shoot_at(trick: int, corner: complex, goalie_body: float) -> complex:
    """Given the corner that was drawn, and the way that the goalie faces before the tap."""
    other = corner.conjugate()
    if trick == Trick.TEED:
        return corner
    if trick == Trick.FEINT:
        return other
    is_ahead = dot(corner - other, polar(1.0, goalie_body)) > SQUARE_ON
    is_behind = dot(other - corner, polar(1.0, goalie_body)) > SQUARE_ON
    is_wrong_corner = is_ahead if trick == Trick.BEHIND else is_behind
    return other if is_wrong_corner else corner


def shoot(
    params: ServerParams, kind: PlayerType, shooter: complex, body: float, ball: complex, vel: complex, corner: complex
) -> Act:
    """As fast as full power can send the rolling ball toward the corner."""
    wanted = params.ball_speed_max * unit(corner - ball)
    return aim_kick(params, kind, body, rotate(ball - shooter, -body), vel, wanted)
