"""Where the goalie stands and looks, from the flags and the line in one `see`."""

import math
from dataclasses import dataclass

from goalie.physics.geometry import bearing, dot, polar
from goalie.physics.pitch import LINE_NORMALS
from goalie.physics.vision import line_normal

FLAG_RANGE = 60.0  # further flags add more work than accuracy
ROUNDED_ANGLE_VARIANCE = math.radians(1.0) ** 2 / 12.0
ROUNDED_DISTANCE_VARIANCE = 0.1**2 / 12.0


@dataclass(slots=True)
class Survey:
    """Weighted sums over the landmarks seen so far: all that a least-squares fit needs."""

    weight: float = 0.0
    seen: complex = 0j  # places as seen, with the face along +x
    known: complex = 0j  # places on the pitch
    product: complex = 0j
    line_distance: float = -1.0
    line_face: float = 0.0


@dataclass(slots=True)
class Fix:
    has_face: bool = False
    face: float = 0.0
    pos: complex = 0j
    variance: float = math.inf  # of `pos`, on each axis; infinite without a flag


def clear(survey: Survey) -> None:
    survey.weight = 0.0
    survey.line_distance = -1.0
    survey.seen = survey.known = survey.product = 0.0j


def add_flag(survey: Survey, known: complex, distance: float, direction: float) -> None:
    if distance < FLAG_RANGE:
        weight = 1.0 / (ROUNDED_ANGLE_VARIANCE * distance * distance + ROUNDED_DISTANCE_VARIANCE)
        seen = polar(distance, direction)
        survey.weight += weight
        survey.seen += weight * seen
        survey.known += weight * known
        survey.product += weight * seen.conjugate() * known


def add_line(survey: Survey, line: int, side: int, distance: float, direction: float) -> None:
    """From off the pitch two lines are in view, and only the further one is seen from its inner side."""
    if distance > survey.line_distance:
        survey.line_distance = distance
        survey.line_face = LINE_NORMALS[line] + 90.0 * (1 - side) - line_normal(direction)


def solve(survey: Survey, fix: Fix) -> None:
    """Find the turn and shift that best lay what was seen onto the pitch."""
    evidence = 0.0j  # points along the face; its length is one over the face's variance
    if survey.weight > 0.0:
        evidence += survey.product - survey.seen.conjugate() * survey.known * (1.0 / survey.weight)
    if survey.line_distance >= 0.0:
        evidence += polar(1.0 / ROUNDED_ANGLE_VARIANCE, survey.line_face)
    certainty = abs(evidence)
    fix.has_face = certainty > 0.01 / ROUNDED_ANGLE_VARIANCE
    fix.face = bearing(evidence)
    fix.variance = math.inf
    if fix.has_face and survey.weight > 0.0:
        seen = survey.seen * (1.0 / survey.weight)
        known = survey.known * (1.0 / survey.weight)
        fix.pos = known - seen * evidence * (1.0 / certainty)
        fix.variance = 1.0 / survey.weight + dot(seen, seen) / certainty
