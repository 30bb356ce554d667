"""The generalized Lloyd algorithm with splitting (Fernández and Borrajo, section 3)."""

from concurrent.futures import Executor
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from goalie.learning.nearest import Tree, assign, build_tree, search
from goalie.learning.partition import AXES_PER_PASS, centroids, repartition
from goalie.learning.splitting import split_into_cells
from goalie.learning.threads import spans, thread_pool
from goalie.policy.table import LARGEST, Floats, Ints

Scaling = Literal["raw", "range", "variance"]

MAX_ITERATIONS = 200
STATES_PER_BLOCK = 256  # which then stay in the processor's first cache
STATES_PER_TASK = 16384
FEW_CELLS = 100  # trying them all is then quicker than a tree


@dataclass(frozen=True, eq=False)
class Codebook:
    vectors: Floats  # (cells, features)
    weights: Floats  # (features,)
    distortion: float = np.nan  # equation 7, on the states that it was designed for

    @property
    def _scaled_vectors(self) -> Floats:
        return self.vectors * np.sqrt(self.weights)

    @cached_property
    def _tree(self) -> Tree:
        return build_tree(self._scaled_vectors)

    def cell(self, state: ArrayLike) -> int:
        """Equation 6, exactly: the number of the nearest vector."""
        point = np.asarray(state, float)
        if point.shape == self.weights.shape and (cell := search(self._tree, point * np.sqrt(self.weights))) >= 0:
            return cell
        raise ValueError(f"a state must be {len(self.weights)} finite numbers, not {state!r}")

    def cells(self, states: ArrayLike, *, threads: int | None = None) -> Ints:
        """The same for each row of `states`."""
        scaled = _scaled(states, self.weights)
        count = len(scaled)
        cells = np.zeros(count, np.int64)
        if len(self.vectors) <= FEW_CELLS:
            vectors = _as_columns(self._scaled_vectors)
            blocks = np.append(np.arange(0, count, STATES_PER_BLOCK), count)
            repartition(_as_columns(scaled), vectors, cells, np.empty(count), blocks)
            return cells
        parts = spans(count, STATES_PER_TASK)
        with thread_pool(threads) as pool:
            list(pool.map(lambda part: assign(self._tree, scaled[part], cells[part]), parts))
        return cells


def feature_weights(states: ArrayLike, scaling: Scaling) -> Floats:
    """Weights for equation 5 that even out the features' ranges or variances. A constant feature gets 1."""
    points = _scaled(states, None)
    if scaling not in ("raw", "range", "variance"):
        raise ValueError(f"scaling must be raw, range or variance, not {scaling!r}")
    if scaling == "raw":
        return np.ones(points.shape[1])
    spread = np.ptp(points, axis=0) ** 2 if scaling == "range" else points.var(axis=0)
    return 1.0 / np.where(np.ptp(points, axis=0) > 0.0, spread, 1.0)


def design_codebook(
    states: ArrayLike,
    cells: int,
    *,
    weights: ArrayLike | None = None,
    tolerance: float = 0.001,
    threads: int | None = None,
) -> Codebook:
    """Start from the centroid, split until there are `cells` vectors, and improve them by Lloyd's iteration.

    `states` is (count, features), `weights` is (features,) and `tolerance` is the θ of equation 10. With fewer
    distinct states than cells, the codebook is just those states. No step is random.
    """
    if cells < 1:
        raise ValueError(f"a codebook needs at least 1 cell, not {cells}")
    scaled = _scaled(states, weights)
    features = scaled.shape[1]
    columns = _as_columns(scaled)
    with thread_pool(threads) as pool:
        vectors, distortion = _lloyd(columns, split_into_cells(columns[:features], cells), tolerance, pool)
    weights = np.ones(features) if weights is None else np.array(weights, np.float64)
    return Codebook(np.ascontiguousarray(vectors[:features].T / np.sqrt(weights)), weights, distortion)


def _scaled(states: ArrayLike, weights: ArrayLike | None) -> Floats:
    """The states, in units that make equation 5 a plain squared distance."""
    points = np.asarray(states, np.float64)
    if points.ndim != 2 or points.size == 0:
        raise ValueError(f"states must have the shape (count, features), not {points.shape}")
    if weights is not None:
        weights = np.asarray(weights, np.float64)
        if weights.shape != points.shape[1:] or not (np.isfinite(weights) & (weights > 0)).all():
            raise ValueError(f"{points.shape[1]} features need as many positive weights, not {weights}")
        points = points * np.sqrt(weights)
    if not -LARGEST < points.min() <= points.max() < LARGEST:
        row, column = np.argwhere(~(np.abs(points) < LARGEST))[0]
        raise ValueError(
            f"feature {column} of state {row} is {points[row, column]}; it must be a number within ±{LARGEST}"
        )
    return points


def _as_columns(rows: Floats) -> Floats:
    count, features = rows.shape
    columns = np.zeros((features + -features % AXES_PER_PASS, count))
    columns[:features] = rows.T
    return columns


def _lloyd(columns: Floats, borders: Ints, tolerance: float, pool: Executor) -> tuple[Floats, float]:
    """Table 2. At first, each cell holds the states between two of the borders."""
    cells = len(borders) - 1
    count = columns.shape[1]
    labels = np.repeat(np.arange(cells), np.diff(borders))
    errors = np.empty(count)
    distortion = np.inf
    blocks = np.union1d(borders, np.arange(0, count, STATES_PER_BLOCK))
    tasks = [blocks[(part.start <= blocks) & (blocks <= part.stop)] for part in spans(count, STATES_PER_TASK)]
    following, sizes = centroids(columns, labels, cells)
    for _ in range(MAX_ITERATIONS):
        vectors = following
        earlier = distortion
        list(pool.map(partial(repartition, columns, vectors, labels, errors), tasks))
        distortion = float(errors.mean())
        following, sizes = centroids(columns, labels, cells)
        if empty := cells - np.count_nonzero(sizes):  # they start again at the states that are served worst
            following[:, sizes == 0] = columns[:, np.argpartition(errors, -empty)[-empty:]]
        elif earlier - distortion <= tolerance * distortion:  # equation 10
            break
    return vectors, distortion
