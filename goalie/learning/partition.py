"""Giving many states their exact nearest code vectors, a block of neighbouring states at a time.

The triangle inequality rules out most vectors for a whole block. States and vectors are columns, as in `splitting`.
"""

import numpy as np

from goalie.learning.kernels import kernel
from goalie.policy.table import Floats, Ints

AXES_PER_PASS = 4  # the number of features must be padded to a multiple of this


@kernel()
def centroids(columns: Floats, labels: Ints, cells: int) -> tuple[Floats, Ints]:
    """Equation 9, and each cell's number of states."""
    sums = np.zeros((len(columns), cells))
    sizes = np.zeros(cells, np.int64)
    for at in range(len(labels)):
        cell = np.uint64(labels[at])
        sizes[cell] += 1
        for axis in range(len(columns)):
            sums[axis, cell] += columns[axis, at]
    return sums / np.maximum(sizes, 1), sizes


@kernel()
def repartition(columns: Floats, vectors: Floats, labels: Ints, errors: Floats, borders: Ints) -> None:
    """Update the cell and the squared error of each state between the first and the last of these borders."""
    cells = vectors.shape[1]
    longest = np.diff(borders).max()
    gaps = np.empty(cells)
    distances = np.empty(longest)
    for block in range(len(borders) - 1):
        start, end = borders[block], borders[block + 1]
        hub = labels[start]
        own = labels[start:end]
        best = errors[start:end]
        # No state is further from its nearest vector than from the hub, so that vector is within twice this of it.
        _measure(columns, start, vectors, hub, best)
        reach = 4.0 * best.max() * (1.0 + 1e-9)
        own[:] = hub
        _measure(vectors, 0, vectors, hub, gaps)
        for cell in range(cells):
            if gaps[cell] <= reach and cell != hub:
                _measure(columns, start, vectors, cell, distances[: end - start])
                for at in range(end - start):
                    is_nearer = distances[at] < best[at]
                    own[at] = cell if is_nearer else own[at]
                    best[at] = min(best[at], distances[at])


@kernel(inline="always", _nrt=False)
def _measure(columns: Floats, start: int, vectors: Floats, cell: int, distances: Floats) -> None:
    """The squared distances from one vector to the columns from `start` on."""
    for axis in range(0, len(columns), AXES_PER_PASS):
        a, b, c, d = (
            columns[axis, start:],
            columns[axis + 1, start:],
            columns[axis + 2, start:],
            columns[axis + 3, start:],
        )
        p, q, r, s = vectors[axis, cell], vectors[axis + 1, cell], vectors[axis + 2, cell], vectors[axis + 3, cell]
        for at in range(len(distances)):
            squares = (a[at] - p) ** 2 + (b[at] - q) ** 2 + (c[at] - r) ** 2 + (d[at] - s) ** 2
            distances[at] = squares + distances[at] if axis else squares
