"""The champion's playbook: one table for where to stand, and one for stopping a ball on its way."""

import math
from dataclasses import dataclass, field

from goalie.keeper.ball import is_lost
from goalie.keeper.belief import Belief, from_body, is_located
from goalie.keeper.footwork import can_kick, clear, steer, take_stance
from goalie.keeper.interception import Interception, plan_interception
from goalie.keeper.playbook import NO_ACTION, NO_TABLE, Playbook
from goalie.keeper.skills import SIGHT_ERROR, aim_catch, catch_ball, catch_room, look_for_ball, next_ball, turn_by
from goalie.physics.acts import Act, dash, wait
from goalie.physics.geometry import bearing, dot, rotate, unit, wrap
from goalie.physics.pitch import HALF_LENGTH, OWN_GOAL, crossing_y
from goalie.physics.touch import tackle_chance

TABLES = ("stop", "stand")
STOP, STAND = 0, 1

FEATURES = (
    *("cycles", "slack", "bearing", "closing_speed", "path_angle", "tackle_now", "tackle_next", "catch_next"),
    *("catch_now", "gap", "meeting_depth", "ball_distance", "ball_angle"),
)

MOVES = ("steer", "steer_sooner", "steer_later", "dash_at", "dash_forward", "dash_back", "turn_to", "face_ball")
STEER, STEER_SOONER, STEER_LATER, DASH_AT, DASH_FORWARD, DASH_BACK, TURN_TO, FACE_BALL = range(len(MOVES))
CATCH, TACKLE, WAIT, FIRST_STANCE = range(len(MOVES), len(MOVES) + 4)
STANCES = tuple((depth, lag) for lag in (0.0, 0.5) for depth in (1.0, 2.0, 3.0, 4.0, 5.5))
ACTIONS = (*MOVES, "catch", "tackle", "wait", *(f"{'back' if lag else 'square'}_{depth:g}m" for depth, lag in STANCES))

NEAR_MISS = 2.0  # a ball that seems to be going this wide is still treated as a shot
WITHIN_REACH = 3  # cycles, in which a ball that is no shot is worth going for
DRIBBLE_SPEED = 1.6
DEAD_BALL_DEPTH = 2.0
RETHINK_DISTANCE = 1.5


@dataclass(slots=True)
class Plan:
    interception: Interception = field(default_factory=Interception)
    is_stopping: bool = False
    stance: int = NO_ACTION
    stance_ball: complex = 0j  # where the ball was when the stance was chosen


def consult(belief: Belief, plan: Plan) -> int:
    plan.is_stopping = False
    if is_lost(belief.ball) or not is_located(belief) or belief.tackle_freeze > 0 or _has_ball(belief):
        return NO_TABLE
    if _is_urgent(belief, plan.interception):
        plan.is_stopping, plan.stance = True, NO_ACTION
        return STOP
    is_stale = plan.stance == NO_ACTION or abs(belief.ball.pos - plan.stance_ball) > RETHINK_DISTANCE
    return STAND if is_stale else NO_TABLE


def _has_ball(belief: Belief) -> bool:
    """A sure catch. Failing that, a ball at its feet that it could not catch anyway."""
    room = catch_room(belief)
    return room > SIGHT_ERROR or (room < -SIGHT_ERROR and can_kick(belief))


def _is_urgent(belief: Belief, interception: Interception) -> bool:
    ball, params = belief.ball, belief.params
    is_shot = (
        ball.pos.real + ball.vel.real / (1.0 - params.ball_decay) < -HALF_LENGTH + NEAR_MISS
        and ball.vel.real < 0.0
        and abs(crossing_y(ball.pos, ball.vel, -HALF_LENGTH)) < params.goal_width / 2.0 + NEAR_MISS
    )
    if not is_shot and abs(ball.pos - belief.pos) > WITHIN_REACH * (1.0 + abs(ball.vel)) + 2.0:
        return False
    plan_interception(belief, interception)
    if interception.cycles == 0:  # it is about to cross the line, and only a tackle is left
        interception.slack, interception.ball, interception.drift = -2.0, ball.pos, belief.pos
        interception.ball_vel = ball.vel
        return is_shot and interception.cycles_left == 1
    if is_shot and abs(ball.vel) > DRIBBLE_SPEED:
        return True
    # A slower ball is left alone if an opponent will have it first, since that would give up the stance.
    is_ours = interception.cycles <= belief.rival_cycles + 1
    is_near = interception.cycles <= WITHIN_REACH and interception.slack > 0.0
    return is_ours and (is_shot or is_near)


