"""The other players, as far as the goalie has seen them lately."""

from typing import NamedTuple

from goalie.keeper.belief import NEVER
from goalie.physics.geometry import bearing, unit, wrap

MEMORY_CYCLES = 20
HALF_VIEW = 29.0
RIVAL_RANGE, RIVAL_HORIZON, RIVAL_REACH, RIVAL_SPEED = 20.0, 12, 1.1, 0.85
SHORTEST_PASS, LONGEST_PASS = 12.0, 32.0
OPPONENT_PACE = 0.3  # how far an opponent gets across the lane for each metre that a pass travels
SAFE_LANE = 2.0


class Other(NamedTuple):
    pos: complex
    is_mate: bool
    mark: str | None
    cycle: int


class Others:
    def __init__(self) -> None:
        self.players: list[Other] = []

    def look(self, seen: list[Other], cycle: int, eye: complex, face: float) -> None:
        """What is in view replaces what was remembered there."""
        recent = (other for other in self.players if cycle - other.cycle < MEMORY_CYCLES)
        self.players = seen + [other for other in recent if abs(wrap(bearing(other.pos - eye) - face)) > HALF_VIEW]

    def rival_cycles(self, ball: complex, vel: complex, decay: float, sight_error: float) -> int:
        """How soon an opponent could play the ball."""
        rivals = [other.pos for other in self.players if not other.is_mate and abs(other.pos - ball) < RIVAL_RANGE]
        for cycles in range(RIVAL_HORIZON if rivals else 0):
            if min(abs(pos - ball) for pos in rivals) < RIVAL_REACH + sight_error + RIVAL_SPEED * max(0, cycles - 1):
                return cycles
            ball, vel = ball + vel, vel * decay
        return NEVER

    def lane_width(self, start: complex, end: complex) -> float:
        """By how much the best-placed opponent would miss a pass."""
        way = unit(end - start).conjugate()
        places = ((other.pos - start) * way for other in self.players if not other.is_mate)
        margins = (abs(at.imag) - OPPONENT_PACE * at.real for at in places if 0 < at.real < abs(end - start) + 5)
        return min(margins, default=LONGEST_PASS)

    def free_mate(self, ball: complex) -> complex | None:
        """Where the team-mate stands who is safest to pass to, if any is safe."""
        mates = [other.pos for other in self.players if other.is_mate and other.pos.real > ball.real + 3]
        in_range = (pos for pos in mates if SHORTEST_PASS < abs(pos - ball) < LONGEST_PASS)
        best = max(in_range, key=lambda pos: self.lane_width(ball, pos), default=None)
        return best if best is not None and self.lane_width(ball, best) > SAFE_LANE else None


def last_kickers(seen: list[Other], ball_before: complex, eye: complex, has_ball_changed: bool) -> set[bool]:
    """For each side that has just played the ball, whether it is ours.

    A kicker's mark lasts one cycle and a tackler's ten, so a tackle is believed only if the ball changed course.
    """
    marks, reach = ("k", "t") if has_ball_changed else ("k",), 2.0 + 0.11 * abs(ball_before - eye)
    return {other.is_mate for other in seen if other.mark in marks and abs(other.pos - ball_before) < reach}
