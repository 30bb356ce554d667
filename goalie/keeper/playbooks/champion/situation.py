"""What the champion makes of a belief: the features that its tables look up."""

import math
from dataclasses import dataclass, field

from goalie.keeper.belief.others import NEVER, RACE_HORIZON, count_near, cycles_to_ball
from goalie.keeper.belief.state import Belief, from_body
from goalie.keeper.skills.basic import SIGHT_ERROR, catch_room
from goalie.keeper.skills.clearing import plan_clearance
from goalie.keeper.skills.interception import Interception, plan_interception
from goalie.keeper.skills.lunge import can_lunge, plan_lunge
from goalie.keeper.skills.stance import goalward
from goalie.physics.geometry import bearing, clamp, clamp_to_box, dot, unit, wrap
from goalie.physics.motion import coast
from goalie.physics.pitch import HALF_LENGTH, HALF_WIDTH, OWN_GOAL, crossing_y
from goalie.physics.touch import tackle_chance

MEETING_FEATURES = (
    *("cycles", "slack", "bearing", "gap", "meeting_depth", "closing_speed", "path_angle"),
    *("tackle_now", "catch_now", "lunge_chance"),
)
THREAT_FEATURES = (
    *("threat_distance", "threat_angle", "ball_speed", "ball_goalward", "ball_backward"),
    *("rival_cycles", "lead", "crowd", "own_depth", "own_speed"),
)
FEATURES = MEETING_FEATURES + THREAT_FEATURES
NO_MEETING = (0.0,) * len(MEETING_FEATURES)

NEAR_MISS = 2.0  # a ball that seems to be going this wide is still treated as a shot
FAR_AWAY = 35.0  # from the goal; such a ball is only watched
MAX_LEAD = 3
UNSEEN_RIVAL_CYCLES = 7.0  # a pass is for someone, even if the goalie has not seen them


@dataclass(slots=True)
class Situation:
    is_shot: bool = False
    rival_cycles: int = 0
    threat: complex = 0j  # where the next shot would come from
    lead: int = 0  # cycles by which the goalie would beat any opponent to the ball, within ±MAX_LEAD
    meeting: Interception = field(default_factory=Interception)


def assess(belief: Belief, now: Situation) -> None:
    ball, params, meeting = belief.ball, belief.params, now.meeting
    roll = coast(ball.vel, params.ball_decay)
    now.is_shot = (
        ball.pos.real + roll.real < -HALF_LENGTH + NEAR_MISS
        and ball.vel.real < 0.0
        and abs(crossing_y(ball.pos, ball.vel, -HALF_LENGTH)) < params.goal_width / 2.0 + NEAR_MISS
    )
    if not now.is_shot and abs(ball.pos - OWN_GOAL) > FAR_AWAY:
        now.rival_cycles, now.threat, now.lead, meeting.earliest = 0, ball.pos, -MAX_LEAD, NEVER
        return
    now.rival_cycles = cycles_to_ball(belief.others, params, ball, False)
    wait = UNSEEN_RIVAL_CYCLES if now.rival_cycles == NEVER else now.rival_cycles + 0.5
    now.threat = clamp_to_box(ball.pos + roll * (1.0 - params.ball_decay**wait), HALF_LENGTH - 1.0, HALF_WIDTH)
    plan_interception(belief, meeting)
    now.lead = max(-MAX_LEAD, min(MAX_LEAD, min(now.rival_cycles, RACE_HORIZON) - meeting.earliest))


def is_for_mate(belief: Belief, now: Situation) -> bool:
    """A team-mate will have the ball well before an opponent or the goalie."""
    mate_cycles = cycles_to_ball(belief.others, belief.params, belief.ball, True)
    return mate_cycles + 2 <= min(now.rival_cycles, now.meeting.earliest)


def meeting_features(belief: Belief, meeting: Interception) -> tuple[float, ...]:
    """Mirrored so that the meeting point is always to the right, which lets both sides share their cells."""
    ball, gap = belief.ball, meeting.ball - meeting.drift
    direction = wrap(bearing(gap) - belief.body)
    by_tackle = tackle_chance(belief.params, from_body(belief, ball.pos))
    if by_tackle > 0.0 and not belief.is_shoot_out:
        by_tackle *= clamp(0.5 + 2.0 * plan_clearance(belief, True).safety, 0.0, 1.0)
    return (
        math.log1p(meeting.cycles),
        math.asinh(2.0 * meeting.slack),
        abs(direction),
        math.log1p(abs(gap)),
        math.log1p(max(0.0, meeting.ball.real + HALF_LENGTH)),
        dot(belief.vel, unit(gap)),
        wrap(bearing(-ball.vel) - belief.body) * math.copysign(1.0, direction),
        by_tackle,
        max(0.0, 1.0 + catch_room(belief) / (2.0 * SIGHT_ERROR)),
        plan_lunge(belief).chance if can_lunge(belief) else 0.0,
    )


def threat_features(belief: Belief, now: Situation) -> tuple[float, ...]:
    from_goal, inward = now.threat - OWN_GOAL, goalward(belief, belief.ball.pos)
    roll = belief.ball.vel * inward.conjugate()
    backward = math.copysign(1.0, wrap(belief.body - bearing(-inward)))
    return (
        math.log1p(abs(from_goal)),
        abs(bearing(from_goal)),
        math.sqrt(abs(roll)),
        clamp(roll.real, 0.0, 1.5),
        clamp(roll.imag * backward, -0.7, 0.7),
        math.log1p(min(now.rival_cycles, RACE_HORIZON)),
        float(now.lead),
        float(min(2, count_near(belief.others, OWN_GOAL, FAR_AWAY, False))),
        math.log1p(abs(belief.pos - OWN_GOAL)),
        abs(belief.vel),
    )
