"""The pitch: its measures, sides and landmarks."""

import math

from goalie.physics.params import ServerParams

HALF_LENGTH = 52.5
HALF_WIDTH = 34.0
MARGIN = 5.0
PENALTY_AREA_X = 36.0
PENALTY_AREA_HALF_WIDTH = 20.16
GOAL_AREA_X = 47.0
GOAL_AREA_HALF_WIDTH = 9.16
GOAL_DEPTH = 2.44
POST_RADIUS = 0.06
CLEAR_DISTANCE = 9.15

# A side is the sign of the x that its team attacks, so `point * side` is the point as that team sees it.
LEFT = 1
RIGHT = -1
NEITHER = 0
SIDE_LETTERS = {LEFT: "l", RIGHT: "r"}
SIDES = {"l": LEFT, "r": RIGHT}

OWN_GOAL = complex(-HALF_LENGTH, 0.0)
BENCH = complex(-3.0, -HALF_WIDTH - 3.0)  # where the left team's number 1 waits

# Each line's name, its outward normal, and its distance from the centre spot.
LINE_NAMES = ("l l", "l r", "l t", "l b")
LINE_NORMALS = (180.0, 0.0, -90.0, 90.0)
LINE_OFFSETS = (HALF_LENGTH, HALF_LENGTH, HALF_WIDTH, HALF_WIDTH)


def _landmarks() -> dict[str, complex]:
    across = {"t": -1j, "b": 1j}
    ends = {"r": 1.0, "l": -1.0}
    marks = {"f c": 0j} | {f"f c {edge}": HALF_WIDTH * y for edge, y in across.items()}
    for end, x in ends.items():
        marks |= {f"f {end} {edge}": HALF_LENGTH * x + HALF_WIDTH * y for edge, y in across.items()}
    for end, x in ends.items():
        goal = complex(HALF_LENGTH * x)
        marks |= {f"f g {end} b": goal + 7.01j, f"g {end}": goal, f"f g {end} t": goal - 7.01j}
    for end, x in ends.items():
        for edge, y in (("b", 1j), ("c", 0j), ("t", -1j)):
            marks[f"f p {end} {edge}"] = PENALTY_AREA_X * x + PENALTY_AREA_HALF_WIDTH * y
    for edge, y in across.items():
        middle = marks[f"f {edge} 0"] = (HALF_WIDTH + MARGIN) * y
        marks |= {f"f {edge} {end} {k}": middle + k * x for end, x in ends.items() for k in range(10, 60, 10)}
    for end, x in ends.items():
        middle = marks[f"f {end} 0"] = complex((HALF_LENGTH + MARGIN) * x)
        marks |= {f"f {end} {edge} {k}": middle + k * y for edge, y in across.items() for k in (10, 20, 30)}
    return marks


LANDMARKS = _landmarks()  # in the order of a `see` message


def in_penalty_area(params: ServerParams, ball: complex, side: int) -> bool:
    """Whether any part of the ball is in the area that `side` defends."""
    return (
        PENALTY_AREA_X - params.ball_size <= -side * ball.real <= HALF_LENGTH + params.ball_size
        and abs(ball.imag) <= PENALTY_AREA_HALF_WIDTH + params.ball_size
    )


def bench_place(side: int, number: int) -> complex:
    return complex(BENCH.real * number * side, BENCH.imag)


def nearest_post(params: ServerParams, point: complex) -> complex:
    return complex(
        math.copysign(HALF_LENGTH - POST_RADIUS, point.real),
        math.copysign(params.goal_width / 2.0 + POST_RADIUS, point.imag),
    )


def defending_side(point: complex) -> int:
    """Whose half the point is in."""
    return LEFT if point.real < 0.0 else RIGHT


def crossing_y(point: complex, heading: complex, x: float) -> float:
    """Where the straight line through `point` meets the line at `x`. The heading must have an x part."""
    return point.imag + heading.imag * (x - point.real) / heading.real
