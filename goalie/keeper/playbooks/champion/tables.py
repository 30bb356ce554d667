"""The champion's playbook. Its tables stop a shot, contest a near ball, guess a shot's side, and say where to stand."""

from dataclasses import dataclass, field

from goalie.keeper.belief.others import SLOWEST_SHOT
from goalie.keeper.belief.state import Belief, from_body, is_oriented
from goalie.keeper.playbooks.champion.situation import (
    FEATURES,
    NO_MEETING,
    Situation,
    assess,
    is_for_mate,
    meeting_features,
    threat_features,
)
from goalie.keeper.playbooks.playbook import NO_ACTION, NO_TABLE, Playbook
from goalie.keeper.skills.basic import SIGHT_ERROR, catch_ball, catch_room, look_for_ball, turn_by
from goalie.keeper.skills.clearing import can_kick, plan_clearance
from goalie.keeper.skills.footwork import FLAT_OUT, manoeuvre, steer
from goalie.keeper.skills.interception import Interception
from goalie.keeper.skills.lunge import can_lunge, plan_lunge
from goalie.keeper.skills.stance import SIDE_ON, Stance, take_stance, turn_round
from goalie.physics.acts import Act, dash, kick, tackle, wait
from goalie.physics.geometry import bearing, polar, rotate
from goalie.physics.pitch import LEFT, OWN_GOAL, in_penalty_area
from goalie.physics.touch import tackle_chance

TABLES = ("stop", "contest", "guess", "stand")
STOP, CONTEST, GUESS, STAND = range(len(TABLES))

RUNS = ("steer", "steer_sooner", "steer_later", "curve", "half_curve", "dash_at", "turn_to")
STEER, STEER_SOONER, STEER_LATER, CURVE, HALF_CURVE, DASH_AT, TURN_TO = range(len(RUNS))
PLAYS = ("dash_forward", "dash_back", "lunge", "catch", "tackle", "wait", "turn_round", "hold", "rush")
DASH_FORWARD, DASH_BACK, LUNGE, CATCH, TACKLE, WAIT, TURN_ROUND, HOLD, RUSH = range(len(RUNS), len(RUNS + PLAYS))
NAMED_STANCES = {
    "ready": Stance(3.0, 0.4, 75.0),  # also the one that it takes before it has chosen any
    **{f"side_{depth:g}m": Stance(depth, 0.4, SIDE_ON) for depth in (4.0, 5.5, 7.5)},
    "back_3m": Stance(3.0, 0.8, SIDE_ON),
    "face_7.5m": Stance(7.5, 0.0, 0.0),
}
STANCES, FIRST_STANCE = tuple(NAMED_STANCES.values()), RUSH + 1
ACTIONS = (*RUNS, *PLAYS, *NAMED_STANCES)

CONTEST_CYCLES = 3
SHOOTING_RANGE = 22.0
RETHINK_DISTANCE = 2.5


@dataclass(slots=True)
class Intent:
    now: Situation = field(default_factory=Situation)
    table: int = NO_TABLE
    stance: int = 0
    is_rushing: bool = False
    # The last choice of `stand` holds until the situation differs from this.
    is_settled: bool = False
    threat: complex = 0j
    was_ahead: bool = False


def consult(belief: Belief, intent: Intent) -> int:
    is_free = is_oriented(belief) and belief.tackle_freeze == 0 and not _has_ball(belief)
    intent.table = _table_for(belief, intent) if is_free else NO_TABLE
    intent.is_settled = intent.is_settled and intent.table in (NO_TABLE, GUESS)
    return intent.table


def _has_ball(belief: Belief) -> bool:
    return catch_room(belief) > SIGHT_ERROR or _should_kick(belief)


def _should_kick(belief: Belief) -> bool:
    """A ball at its feet that it could not catch anyway. In a shoot-out no catch does better than a kick."""
    return can_kick(belief) and (belief.is_shoot_out or catch_room(belief) < -SIGHT_ERROR)


