"""What the champion's tables choose from, and what it does without a choice."""

import math
from functools import partial

from goalie.keeper.belief import Belief, from_body, is_oriented
from goalie.keeper.playbooks.champion.situation import (
    READY_ANGLE,
    READY_DEPTH,
    READY_LAG,
    Situation,
    has_sure_catch,
    is_for_mate,
    is_urgent,
    near_side,
    should_kick,
)
from goalie.keeper.playbooks.playbook import Action
from goalie.keeper.skills import SIGHT_ERROR, catch_ball, catch_room, look_for_ball, turn_by
from goalie.keeper.skills.clearing import plan_clearance
from goalie.keeper.skills.closing_down import take_post
from goalie.keeper.skills.footwork import FLAT_OUT, manoeuvre, steer
from goalie.keeper.skills.lunge import can_lunge, plan_lunge
from goalie.keeper.skills.stance import SIDE_ON, Stance, take_stance, turn_round
from goalie.keeper.skills.sweeping import HORIZON, race_for_ball, run_at
from goalie.physics.acts import Act, dash, kick, tackle, wait
from goalie.physics.geometry import bearing, polar, rotate
from goalie.physics.pitch import LEFT, in_penalty_area
from goalie.physics.touch import tackle_chance


def carry_on(belief: Belief, now: Situation) -> Act:
    if belief.tackle_freeze > 0:
        return wait()
    if not is_oriented(belief):
        return look_for_ball(belief)
    if should_kick(belief):
        return kick(belief.params.maxpower, plan_clearance(belief, False).direction)
    return catch_ball(belief) if has_sure_catch(belief) else _follow_intent(belief, now)


def guard(belief: Belief) -> Act:
    if not is_oriented(belief):
        return look_for_ball(belief)
    return take_stance(belief, belief.ball.pos, Stance(READY_DEPTH, READY_LAG, READY_ANGLE))


def _steer(belief: Belief, now: Situation, cycles_later: float) -> Act:
    return steer(belief, _direction(belief, now, cycles_later))


def _curve(belief: Belief, now: Situation, turn_share: float) -> Act:
    direction = _direction(belief, now, 0.0)
    return manoeuvre(belief, polar(FLAT_OUT, 0.4 * direction), turn_share * direction)


def _dash_at(belief: Belief, now: Situation) -> Act:
    return dash(belief.params.max_dash_power, _direction(belief, now, 0.0))


def _dash(belief: Belief, now: Situation, direction: float) -> Act:
    return dash(belief.params.max_dash_power, direction)


def _turn_to(belief: Belief, now: Situation) -> Act:
    return turn_by(belief, _direction(belief, now, 0.0))


def _direction(belief: Belief, now: Situation, cycles_later: float) -> float:
    """From the body, to where the ball is this long after the meeting."""
    meeting = now.meeting
    return bearing(rotate(meeting.ball + cycles_later * meeting.ball_vel - meeting.drift, -belief.body))


def _lunge(belief: Belief, now: Situation) -> Act:
    return plan_lunge(belief).act


def _can_lunge(belief: Belief, now: Situation) -> bool:
    return can_lunge(belief)


def _catch(belief: Belief, now: Situation) -> Act:
    return catch_ball(belief)


def _can_catch(belief: Belief, now: Situation) -> bool:
    return catch_room(belief) > -2.0 * SIGHT_ERROR


def _tackle(belief: Belief, now: Situation) -> Act:
    return tackle(plan_clearance(belief, True).direction)


def _can_tackle(belief: Belief, now: Situation) -> bool:
    return tackle_chance(belief.params, from_body(belief, belief.ball.pos)) > 0.0


def _wait(belief: Belief, now: Situation) -> Act:
    return wait()


def _turn_round(belief: Belief, now: Situation) -> Act:
    return turn_round(belief)


def _hold(belief: Belief, now: Situation) -> Act:
    if is_urgent(belief, now):  # then holding means staying back
        now.intent.is_rushing = False
    return _follow_intent(belief, now)


def _rush(belief: Belief, now: Situation) -> Act:
    now.intent.is_rushing = True
    return _settle(belief, now)


def _sweep(belief: Belief, now: Situation) -> Act:
    now.intent.is_settled = False  # so that it thinks again in the next cycle
    return run_at(belief, race_for_ball(belief).ball)


