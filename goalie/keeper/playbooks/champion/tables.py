"""The champion's tables, in the order in which they get their turn."""

from goalie.keeper.belief import Belief
from goalie.keeper.playbooks.champion.actions import (
    BALL_ACTIONS,
    GUARDING_ACTIONS,
    WAITING_ACTIONS,
    carry_on,
    guard,
)
from goalie.keeper.playbooks.champion.features import MEETING_FEATURES, THREAT_FEATURES
from goalie.keeper.playbooks.champion.situation import (
    Situation,
    assess,
    is_ball_in_reach,
    is_shot_to_stop,
)
from goalie.keeper.playbooks.playbook import Playbook, TableSpec
from goalie.physics.pitch import OWN_GOAL

SHOOTING_RANGE = 22.0
RETHINK_DISTANCE = 2.5
RETHINK_CYCLES = 3
DANGER_RANGE = 19.0  # within which it chooses in every cycle, unless the ball lies still
STILL = 0.05


def is_ball_teed_up(belief: Belief, now: Situation) -> bool:
    ball = belief.ball
    is_nudged_on = ball.has_changed and now.rival_cycles == 0 and ball.vel.real < 0.0
    return is_nudged_on and abs(ball.pos - OWN_GOAL) < SHOOTING_RANGE


def has_threat_changed(belief: Belief, now: Situation) -> bool:
    intent = now.intent
    is_as_before = abs(now.threat - intent.threat) < RETHINK_DISTANCE and (now.lead >= 0) == intent.was_ahead
    return not (intent.is_settled and is_as_before)


def is_time_to_rethink(belief: Belief, now: Situation) -> bool:
    is_live = abs(now.threat - OWN_GOAL) < DANGER_RANGE and abs(belief.ball.vel) > STILL
    is_due = is_live or now.intent.age >= RETHINK_CYCLES or has_threat_changed(belief, now)
    return is_due and now.needs_guarding


_ALL_FEATURES = (*MEETING_FEATURES, *THREAT_FEATURES)
_WAITING_ACTIONS = WAITING_ACTIONS + GUARDING_ACTIONS
_ALL_ACTIONS = BALL_ACTIONS + _WAITING_ACTIONS
TABLES = (
    TableSpec("stop", is_shot_to_stop, _ALL_FEATURES, _ALL_ACTIONS),
    TableSpec("contest", is_ball_in_reach, _ALL_FEATURES, _ALL_ACTIONS),
    TableSpec("guess", is_ball_teed_up, tuple(THREAT_FEATURES), WAITING_ACTIONS),
    TableSpec("guard", is_time_to_rethink, tuple(THREAT_FEATURES), _WAITING_ACTIONS),
    TableSpec("stand", has_threat_changed, tuple(THREAT_FEATURES), WAITING_ACTIONS),
)
CHAMPION = Playbook(TABLES, Situation, assess, carry_on, guard, uses_focus=True)
