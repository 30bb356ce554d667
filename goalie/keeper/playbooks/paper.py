"""The goalie of the VQQL paper (Fernández and Borrajo, sections 5 and 6)."""

from dataclasses import dataclass

from goalie.keeper.belief.ball import is_lost
from goalie.keeper.belief.state import Belief, from_body, is_oriented
from goalie.keeper.playbooks.playbook import NO_ACTION, NO_TABLE, Playbook
from goalie.keeper.skills.basic import catch_ball, is_ball_arriving, look_for_ball, run_to, should_catch, turn_by
from goalie.physics.acts import Act, dash, wait
from goalie.physics.geometry import bearing, wrap
from goalie.physics.pitch import OWN_GOAL
from goalie.physics.vision import relative_change

SPOT = OWN_GOAL + 4.0
ALERT_DISTANCE = 14.0

FEATURES = ("distance", "direction", "distance_change", "direction_change")
OFFSETS = range(-180, 181)  # of a macro's turn, from the ball
MACROS = {offset: f"turn_dash{offset:+}" for offset in OFFSETS}
PUBLISHED_OFFSETS = (45, 10, 0, -10, -45)
LEAST_OFFSET, STAND_STILL = OFFSETS[0], len(MACROS)  # the second is the `still` goalie's one action


@dataclass(slots=True)
class Macro:
    dash_is_due: bool = False


def consult(belief: Belief, macro: Macro) -> int:
    is_alert = not is_lost(belief.ball) and abs(belief.ball.pos - belief.pos) <= ALERT_DISTANCE
    is_busy = macro.dash_is_due or should_catch(belief) or is_ball_arriving(belief)
    return 0 if is_alert and not is_busy else NO_TABLE


def describe(belief: Belief, macro: Macro) -> tuple[float, float, float, float]:
    offset = belief.ball.pos - belief.pos
    share, direction_change = relative_change(offset, belief.ball.vel - belief.vel)
    return abs(offset), wrap(bearing(offset) - belief.body), share * abs(offset), direction_change


def act(belief: Belief, macro: Macro, action: int) -> Act:
    dash_is_due, macro.dash_is_due = macro.dash_is_due, False
    if action == STAND_STILL:
        return wait()
    if action != NO_ACTION:
        macro.dash_is_due = True
        return turn_by(belief, bearing(from_body(belief, belief.ball.pos)) + (LEAST_OFFSET + action))
    if should_catch(belief):
        return catch_ball(belief)
    if is_ball_arriving(belief):  # today's catch is so short that a dash would carry the goalie past the ball
        return wait()
    return dash(100.0, 0.0) if dash_is_due else stand_guard(belief)


def stand_guard(belief: Belief) -> Act:
    """Wait on the spot, facing up the pitch unless that hides the ball."""
    if not is_oriented(belief):
        return look_for_ball(belief)
    if abs(SPOT - belief.pos) > 1.5:
        return run_to(belief, SPOT, 70.0)
    to_ball = belief.ball.pos - belief.pos
    error = wrap((0.0 if to_ball.real > 0.0 else bearing(to_ball)) - belief.body)
    return turn_by(belief, error) if abs(error) > 5.0 else wait()


PAPER = Playbook(
    ("intercept",), FEATURES, (*MACROS.values(), "stand_still"), Macro, consult, describe, act, stand_guard
)