def _can_sweep(belief: Belief, now: Situation) -> bool:
    return race_for_ball(belief).cycles <= min(now.rival_cycles + 1, HORIZON)


def _stand(belief: Belief, now: Situation, depth: float, lag: float, angle: float) -> Act:
    intent = now.intent
    intent.is_rushing = False
    intent.is_guarding = False
    intent.depth = depth
    intent.lag = lag
    intent.angle = angle
    return _settle(belief, now)


def _guard(belief: Belief, now: Situation, depth: float, gap: float, shade: float, angle: float) -> Act:
    now.intent.is_rushing = False
    now.intent.is_guarding = True
    post = now.intent.post
    post.depth = depth
    post.gap = gap
    post.shade = shade * near_side(now)
    post.angle = angle
    return _settle(belief, now)


def _settle(belief: Belief, now: Situation) -> Act:
    now.intent.age = 0
    now.intent.is_settled = True
    now.intent.threat = now.threat
    now.intent.was_ahead = now.lead >= 0
    return _follow_intent(belief, now)


def _follow_intent(belief: Belief, now: Situation) -> Act:
    intent = now.intent
    target = now.meeting.ball if now.lead >= 0 else now.threat
    if intent.is_rushing and in_penalty_area(belief.params, target, LEFT) and not is_for_mate(belief, now):
        return run_at(belief, target)
    if intent.is_guarding:
        return take_post(belief, now.threat, intent.post)
    return take_stance(belief, now.threat, Stance(intent.depth, intent.lag, intent.angle))


# These need a meeting point.
BALL_ACTIONS = (
    Action("steer", partial(_steer, cycles_later=0.0)),
    Action("steer_sooner", partial(_steer, cycles_later=-0.7)),
    Action("steer_later", partial(_steer, cycles_later=0.7)),
    Action("curve", partial(_curve, turn_share=1.0)),
    Action("half_curve", partial(_curve, turn_share=0.5)),
    Action("dash_at", _dash_at),
    Action("dash_forward", partial(_dash, direction=0.0)),
    Action("dash_back", partial(_dash, direction=180.0)),
    Action("turn_to", _turn_to),
    Action("lunge", _lunge, _can_lunge),
    Action("catch", _catch, _can_catch),
    Action("tackle", _tackle, _can_tackle),
)
WAITING_ACTIONS = (
    Action("wait", _wait),
    Action("turn_round", _turn_round),
    Action("hold", _hold),
    Action("rush", _rush),
    Action("ready", partial(_stand, depth=READY_DEPTH, lag=READY_LAG, angle=READY_ANGLE)),
    Action("side_4m", partial(_stand, depth=4.0, lag=0.4, angle=SIDE_ON)),
    Action("side_5.5m", partial(_stand, depth=5.5, lag=0.4, angle=SIDE_ON)),
    Action("side_7.5m", partial(_stand, depth=7.5, lag=0.4, angle=SIDE_ON)),
    Action("back_3m", partial(_stand, depth=3.0, lag=0.8, angle=SIDE_ON)),
    Action("face_7.5m", partial(_stand, depth=7.5, lag=0.0, angle=0.0)),
)
_SHADES = {"": 0.0, "_near": 0.8, "_far": -0.8}
_WIDE_SHADES = _SHADES | {"_nearer": 1.7, "_farther": -1.7, "_nearest": 2.8}
_PLACES = {
    "home": (1.8, math.inf, SIDE_ON, _WIDE_SHADES),
    "out_3.5m": (3.5, math.inf, SIDE_ON, _WIDE_SHADES),
    "gap_8m": (2.0, 7.8, SIDE_ON, _SHADES),
    "gap_5m": (2.0, 5.3, SIDE_ON, _SHADES),
    "gap_3m": (2.0, 2.7, 0.0, _SHADES),
    "gap_1m": (2.0, 0.8, 0.0, {"": 0.0}),
}
_POSTS = (
    Action(place + side, partial(_guard, depth=depth, gap=gap, shade=shade, angle=angle))
    for place, (depth, gap, angle, shades) in _PLACES.items()
    for side, shade in shades.items()
)
GUARDING_ACTIONS = (*_POSTS, Action("sweep", _sweep, _can_sweep))