def _table_for(belief: Belief, intent: Intent) -> int:
    now, ball = intent.now, belief.ball
    assess(belief, now)
    if now.is_shot and (abs(ball.vel) > SLOWEST_SHOT or now.rival_cycles > now.meeting.cycles):
        return STOP
    if now.meeting.earliest <= CONTEST_CYCLES or abs(ball.pos - belief.pos) < belief.params.tackle_dist:
        return CONTEST
    is_nudged_on = ball.has_changed and now.rival_cycles == 0 and ball.vel.real < 0.0
    if is_nudged_on and abs(ball.pos - OWN_GOAL) < SHOOTING_RANGE:
        return GUESS
    is_as_before = abs(now.threat - intent.threat) < RETHINK_DISTANCE and (now.lead >= 0) == intent.was_ahead
    return NO_TABLE if intent.is_settled and is_as_before else STAND


def describe(belief: Belief, intent: Intent) -> tuple[float, ...]:
    meeting = meeting_features(belief, intent.now.meeting) if intent.table in (STOP, CONTEST) else NO_MEETING
    return meeting + threat_features(belief, intent.now)


def act(belief: Belief, intent: Intent, action: int) -> Act:
    now = intent.now
    if action >= RUSH:
        intent.is_settled, intent.threat, intent.was_ahead = True, now.threat, now.lead >= 0
        intent.is_rushing, intent.stance = action == RUSH, intent.stance if action == RUSH else action - FIRST_STANCE
    elif action == HOLD:
        intent.is_rushing &= intent.table == GUESS  # in a contest it means staying back
    elif action != NO_ACTION:
        return _go_for_ball(belief, now.meeting, action)
    elif belief.tackle_freeze > 0:
        return wait()
    elif not is_oriented(belief):
        return look_for_ball(belief)
    elif _should_kick(belief):
        return kick(belief.params.maxpower, plan_clearance(belief, False).direction)
    elif _has_ball(belief):
        return catch_ball(belief)
    target = now.meeting.ball if now.lead >= 0 else now.threat
    if intent.is_rushing and in_penalty_area(belief.params, target, LEFT) and not is_for_mate(belief, now):
        direction = bearing(from_body(belief, target - belief.vel))
        return turn_by(belief, direction) if abs(direction) > 100.0 else steer(belief, direction)
    return take_stance(belief, now.threat, STANCES[intent.stance])


def _go_for_ball(belief: Belief, meeting: Interception, action: int) -> Act:
    """A catch, tackle or lunge that cannot succeed would be wasted, so the goalie steers instead."""
    full = belief.params.max_dash_power
    if action == CATCH and catch_room(belief) > -2.0 * SIGHT_ERROR:
        return catch_ball(belief)
    if action == TACKLE and tackle_chance(belief.params, from_body(belief, belief.ball.pos)) > 0.0:
        return tackle(plan_clearance(belief, True).direction)
    if action == LUNGE and can_lunge(belief):
        return plan_lunge(belief).act
    if action in (WAIT, TURN_ROUND):
        return wait() if action == WAIT else turn_round(belief)
    if action in (DASH_FORWARD, DASH_BACK):
        return dash(full, 0.0 if action == DASH_FORWARD else 180.0)
    shift = -0.7 if action == STEER_SOONER else 0.7 if action == STEER_LATER else 0.0
    direction = bearing(rotate(meeting.ball + shift * meeting.ball_vel - meeting.drift, -belief.body))
    if action == TURN_TO:
        return turn_by(belief, direction)
    if action in (CURVE, HALF_CURVE):
        return manoeuvre(belief, polar(FLAT_OUT, 0.4 * direction), direction if action == CURVE else direction / 2.0)
    return dash(full, direction) if action == DASH_AT else steer(belief, direction)


def guard(belief: Belief) -> Act:
    return take_stance(belief, belief.ball.pos, STANCES[0]) if is_oriented(belief) else look_for_ball(belief)


CHAMPION = Playbook(TABLES, FEATURES, ACTIONS, Intent, consult, describe, act, guard, uses_focus=True)
