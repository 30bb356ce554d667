"""The goalie of the VQQL paper (Fernández and Borrajo, sections 5 and 6)."""

from dataclasses import dataclass
from functools import partial

from goalie.keeper.belief import Belief, from_body, is_oriented
from goalie.keeper.belief.ball import is_lost
from goalie.keeper.playbooks.playbook import Action, Features, Playbook, TableSpec
from goalie.keeper.skills import catch_ball, is_ball_arriving, look_for_ball, run_to, should_catch, turn_by
from goalie.physics.acts import Act, dash, wait
from goalie.physics.geometry import bearing, wrap
from goalie.physics.pitch import OWN_GOAL
from goalie.physics.vision import relative_change

SPOT = OWN_GOAL + 4.0
ALERT_DISTANCE = 14.0

OFFSETS = range(-180, 181)  # of a macro's turn, from the ball
MACROS = {offset: f"turn_dash{offset:+}" for offset in OFFSETS}
PUBLISHED_OFFSETS = (45, 10, 0, -10, -45)
_FEATURES = Features()


@dataclass(slots=True)
class Macro:
    dash_is_due: bool = False


def is_free(belief: Belief, macro: Macro) -> bool:
    return not (macro.dash_is_due or should_catch(belief) or is_ball_arriving(belief))


def is_ball_near(belief: Belief, macro: Macro) -> bool:
    return not is_lost(belief.ball) and abs(belief.ball.pos - belief.pos) <= ALERT_DISTANCE


@_FEATURES.add
def distance(belief: Belief, macro: Macro) -> float:
    return abs(belief.ball.pos - belief.pos)


@_FEATURES.add
def direction(belief: Belief, macro: Macro) -> float:
    return wrap(bearing(belief.ball.pos - belief.pos) - belief.body)


@_FEATURES.add
def distance_change(belief: Belief, macro: Macro) -> float:
    offset = belief.ball.pos - belief.pos
    return relative_change(offset, belief.ball.vel - belief.vel)[0] * abs(offset)


@_FEATURES.add
def direction_change(belief: Belief, macro: Macro) -> float:
    return relative_change(belief.ball.pos - belief.pos, belief.ball.vel - belief.vel)[1]


def turn_and_dash(belief: Belief, macro: Macro, offset: float) -> Act:
    macro.dash_is_due = True
    return turn_by(belief, bearing(from_body(belief, belief.ball.pos)) + offset)


def stand_still(belief: Belief, macro: Macro) -> Act:
    return wait()


def carry_on(belief: Belief, macro: Macro) -> Act:
    dash_is_due = macro.dash_is_due
    macro.dash_is_due = False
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


ACTIONS = (
    *(Action(name, partial(turn_and_dash, offset=offset)) for offset, name in MACROS.items()),
    Action("stand_still", stand_still),  # the `still` goalie's one action
)
PAPER = Playbook(
    (TableSpec("intercept", is_ball_near, tuple(_FEATURES), ACTIONS),), Macro, is_free, carry_on, stand_guard
)
FEATURES = PAPER.features
