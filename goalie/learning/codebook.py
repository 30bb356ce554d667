"""The generalized Lloyd algorithm with splitting (Fernández and Borrajo, section 3)."""

from concurrent.futures import Executor
from typing import Literal, NamedTuple

import numpy as np
from numba import njit
from numpy.typing import ArrayLike

from goalie.learning.nearest import assign, build_tree
from goalie.learning.threads import chunks, thread_pool
from goalie.policy.table import Floats, Ints

Scaling = Literal["raw", "range", "variance"]

MAX_ITERATIONS = 200  # for each size of codebook
SPLIT = 0.1  # ε, as a share of the way to the cell's furthest state
STATES_PER_TASK = 16384


class Codebook(NamedTuple):
    vectors: Floats  # (cells, features)
    weights: Floats  # (features,)
    distortion: float  # equation 7, on the states that it was designed for


def feature_weights(states: Floats, scaling: Scaling) -> Floats:
    """Weights for equation 5 that even out the features' ranges or variances. A constant feature gets 1."""
    if scaling == "raw":
        return np.ones(states.shape[1])
    spread = np.ptp(states, axis=0) ** 2 if scaling == "range" else states.var(axis=0)
    return 1.0 / np.where(np.ptp(states, axis=0) > 0.0, spread, 1.0)


def design_codebook(
    states: ArrayLike,
    cells: int,
    *,
    weights: ArrayLike | None = None,
    tolerance: float = 0.005,
    threads: int | None = None,
) -> Codebook:
    """Table 3: start from the centroid, and double the codebook until it has `cells` vectors.

    `states` is (count, features), `weights` is (features,) and `tolerance` is the θ of equation 10. With fewer
    distinct states than cells, the codebook is just those states. No step is random.
    """
    points = np.asarray(states, np.float64)
    scale = _checked_scale(points, cells, weights)
    scaled = np.ascontiguousarray(points * scale)
    labels, vectors = np.zeros(len(points), np.int64), scaled.mean(axis=0, keepdims=True)
    with thread_pool(threads) as pool:
        vectors, distortion = _lloyd(scaled, vectors, labels, 1, tolerance, pool)
        while len(vectors) < cells:
            size = len(vectors)
            vectors, distortion = _lloyd(scaled, vectors, labels, min(2 * size, cells), tolerance, pool)
            if len(vectors) <= size:
                break
    return Codebook(vectors / scale, scale**2, distortion)


def _checked_scale(states: Floats, cells: int, weights: ArrayLike | None) -> Floats:
    if states.ndim != 2 or states.size == 0:
        raise ValueError(f"states must have the shape (count, features), not {states.shape}")
    if not (is_finite := np.abs(states) < 1e150).all():
        row, column = np.argwhere(~is_finite)[0]
        raise ValueError(f"feature {column} of state {row} is {states[row, column]}; states must be finite")
    if cells < 1:
        raise ValueError(f"a codebook needs at least 1 cell, not {cells}")
    weights = np.ones(states.shape[1]) if weights is None else np.asarray(weights, np.float64)
    if weights.shape != states.shape[1:] or not (np.isfinite(weights) & (weights > 0)).all():
        raise ValueError(f"weights must be {states.shape[1]} positive numbers, not {weights}")
    return np.sqrt(weights)


def _lloyd(
    states: Floats, vectors: Floats, labels: Ints, cells: int, tolerance: float, pool: Executor
) -> tuple[Floats, float]:
    """Table 2. `labels` holds each state's cell, before and after. Cells beyond `vectors` start out empty."""
    distortion, errors = np.inf, np.empty(len(states))
    for _ in range(MAX_ITERATIONS):
        vectors, splits = _next_codebook(states, labels, cells)
        tree = build_tree(vectors)
        parts = [slice(part.start, part.stop) for part in chunks(range(len(states)), STATES_PER_TASK)]
        for task in [pool.submit(assign, tree, vectors, states[part], labels[part], errors[part]) for part in parts]:
            task.result()
        earlier, distortion = distortion, float(errors.mean())
        if splits == 0 and distortion >= (1.0 - tolerance) * earlier:  # equation 10
            break
    return vectors, distortion


@njit(cache=True, nogil=True)
def _next_codebook(states: Floats, labels: Ints, cells: int) -> tuple[Floats, int]:
    """Each cell's centroid. Empty cells are dropped, and made up for by splitting those of most distortion."""
    features = states.shape[1]
    sizes, centroids = np.zeros(cells, np.int64), np.zeros((cells, features))
    for row, cell in enumerate(labels):
        sizes[cell] += 1
        for axis in range(features):
            centroids[cell, axis] += states[row, axis]
    new_number, count = np.empty(cells, np.int64), 0
    for cell in range(cells):
        if sizes[cell] > 0:
            for axis in range(features):
                centroids[count, axis] = centroids[cell, axis] / sizes[cell]
            new_number[cell], count = count, count + 1
    if count == cells:
        return centroids, 0

    distortions, furthest, furthest_error = np.zeros(count), np.zeros(count, np.int64), np.zeros(count)
    first, is_mixed = np.full(count, -1), np.zeros(count, np.bool_)
    for row in range(len(states)):
        cell = labels[row] = new_number[labels[row]]
        if first[cell] < 0:
            first[cell] = row
        error = 0.0
        for axis in range(features):
            error += (states[row, axis] - centroids[cell, axis]) ** 2
            is_mixed[cell] |= states[row, axis] != states[first[cell], axis]
        distortions[cell] += error
        if error > furthest_error[cell]:
            furthest[cell], furthest_error[cell] = row, error
    filled = count
    for cell in np.argsort(-distortions):
        if filled < cells and is_mixed[cell]:
            for axis in range(features):
                nudge = SPLIT * (states[furthest[cell], axis] - centroids[cell, axis])
                centroids[filled, axis] = centroids[cell, axis] + nudge
                centroids[cell, axis] -= nudge
            filled += 1
    return centroids[:filled], filled - count
