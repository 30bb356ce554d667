"""Quad-Q-learning (Claussen, Gutta and Wechsler, sections 6 and 7): when to split a block, and how to code it.

Level 0 holds the largest blocks. `variances[level]` is (ways, rows, columns): each block's attribute for each way of
coding it. The four children of a block lie at twice its row and column.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from goalie.policy.table import Floats, Ints

CODE, SPLIT = range(2)
RMS, BITS = range(2)

# From a level, a way, and the rows and columns of some blocks, to what coding them really costs: (2, blocks).
Measure = Callable[[int, int, Ints, Ints], Floats]


@dataclass
class QuadQ:
    """Q(level, x, action) = m·√x + b, for each of two costs."""

    tolerances: Sequence[float]  # the RMS error that is acceptable at each level
    lines: Floats  # (levels, actions, costs, ways, 2): m and b

    def costs(self, level: int, action: int, variances: Floats) -> Floats:
        """(costs, ways, rows, columns)"""
        m, b = np.moveaxis(self.lines[level, action], -1, 0)[..., None, None]
        return np.maximum(m * np.sqrt(variances) + b, 0.0)

    def splits(self, level: int, variances: Floats) -> NDArray[np.bool_]:
        """The policy, for each way and block."""
        return (self.costs(level, CODE, variances)[RMS] > self.tolerances[level]) & (level < len(self.lines) - 1)

    def expected(self, level: int, variances: Floats) -> Floats:
        """The costs of following the policy."""
        return np.where(self.splits(level, variances), *(self.costs(level, each, variances) for each in (SPLIT, CODE)))


def learn_quad_q(variances: Sequence[Floats], measure: Measure, tolerances: Sequence[float], sample: int) -> QuadQ:
    """Only `sample` blocks of each level are really coded, and fewer of the last, where no split hangs on them.

    Splitting is judged from the children's estimates.
    """
    levels = len(variances)
    ways = len(variances[0])
    q = QuadQ(tolerances, np.zeros((levels, 2, 2, ways, 2)))
    for level in reversed(range(levels)):
        is_last = level == levels - 1
        roots = np.sqrt(variances[level])
        tolerance = tolerances[level]
        if not is_last:
            children = merge_quadrants(q.expected(level + 1, variances[level + 1]))
        for way in range(ways):
            rows, columns = _sample(roots[way], tolerance, max(4, sample // 3) if is_last else sample)
            costs = measure(level, way, rows, columns)
            q.lines[level, CODE, :, way] = _regress(roots[way, rows, columns], costs, tolerance)
            if not is_last:
                q.lines[level, SPLIT, :, way] = _regress(roots[way].ravel(), children[:, way].reshape(2, -1), tolerance)
    return q


def merge_quadrants(costs: Floats) -> Floats:
    """The costs of each block, from those of its four children."""
    *ways, rows, columns = costs.shape[1:]
    rms, bits = costs.reshape(2, *ways, rows // 2, 2, columns // 2, 2)
    return np.stack([np.sqrt((rms**2).mean(axis=(-1, -3))), bits.sum(axis=(-1, -3))])


def choose_way(costs: Floats, splits: NDArray[np.bool_], tolerance: float) -> Ints:
    """For each of the largest blocks: the first way that needs no split; failing that, the least product of the costs
    among the ways that are accurate enough; failing that, the most accurate."""
    is_accurate = costs[RMS] <= tolerance
    cheapest = np.where(is_accurate, costs[RMS] * costs[BITS], np.inf).argmin(axis=0)
    after_splitting = np.where(is_accurate.any(axis=0), cheapest, costs[RMS].argmin(axis=0))
    return np.where(splits.all(axis=0), after_splitting, splits.argmin(axis=0))


def _sample(roots: Floats, tolerance: float, count: int) -> tuple[Ints, Ints]:
    """Most are blocks for which the choice is open. The rest reach up to the busiest, so that no line is stretched."""
    order = np.argsort(roots, axis=None)
    near = np.linspace(0.7, 3.0, count - count // 4)
    busiest = max(3.0, roots.max() / tolerance)
    targets = tolerance * np.append(near, np.geomspace(3.0, busiest, count // 4 + 1)[1:])
    wanted = np.searchsorted(roots.ravel()[order], targets)
    # Where few blocks lie in that range, their neighbours in rank make up the number.
    steps = np.arange(count)
    ranks = np.minimum(np.maximum.accumulate(wanted - steps), max(0, len(order) - count)) + steps
    rows, columns = np.unravel_index(order[ranks[ranks < len(order)]], roots.shape)
    return rows, columns


def _regress(roots: Floats, costs: Floats, tolerance: float) -> Floats:
    """Equations A and B, for each cost. A busy block's costs scatter more, so it weighs less."""
    weights = 1.0 / (roots + tolerance) ** 2
    weights /= weights.sum()
    centred = roots - weights @ roots
    slopes = costs @ (weights * centred) / max(float(weights @ centred**2), 1e-9)
    return np.stack([slopes, costs @ weights - slopes * (weights @ roots)], axis=1)
