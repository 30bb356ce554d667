"""What the champion works out once in each cycle, and what it remembers from one to the next."""

import math
from dataclasses import dataclass, field

from goalie.keeper.belief import Belief, is_oriented
from goalie.keeper.belief.others import NEVER, RACE_HORIZON, SLOWEST_SHOT, cycles_to_ball
from goalie.keeper.skills import SIGHT_ERROR, catch_room
from goalie.keeper.skills.clearing import can_kick
from goalie.keeper.skills.closing_down import Post, glance
from goalie.keeper.skills.interception import Interception, plan_interception
from goalie.keeper.skills.stance import goalward
from goalie.physics.geometry import clamp_to_box
from goalie.physics.motion import coast
from goalie.physics.pitch import HALF_LENGTH, HALF_WIDTH, OWN_GOAL, crossing_y

NEAR_MISS = 2.0  # a ball that seems to be going this wide is still treated as a shot
FAR_AWAY = 35.0  # from the goal; such a ball is only watched
GUARDING_RANGE = 31.0  # from the goal; beyond it the goalie waits in its stance
MAX_LEAD = 3
UNSEEN_RIVAL_CYCLES = 7.0  # a pass is for someone, even if the goalie has not seen them
CONTEST_CYCLES = 3

# The stance that it takes before it has chosen any.
READY_DEPTH = 3.0
READY_LAG = 0.4
READY_ANGLE = 75.0


@dataclass(slots=True)
class Intent:
    """The last choice of where to be. It holds until the situation differs from the one in which it was made."""

    depth: float = READY_DEPTH
    lag: float = READY_LAG
    angle: float = READY_ANGLE
    is_rushing: bool = False
    is_guarding: bool = False  # then `post` holds, and not the stance above
    post: Post = field(default_factory=Post)
    age: int = 0
    is_settled: bool = False
    threat: complex = 0j
    was_ahead: bool = False


@dataclass(slots=True)
class Situation:
    is_shot: bool = False  # the ball is heading for the goal
    rival_cycles: int = 0
    threat: complex = 0j  # where the next shot would come from
    nearward: complex = 0j  # across the line that halves its shooting angle, toward the near post
    needs_guarding: bool = False  # the threat is near, and the ball is not a team-mate's
    lead: int = 0  # cycles by which the goalie would beat any opponent to the ball, within ±MAX_LEAD
    meeting: Interception = field(default_factory=Interception)
    intent: Intent = field(default_factory=Intent)


def assess(belief: Belief, now: Situation) -> bool:
    """False if there is nothing to choose, because the goalie cannot act, or code knows what to do."""
    if not is_oriented(belief) or belief.tackle_freeze > 0 or has_sure_catch(belief) or should_kick(belief):
        return False
    _look_ahead(belief, now)
    now.nearward = goalward(belief, now.threat) * -1.0j * near_side(now)
    now.needs_guarding = abs(now.threat - OWN_GOAL) < GUARDING_RANGE and not is_for_mate(belief, now)
    now.intent.age += 1
    if is_urgent(belief, now):
        now.intent.is_settled = False
    elif not now.needs_guarding:
        now.intent.is_guarding = False
    elif now.intent.is_guarding:
        glance(belief, now.rival_cycles)
    return True


def near_side(now: Situation) -> float:
    return math.copysign(1.0, now.threat.imag)


def has_sure_catch(belief: Belief) -> bool:
    return catch_room(belief) > SIGHT_ERROR


def should_kick(belief: Belief) -> bool:
    """A ball at its feet that it could not catch anyway. In a shoot-out no catch does better than a kick."""
    return can_kick(belief) and (belief.is_shoot_out or catch_room(belief) < -SIGHT_ERROR)


def is_shot_to_stop(belief: Belief, now: Situation) -> bool:
    """Unless it is slow, and an opponent will have it first."""
    return now.is_shot and (abs(belief.ball.vel) > SLOWEST_SHOT or now.rival_cycles > now.meeting.cycles)


def is_ball_in_reach(belief: Belief, now: Situation) -> bool:
    return now.meeting.earliest <= CONTEST_CYCLES or abs(belief.ball.pos - belief.pos) < belief.params.tackle_dist


def is_urgent(belief: Belief, now: Situation) -> bool:
    return is_shot_to_stop(belief, now) or is_ball_in_reach(belief, now)


def is_for_mate(belief: Belief, now: Situation) -> bool:
    """A team-mate will have the ball well before an opponent or the goalie."""
    mate_cycles = cycles_to_ball(belief.others, belief.params, belief.ball, True)
    return mate_cycles + 2 <= min(now.rival_cycles, now.meeting.earliest)


def _look_ahead(belief: Belief, now: Situation) -> None:
    ball = belief.ball
    params = belief.params
    roll = coast(ball.vel, params.ball_decay)
    now.is_shot = (
        ball.pos.real + roll.real < -HALF_LENGTH + NEAR_MISS
        and ball.vel.real < 0.0
        and abs(crossing_y(ball.pos, ball.vel, -HALF_LENGTH)) < params.goal_width / 2.0 + NEAR_MISS
    )
    if not now.is_shot and abs(ball.pos - OWN_GOAL) > FAR_AWAY:
        now.rival_cycles = 0
        now.threat = ball.pos
        now.lead = -MAX_LEAD
        now.meeting.earliest = NEVER
        return
    now.rival_cycles = cycles_to_ball(belief.others, params, ball, False)
    wait = UNSEEN_RIVAL_CYCLES if now.rival_cycles == NEVER else now.rival_cycles + 0.5
    now.threat = clamp_to_box(ball.pos + roll * (1.0 - params.ball_decay**wait), HALF_LENGTH - 1.0, HALF_WIDTH)
    plan_interception(belief, now.meeting)
    now.lead = max(-MAX_LEAD, min(MAX_LEAD, min(now.rival_cycles, RACE_HORIZON) - now.meeting.earliest))
