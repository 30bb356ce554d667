"""The first codebook: each new cell comes from splitting the one whose halves lower the distortion most.

States are columns here, (features, count), so that every loop runs along a row and the compiler can vectorize it.
"""

import heapq

import numpy as np

from goalie.learning.kernels import kernel
from goalie.policy.table import Floats, Ints

REFINEMENTS = 2  # Lloyd iterations between the two halves of a cell


@kernel()
def split_into_cells(columns: Floats, cells: int) -> Ints:
    """Sort the states by cell, in place. Returns where each cell starts, and the last one ends."""
    count = columns.shape[1]
    sides = np.empty(count)
    spare = np.empty(count)
    borders = [0, count]
    gain, middle = _halve(columns, 0, count, sides, spare)
    offers = [(-gain, 0, middle, count)]
    while len(borders) <= cells and offers[0][0] < 0.0:
        _, start, middle, end = heapq.heappop(offers)
        borders.append(middle)
        for low, high in ((start, middle), (middle, end)):
            gain, cut = _halve(columns, low, high, sides, spare)
            heapq.heappush(offers, (-gain, low, cut, high))
    return np.sort(np.array(borders))


@kernel(fastmath=True)
def _halve(columns: Floats, start: int, end: int, sides: Floats, spare: Floats) -> tuple[float, int]:
    """Sort one cell into two halves. Returns the distortion that this saves, and where the second half starts."""
    features = len(columns)
    count = end - start
    sides = sides[:count]
    spare = spare[:count]
    # Offsets from the first state make equal states cancel exactly.
    origin = columns[:, start].copy()
    totals = np.empty(features)
    spreads = np.empty(features)
    for axis in range(features):
        row = columns[axis, start:end]
        total = 0.0
        squares = 0.0
        for at in range(count):
            total += row[at] - origin[axis]
            squares += (row[at] - origin[axis]) ** 2
        totals[axis] = total
        spreads[axis] = squares - total * total / count
    normal = np.zeros(features)
    widest = spreads.argmax()
    normal[widest] = 1.0
    threshold = totals[widest] / count

    for _ in range(REFINEMENTS + 1):
        sides[:] = 0.0
        for axis in range(features):
            row = columns[axis, start:end]
            zero = origin[axis]
            slope = normal[axis]
            for at in range(count):
                sides[at] += slope * (row[at] - zero)
        beyond = 0.0
        for at in range(count):
            sides[at] = 1.0 if sides[at] > threshold else 0.0
            beyond += sides[at]
        if not 0.0 < beyond < count:
            return 0.0, start
        threshold = 0.0
        gap = 0.0
        for axis in range(features):
            row = columns[axis, start:end]
            zero = origin[axis]
            total = 0.0
            for at in range(count):
                total += sides[at] * (row[at] - zero)
            far = total / beyond
            near = (totals[axis] - total) / (count - beyond)
            normal[axis] = far - near
            threshold += (far - near) * (far + near) / 2.0
            gap += (far - near) ** 2

    for axis in range(features):
        _sort_by_side(columns[axis, start:end], sides, spare)
    return gap * beyond * (count - beyond) / count, end - int(beyond)


@kernel()
def _sort_by_side(row: Floats, sides: Floats, spare: Floats) -> None:
    """Each value is written to both sides and kept on one, which is faster than a branch that cannot be predicted."""
    near = far = np.uint64(0)
    for at in range(len(row)):
        row[near] = spare[far] = row[at]
        is_far = np.uint64(sides[at] > 0.0)
        near += np.uint64(1) - is_far
        far += is_far
    tail = row[near:]
    for at in range(len(tail)):
        tail[at] = spare[at]
