"""The last step to a ball that is about to come by."""

from typing import NamedTuple

from goalie.keeper.belief import Belief, ball_after, motion_of
from goalie.keeper.skills.basic import SIGHT_ERROR, aim_catch, may_catch_at, next_ball, turn_by
from goalie.keeper.skills.footwork import manoeuvre
from goalie.physics.acts import Act
from goalie.physics.geometry import bearing, clamp, rotate, unit
from goalie.physics.touch import kick_reach, tackle_chance

RANGE = 3.0  # from where the ball will be; beyond it no step helps
IDEAL_GAP = 0.6
TACKLE_WORTH = 0.85  # of a catch: the ball may still go in, or come back


class Lunge(NamedTuple):
    act: Act
    chance: float  # of stopping the ball in the cycle after


def can_lunge(belief: Belief) -> bool:
    return abs(next_ball(belief)) < RANGE


def plan_lunge(belief: Belief) -> Lunge:
    """The best of a plain turn and a few dashes that trade turning against speed."""
    ball = next_ball(belief)
    direction = bearing(ball)
    at_ball = ball - IDEAL_GAP * unit(ball)
    best = _try(belief, turn_by(belief, direction))
    ahead = complex(abs(at_ball), 0.0)
    for accel, turn_share in ((at_ball, 0.0), (at_ball, 0.35), (at_ball, 0.7), (ahead, 0.5), (ahead, 1.0)):
        lunge = _try(belief, manoeuvre(belief, accel, turn_share * direction))
        if lunge.chance > best.chance:
            best = lunge
    return best


def _try(belief: Belief, act: Act) -> Lunge:
    step, turn = motion_of(belief, act)
    place = belief.ball.pos + belief.ball.vel
    ball = rotate(ball_after(belief, step), -belief.body - turn)
    room = aim_catch(belief, ball)[1] if may_catch_at(belief, place, 1) else -1.0
    tackle_worth = TACKLE_WORTH
    if belief.is_shoot_out:  # a kick or a tackle is then as good as a catch
        room = max(room, kick_reach(belief.params, belief.kind) - abs(ball))
        tackle_worth = 1.0
    by_catch = clamp(0.5 + room / (5.0 * SIGHT_ERROR), 0.0, 1.0)
    by_tackle = tackle_worth * tackle_chance(belief.params, ball) * clamp(0.5 + 3.0 * ball.real, 0.0, 1.0)
    nearness = 0.01 * (room - abs(ball) + RANGE)  # to choose among sure ones, or hopeless ones
    return Lunge(act, by_catch + (1.0 - by_catch) * by_tackle + nearness)