def describe(belief: Belief, plan: Plan) -> tuple[float, ...]:
    """Mirrored so that the meeting point is always to the right, which lets both sides share their cells."""
    ball, meeting = belief.ball, plan.interception
    from_goal = ball.pos - OWN_GOAL
    if not plan.is_stopping:
        return (
            0.0,
            0.0,
            0.0,
            0.0,
            0.0,
            0.0,
            0.0,
            0.0,
            0.0,
            0.0,
            0.0,
            math.log1p(abs(from_goal)),
            abs(bearing(from_goal)),
        )
    gap = meeting.ball - meeting.drift
    direction = wrap(bearing(gap) - belief.body)
    after_wait = next_ball(belief)
    after_dash = after_wait - 0.5 * unit(after_wait)
    return (
        math.log1p(meeting.cycles),
        math.asinh(2.0 * meeting.slack),
        abs(direction),
        dot(belief.vel, unit(gap)),
        wrap(bearing(-ball.vel) - belief.body) * math.copysign(1.0, direction),
        tackle_chance(belief.params, from_body(belief, ball.pos)),
        tackle_chance(belief.params, after_dash),
        math.tanh(2.0 * aim_catch(belief, after_dash)[1]),
        max(0.0, 1.0 + catch_room(belief) / SIGHT_ERROR),
        math.log1p(abs(gap)),
        math.log1p(max(0.0, meeting.ball.real + HALF_LENGTH)),
        math.log1p(abs(from_goal)),
        abs(bearing(from_goal)),
    )


def act(belief: Belief, plan: Plan, action: int) -> Act:
    if action >= FIRST_STANCE:
        plan.stance, plan.stance_ball = action - FIRST_STANCE, belief.ball.pos
    elif action != NO_ACTION:
        return _stop(belief, plan.interception, action)
    if belief.tackle_freeze > 0:
        return wait()
    if is_lost(belief.ball) or not is_located(belief):
        return look_for_ball(belief)
    if _has_ball(belief):
        return catch_ball(belief) if catch_room(belief) > 0.0 else clear(belief, False)
    depth, lag = STANCES[plan.stance]
    return take_stance(belief, depth, lag)


def _stop(belief: Belief, meeting: Interception, action: int) -> Act:
    """A catch or a tackle that cannot succeed would only cost a ban, so the goalie steers instead."""
    full = belief.params.max_dash_power
    if action == CATCH and catch_room(belief) > -2.0 * SIGHT_ERROR:
        return catch_ball(belief)
    if action == TACKLE and tackle_chance(belief.params, from_body(belief, belief.ball.pos)) > 0.0:
        return clear(belief, True)
    if action == WAIT:
        return wait()
    if action == FACE_BALL:
        return turn_by(belief, bearing(next_ball(belief)))
    if action in (DASH_FORWARD, DASH_BACK):
        return dash(full, 0.0 if action == DASH_FORWARD else 180.0)
    shift = -0.7 if action == STEER_SOONER else 0.7 if action == STEER_LATER else 0.0
    direction = bearing(rotate(meeting.ball + shift * meeting.ball_vel - meeting.drift, -belief.body))
    if action == TURN_TO:
        return turn_by(belief, direction)
    return dash(full, direction) if action == DASH_AT else steer(belief, direction)


def guard(belief: Belief) -> Act:
    if is_lost(belief.ball) or not is_located(belief):
        return look_for_ball(belief)
    return take_stance(belief, DEAD_BALL_DEPTH, 0.0)


CHAMPION = Playbook(TABLES, FEATURES, ACTIONS, Plan, consult, describe, act, guard)
