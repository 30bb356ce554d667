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
    sides, spare = np.empty(count), np.empty(count)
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
    features, count = len(columns), end - start
    sides, spare = sides[:count], spare[:count]
    # Offsets from the first state make equal states cancel exactly.
    origin, totals, spreads = columns[:, start].copy(), np.empty(features), np.empty(features)
    for axis in range(features):
        row, total, squares = columns[axis, start:end], 0.0, 0.0
        for at in range(count):
            total += row[at] - origin[axis]
            squares += (row[at] - origin[axis]) ** 2
        totals[axis], spreads[axis] = total, squares - total * total / count
    normal, widest = np.zeros(features), spreads.argmax()
    normal[widest], threshold = 1.0, totals[widest] / count

    for _ in range(REFINEMENTS + 1):
        sides[:] = 0.0
        for axis in range(features):
            row, zero, slope = columns[axis, start:end], origin[axis], normal[axis]
            for at in range(count):
                sides[at] += slope * (row[at] - zero)
        beyond = 0.0
        for at in range(count):
            sides[at] = 1.0 if sides[at] > threshold else 0.0
            beyond += sides[at]
        if not 0.0 < beyond < count:
            return 0.0, start
        threshold = gap = 0.0
        for axis in range(features):
            row, zero, total = columns[axis, start:end], origin[axis], 0.0
            for at in range(count):
                total += sides[at] * (row[at] - zero)
            far, near = total / beyond, (totals[axis] - total) / (count - beyond)
            normal[axis] = far - near
            threshold, gap = threshold + (far - near) * (far + near) / 2.0, gap + (far - near) ** 2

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
        near, far = near + np.uint64(1) - is_far, far + is_far
    tail = row[near:]
    for at in range(len(tail)):
        tail[at] = spare[at]
