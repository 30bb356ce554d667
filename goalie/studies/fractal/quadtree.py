"""Two ways to cut a tile into leaves: by the learned Q function, or by trying each block and splitting if it fails."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from goalie.learning.quad_q import RMS, choose_way, learn_quad_q, merge_quadrants
from goalie.policy.table import Floats
from goalie.studies.fractal.blocks import AFFINE, BATH, SIZES, Leaves, Pixels
from goalie.studies.fractal.pool import Pool

SAMPLE = 20  # blocks of each size that are coded for the sake of learning
STEP_PER_RMS = 2.6

Mask = NDArray[np.bool_]
Partition = Callable[[Pixels, float], Leaves]


def tolerances(rms: float) -> list[float]:
    """A larger block is held to less, since its error covers more pixels and splitting it costs no more bits."""
    return [rms * 8 / size for size in SIZES]


def quadrants(blocks: Mask) -> Mask:
    return blocks.repeat(2, axis=-1).repeat(2, axis=-2)


def by_quad_q(tile: Pixels, step: float) -> Leaves:
    """The tree comes from variances alone, so a block that will be split is never searched."""
    pool, limits = Pool(tile, step), tolerances(step / STEP_PER_RMS)
    variances = [pool.variances(level) for level in range(len(SIZES))]
    q = learn_quad_q(variances, lambda *blocks: pool.code(*blocks)[1], limits, SAMPLE)
    ways = choose_way(q.expected(0, variances[0]), q.splits(0, variances[0]), step / STEP_PER_RMS)
    is_open, leaves = np.array([ways == AFFINE, ways == BATH]), []
    for level, attributes in enumerate(variances):
        splits = q.splits(level, attributes)
        leaves += [pool.code(level, way, *np.nonzero(mask))[0] for way, mask in enumerate(is_open & ~splits)]
        is_open = quadrants(is_open & splits)
    return np.concatenate(leaves)


def by_trying(tile: Pixels, step: float) -> Leaves:
    """The same rules, on real costs. A block that the affine transform codes whole needs no try with the other."""
    pool, limits = Pool(tile, step), tolerances(step / STEP_PER_RMS)

    def descend(level: int, way: int, is_open: Mask) -> tuple[Leaves, Floats, Mask]:
        tried, costs = np.zeros(is_open.shape, bool), np.zeros((2, *is_open.shape))
        leaves, costs[:, is_open] = pool.code(level, way, *np.nonzero(is_open))
        if level == len(SIZES) - 1:
            return leaves, costs, tried
        splits = costs[RMS] > limits[level]
        smaller, their_costs, _ = descend(level + 1, way, quadrants(splits))
        return (
            np.concatenate([leaves[~splits[is_open]], smaller]),
            np.where(splits, merge_quadrants(their_costs), costs),
            splits,
        )

    affine = descend(0, AFFINE, np.ones(np.array(tile.shape) // SIZES[0], bool))
    bath = descend(0, BATH, affine[2])
    costs, splits = np.stack([affine[1], bath[1]], axis=1), np.array([affine[2], bath[2]])
    ways, leaves = choose_way(costs, splits, step / STEP_PER_RMS), np.concatenate([affine[0], bath[0]])
    return leaves[ways[leaves["row"] >> leaves["level"], leaves["column"] >> leaves["level"]] == leaves["way"]]
