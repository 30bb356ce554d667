"""Coming out to an attacker: where to stand, what the defenders cover, and who else could shoot."""

import math
from dataclasses import dataclass

from goalie.keeper.belief import Belief
from goalie.keeper.skills.stance import POST_MARGIN, SIDE_ON, goalward, guard_spot, hold_spot
from goalie.physics.acts import Act
from goalie.physics.geometry import clamp, dot, unit
from goalie.physics.pitch import HALF_LENGTH, OWN_GOAL, PENALTY_AREA_X

FURTHEST_OUT = HALF_LENGTH - PENALTY_AREA_X - 1.5  # from the goal's centre, so that its hands are in the area
SIDE_ON_LAG = 0.4  # behind the place, because a goalie is quicker forward than back
WIDEST_GLANCE = 27.0
HARDEST_KICK = 2.8
CARRIERS_RANGE = 2.5  # an attacker this near to the threat is the one who will shoot


@dataclass(slots=True)
class Post:
    """A place on the line that halves the shooting angle, or beside it."""

    depth: float = 0.0  # from the goal line, at least
    gap: float = 0.0  # from the threat, at most
    shade: float = 0.0  # to the side of that line, toward +y
    angle: float = 0.0  # of the body from the ball


def take_post(belief: Belief, threat: complex, post: Post) -> Act:
    inward = goalward(belief, threat)
    spot = guard_spot(belief, threat, post.depth)
    gap = max(post.gap, abs(threat - OWN_GOAL) - FURTHEST_OUT)
    if abs(spot - threat) > gap:
        furthest = guard_spot(belief, threat, math.inf)
        spot = threat + gap * inward if gap > abs(furthest - threat) else furthest
    spot -= post.shade * 1.0j * inward
    spot = complex(max(spot.real, POST_MARGIN - HALF_LENGTH), spot.imag)
    return hold_spot(belief, threat, spot, SIDE_ON_LAG * post.angle / SIDE_ON, post.angle)


def glance(belief: Belief, rival_cycles: int) -> None:
    """Look ahead of a pass for its receiver, or else to each side in turn, as far as no kick can hide the ball."""
    ball = belief.ball
    way = ball.pos - belief.pos
    if rival_cycles > 1 and abs(ball.vel) > 0.8:
        belief.glance = math.copysign(0.7 * WIDEST_GLANCE, (ball.vel * way.conjugate()).imag)
    else:
        spare = WIDEST_GLANCE - math.degrees(math.atan2(HARDEST_KICK, abs(way)))
        belief.glance = math.copysign(max(0.0, spare), -belief.last_glance)
    belief.last_glance = belief.glance


def cover(belief: Belief, threat: complex, side: float) -> float:
    """From 0 to 1: how well a team-mate blocks a shot at that corner."""
    lane = OWN_GOAL + side * 1.0j * (belief.params.goal_width / 2.0 - 1.2) - threat
    to_lane = unit(lane).conjugate()
    best = 0.0
    for number in range(belief.others.count):
        other = belief.others.players[number]
        place = (other.pos - threat) * to_lane
        if other.is_mate and 1.0 < place.real < abs(lane):
            best = max(best, clamp((2.5 + 0.1 * place.real - abs(place.imag)) / 2.0, 0.0, 1.0))
    return best


def pass_danger(belief: Belief, threat: complex, across: complex) -> float:
    """From 0 to 1: how much of the goal a pass to an attacker on that side would open."""
    worst = 0.0
    for number in range(belief.others.count):
        other = belief.others.players[number]
        if not other.is_mate and abs(other.pos - threat) > CARRIERS_RANGE:
            nearness = clamp((26.0 - abs(other.pos - OWN_GOAL)) / 14.0, 0.0, 1.0)
            worst = max(worst, nearness * min(1.0, dot(other.pos - threat, across) / 6.0))
    return worst
