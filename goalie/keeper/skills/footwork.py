"""The champion's ways of moving."""

import math

from goalie.keeper.belief import Belief
from goalie.keeper.skills.basic import turn_by
from goalie.physics.acts import Act, Verb, dash
from goalie.physics.body import Leg, dash_rate
from goalie.physics.geometry import bearing, polar

FLAT_OUT = 9.0  # more acceleration than any player has
ONE_LEG_LEEWAY = 20.0  # degrees that are not worth a cycle of turning


def manoeuvre(belief: Belief, accel: complex, turn: float) -> Act:
    """Turn, and accelerate as nearly as that allows. `accel` is in the body's frame.

    The body turns by the difference between the legs' forward pushes, so one leg eases off by that much.
    """
    if not belief.has_two_legs:
        leg = _leg_for(belief, accel)
        return dash(leg.power, leg.direction) if abs(turn) < ONE_LEG_LEEWAY else turn_by(belief, turn)
    difference = math.copysign(math.radians(turn) * 2.0 * belief.kind.player_size, accel.real)
    leading = _leg_for(belief, accel + difference / 2.0)
    push = polar(leading.power * _push_per_power(belief, leading.direction), leading.direction)
    easing = _leg_for(belief, push - difference)
    left, right = (leading, easing) if turn * difference > 0.0 else (easing, leading)
    return Act(Verb.TWO_LEG_DASH, left.power, left.direction, right.power, right.direction)


def steer(belief: Belief, direction: float) -> Act:
    """Run at full power, and turn toward the direction."""
    return manoeuvre(belief, complex(FLAT_OUT, 0.0), direction)


def _leg_for(belief: Belief, push: complex) -> Leg:
    direction = float(round(bearing(push)))
    return Leg(min(belief.params.max_dash_power, abs(push) / _push_per_power(belief, direction)), direction)


def _push_per_power(belief: Belief, direction: float) -> float:
    return belief.kind.dash_power_rate * belief.effort * dash_rate(belief.params, direction) + 1e-12
