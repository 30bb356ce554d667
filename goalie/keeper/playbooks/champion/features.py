"""What the champion's tables look up. A recipe names a feature by its function.

Features are mirrored, so that a situation on the left and its twin on the right share a cell.
"""

import math

from goalie.keeper.belief import Belief, from_body
from goalie.keeper.belief.others import RACE_HORIZON, count_near
from goalie.keeper.playbooks.champion.situation import FAR_AWAY, MAX_LEAD, Situation, near_side
from goalie.keeper.playbooks.playbook import Features
from goalie.keeper.skills import SIGHT_ERROR, catch_room
from goalie.keeper.skills.clearing import plan_clearance
from goalie.keeper.skills.closing_down import cover, pass_danger
from goalie.keeper.skills.lunge import can_lunge, plan_lunge
from goalie.keeper.skills.stance import goalward
from goalie.keeper.skills.sweeping import HORIZON, race_for_ball
from goalie.physics import geometry
from goalie.physics.geometry import clamp, dot, polar, unit, wrap
from goalie.physics.pitch import HALF_LENGTH, OWN_GOAL
from goalie.physics.touch import tackle_chance

MEETING_FEATURES = Features()  # about the place where the goalie can best meet the ball
THREAT_FEATURES = Features()  # about the next shot


@MEETING_FEATURES.add
def cycles(belief: Belief, now: Situation) -> float:
    return math.log1p(now.meeting.cycles)


@MEETING_FEATURES.add
def slack(belief: Belief, now: Situation) -> float:
    return math.asinh(2.0 * now.meeting.slack)


@MEETING_FEATURES.add
def bearing(belief: Belief, now: Situation) -> float:
    return abs(_turn_to_meeting(belief, now))


@MEETING_FEATURES.add
def gap(belief: Belief, now: Situation) -> float:
    return math.log1p(abs(_way_to_meeting(now)))


@MEETING_FEATURES.add
def meeting_depth(belief: Belief, now: Situation) -> float:
    return math.log1p(max(0.0, now.meeting.ball.real + HALF_LENGTH))


@MEETING_FEATURES.add
def closing_speed(belief: Belief, now: Situation) -> float:
    return dot(belief.vel, unit(_way_to_meeting(now)))


@MEETING_FEATURES.add
def path_angle(belief: Belief, now: Situation) -> float:
    return wrap(geometry.bearing(-belief.ball.vel) - belief.body) * math.copysign(1.0, _turn_to_meeting(belief, now))


@MEETING_FEATURES.add
def tackle_now(belief: Belief, now: Situation) -> float:
    chance = tackle_chance(belief.params, from_body(belief, belief.ball.pos))
    if chance > 0.0 and not belief.is_shoot_out:
        chance *= clamp(0.5 + 2.0 * plan_clearance(belief, True).safety, 0.0, 1.0)
    return chance


@MEETING_FEATURES.add
def catch_now(belief: Belief, now: Situation) -> float:
    return max(0.0, 1.0 + catch_room(belief) / (2.0 * SIGHT_ERROR))


@MEETING_FEATURES.add
def lunge_chance(belief: Belief, now: Situation) -> float:
    return plan_lunge(belief).chance if can_lunge(belief) else 0.0


@THREAT_FEATURES.add
def threat_distance(belief: Belief, now: Situation) -> float:
    return math.log1p(abs(now.threat - OWN_GOAL))


@THREAT_FEATURES.add
def threat_angle(belief: Belief, now: Situation) -> float:
    return abs(geometry.bearing(now.threat - OWN_GOAL))


@THREAT_FEATURES.add
def ball_speed(belief: Belief, now: Situation) -> float:
    return math.sqrt(abs(belief.ball.vel))


@THREAT_FEATURES.add
def ball_goalward(belief: Belief, now: Situation) -> float:
    return clamp(dot(belief.ball.vel, goalward(belief, belief.ball.pos)), 0.0, 1.5)


