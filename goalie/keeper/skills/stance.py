"""Waiting for a shot: where the goalie stands, and how it gets there without dropping its guard."""

import math
from typing import NamedTuple

from goalie.keeper.belief import Belief
from goalie.keeper.skills.basic import turn_by
from goalie.keeper.skills.clearing import toward_post
from goalie.keeper.skills.footwork import manoeuvre
from goalie.physics.acts import Act, wait
from goalie.physics.geometry import bearing, clamp, dot, polar, rotate, unit, wrap
from goalie.physics.motion import coast
from goalie.physics.pitch import HALF_LENGTH, crossing_y

SIDE_ON = 85.0  # short of a right angle, so that the neck can keep a moving ball in view
WIDEST_LOOK = 110.0  # from the body, with the neck at its limit
POST_MARGIN = 0.5  # the goalie stands no nearer to its line
ALERT_DISTANCE = 25.0
RESERVE_PER_METRE = 0.006  # of full stamina
LONGEST_BACKPEDAL = 3.0
TILT_PER_METRE = 80.0  # degrees by which the body leaves its stance, to cover a gap faster
SHARP_TURN = 70.0  # which the legs alone would make too slowly


class Stance(NamedTuple):
    depth: float  # from the goal line, along the line that halves the shooting angle
    lag: float  # behind that line, because a goalie is quicker forward than back
    angle: float  # of the body from the ball


def goalward(belief: Belief, place: complex) -> complex:
    """The direction that halves the shooting angle from there."""
    return unit(toward_post(belief, place, -1.0) + toward_post(belief, place, 1.0))


def guard_spot(belief: Belief, threat: complex, depth: float) -> complex:
    """This far out toward the threat, but never beyond the near post."""
    half_goal = belief.params.goal_width / 2.0
    inward = goalward(belief, threat)
    if inward.real > -0.05:  # the ball is level with the goal line
        return complex(POST_MARGIN - HALF_LENGTH, math.copysign(half_goal - POST_MARGIN, threat.imag))
    on_line = complex(-HALF_LENGTH, crossing_y(threat, inward, -HALF_LENGTH))
    to_near_post = half_goal + on_line.imag * math.copysign(1.0, inward.imag)
    spot = on_line - inward * min(depth, abs(threat - on_line) - 1.0, to_near_post / (abs(inward.imag) + 1e-9))
    return complex(max(spot.real, POST_MARGIN - HALF_LENGTH), spot.imag)


def take_stance(belief: Belief, threat: complex, stance: Stance) -> Act:
    return hold_spot(belief, threat, guard_spot(belief, threat, stance.depth), stance.lag, stance.angle)


def hold_spot(belief: Belief, threat: complex, spot: complex, lag: float, angle: float) -> Act:
    outward = unit(threat - belief.pos)
    to_threat = bearing(outward)
    facing = to_threat + math.copysign(angle, wrap(belief.body - to_threat))
    rest = belief.pos + coast(belief.vel, belief.kind.player_decay)
    gap = spot - polar(lag, facing) - rest
    if abs(belief.ball.vel) > 0.1:
        gap -= 0.3 * dot(gap, outward) * outward  # the line matters more than the depth
    # A distant ball moves about a lot, and following it closely would use up a match's stamina.
    excess = abs(gap) - 0.15 - 0.06 * max(0.0, abs(threat - belief.pos) - ALERT_DISTANCE)
    if _is_short_of_breath(belief, threat):
        excess = 0.0
    tilt = TILT_PER_METRE * (excess - 0.25)
    if tilt > 0.0:
        facing += clamp(wrap(_running_line(belief, gap, to_threat) - facing), -tilt, tilt)
    turn = wrap(facing - belief.body)
    if abs(turn) > (SHARP_TURN if excess > 0.0 else 5.0):
        return turn_by(belief, turn)
    return manoeuvre(belief, rotate(0.9 * gap, -belief.body), turn) if excess > 0.0 else wait()


def _is_short_of_breath(belief: Belief, threat: complex) -> bool:
    """Stamina below the server's threshold harms recovery for good, so distant threats go unanswered first."""
    reserve = belief.stamina - belief.params.recover_dec_thr * belief.params.stamina_max
    return reserve < RESERVE_PER_METRE * belief.params.stamina_max * (abs(threat - belief.pos) + 5.0)


def _running_line(belief: Belief, gap: complex, to_threat: float) -> float:
    """Which way to face to cover the gap: backward if it is short, or if the ball would be lost from view."""
    heading = bearing(gap)
    off_threat = abs(wrap(heading - to_threat))
    is_behind = abs(wrap(heading - belief.body)) > WIDEST_LOOK
    may_backpedal = is_behind and abs(gap) < LONGEST_BACKPEDAL and 180.0 - off_threat < WIDEST_LOOK
    return heading + 180.0 if may_backpedal or off_threat > WIDEST_LOOK else heading


def turn_round(belief: Belief) -> Act:
    """Face the corner now behind the goalie, by way of the ball, which stays in view if the turn falls short."""
    off_ball = wrap(belief.body - bearing(belief.ball.pos - belief.pos))
    return turn_by(belief, -math.copysign(min(179.0, abs(off_ball) + 90.0), off_ball))
