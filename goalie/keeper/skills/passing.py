"""Where to send the ball from a restart."""

import math

from goalie.keeper.belief.others import Others
from goalie.physics.geometry import unit
from goalie.physics.params import ServerParams
from goalie.physics.pitch import LEFT, in_penalty_area

SHORTEST_PASS = 12.0
LONGEST_PASS = 32.0
OPPONENT_PACE = 0.3  # how far an opponent gets across the lane for each metre that a pass travels
SAFE_LANE = 2.0
CLEARANCES = tuple(complex(x, side * y) for x, y in ((-10, 28), (-5, 16)) for side in (-1, 1))
WIDE = 12.0


def free_mate(params: ServerParams, others: Others, ball: complex) -> complex | None:
    """Where the team-mate stands who is safest to pass to, if any is safe."""
    mates = (pos for pos in _places(others, is_mate=True) if pos.real > ball.real + 3 and _is_wide(pos, ball))
    outside = (pos for pos in mates if not in_penalty_area(params, pos, LEFT))  # or a goal kick is not in play
    in_range = (pos for pos in outside if SHORTEST_PASS < abs(pos - ball) < LONGEST_PASS)
    best = max(in_range, key=lambda pos: _lane_width(others, ball, pos), default=None)
    return best if best is not None and _lane_width(others, ball, best) > SAFE_LANE else None


def best_clearance(others: Others, ball: complex) -> complex:
    return max(
        (spot for spot in CLEARANCES if _is_wide(spot, ball)),
        key=lambda spot: min(5.0, _lane_width(others, ball, spot)) - 0.05 * abs(spot - ball),
    )


def _is_wide(target: complex, ball: complex) -> bool:
    """On the ball's own wing. A pass that is cut out in front of the goal finds the goalie out of position."""
    return target.imag * math.copysign(1.0, ball.imag) > WIDE


def _lane_width(others: Others, start: complex, end: complex) -> float:
    """By how much the best-placed opponent would miss a pass."""
    way = unit(end - start).conjugate()
    places = ((pos - start) * way for pos in _places(others, is_mate=False))
    margins = (abs(at.imag) - OPPONENT_PACE * at.real for at in places if 0 < at.real < abs(end - start) + 5)
    return min(margins, default=LONGEST_PASS)


def _places(others: Others, *, is_mate: bool) -> list[complex]:
    return [other.pos for other in others.players[: others.count] if other.is_mate == is_mate]