@THREAT_FEATURES.add
def ball_backward(belief: Belief, now: Situation) -> float:
    inward = goalward(belief, belief.ball.pos)
    backward = math.copysign(1.0, wrap(belief.body - geometry.bearing(-inward)))
    return clamp((belief.ball.vel * inward.conjugate()).imag * backward, -0.7, 0.7)


@THREAT_FEATURES.add
def rival_cycles(belief: Belief, now: Situation) -> float:
    return math.log1p(min(now.rival_cycles, RACE_HORIZON))


@THREAT_FEATURES.add
def lead(belief: Belief, now: Situation) -> float:
    return float(now.lead)


@THREAT_FEATURES.add
def sweep_lead(belief: Belief, now: Situation) -> float:
    if now.rival_cycles == 0:
        return -float(MAX_LEAD)
    return float(clamp(min(now.rival_cycles, HORIZON) - race_for_ball(belief).cycles, -MAX_LEAD, MAX_LEAD))


@THREAT_FEATURES.add
def crowd(belief: Belief, now: Situation) -> float:
    return float(min(2, count_near(belief.others, OWN_GOAL, FAR_AWAY, False)))


@THREAT_FEATURES.add
def own_depth(belief: Belief, now: Situation) -> float:
    return math.log1p(abs(belief.pos - OWN_GOAL))


@THREAT_FEATURES.add
def own_speed(belief: Belief, now: Situation) -> float:
    return abs(belief.vel)


@THREAT_FEATURES.add
def threat_gap(belief: Belief, now: Situation) -> float:
    return math.log1p(abs(now.threat - belief.pos))


@THREAT_FEATURES.add
def off_line(belief: Belief, now: Situation) -> float:
    return math.asinh(dot(belief.pos - now.threat, now.nearward))


@THREAT_FEATURES.add
def facing_near(belief: Belief, now: Situation) -> float:
    return dot(polar(1.0, belief.body), now.nearward)


@THREAT_FEATURES.add
def facing_out(belief: Belief, now: Situation) -> float:
    return dot(polar(1.0, belief.body), unit(now.threat - belief.pos))


@THREAT_FEATURES.add
def speed_out(belief: Belief, now: Situation) -> float:
    return dot(belief.vel, unit(now.threat - belief.pos))


@THREAT_FEATURES.add
def speed_nearward(belief: Belief, now: Situation) -> float:
    return dot(belief.vel, now.nearward)


@THREAT_FEATURES.add
def ball_nearward(belief: Belief, now: Situation) -> float:
    return math.asinh(2.0 * dot(belief.ball.vel, now.nearward))


@THREAT_FEATURES.add
def near_cover(belief: Belief, now: Situation) -> float:
    return cover(belief, now.threat, near_side(now))


@THREAT_FEATURES.add
def far_cover(belief: Belief, now: Situation) -> float:
    return cover(belief, now.threat, -near_side(now))


@THREAT_FEATURES.add
def near_pass(belief: Belief, now: Situation) -> float:
    return pass_danger(belief, now.threat, now.nearward)


@THREAT_FEATURES.add
def far_pass(belief: Belief, now: Situation) -> float:
    return pass_danger(belief, now.threat, -now.nearward)


@THREAT_FEATURES.add
def mates(belief: Belief, now: Situation) -> float:
    return float(min(2, count_near(belief.others, OWN_GOAL, FAR_AWAY, True)))


@THREAT_FEATURES.add
def just_kicked(belief: Belief, now: Situation) -> float:
    return 1.0 * belief.ball.has_changed


def _way_to_meeting(now: Situation) -> complex:
    """From where the goalie would drift to."""
    return now.meeting.ball - now.meeting.drift


def _turn_to_meeting(belief: Belief, now: Situation) -> float:
    return wrap(geometry.bearing(_way_to_meeting(now)) - belief.body)
