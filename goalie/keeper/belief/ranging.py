"""How far away the ball or a player really is.

The server rounds a distance on a log scale, which is off by up to 5%. With a focus point it reports the mean of that
and a second figure, which is exact for a thing at the focus. The rounded one is known, so the exact one follows.
"""

from typing import NamedTuple

from goalie.keeper.belief.pose import ROUNDED_DISTANCE_VARIANCE
from goalie.physics.geometry import polar
from goalie.physics.params import ServerParams
from goalie.physics.percepts import Sight
from goalie.physics.vision import DISTANCE_STEP, on_log_scale


class Range(NamedTuple):
    distance: float
    variance: float


def gauge(params: ServerParams, sight: Sight, focus: float) -> Range:
    """`focus` is the focus point's distance, straight ahead of the face."""
    reported = sight.distance
    step = params.quantize_step
    from_focus = abs(polar(reported, sight.direction) - focus) if focus > 0.0 else reported
    if step * (reported - from_focus) > 3.0 * DISTANCE_STEP:  # so the nearest rounded figure is the right one
        exact = 2.0 * reported - on_log_scale(reported, step)
        return Range(exact, (step * from_focus) ** 2 / 12.0 + 4.0 * ROUNDED_DISTANCE_VARIANCE)
    return Range(reported, (step * (reported + from_focus) / 2.0) ** 2 / 12.0 + ROUNDED_DISTANCE_VARIANCE)
