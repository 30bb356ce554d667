"""Ways to cut a tile into leaves: by the learned Q function, or by trying each block and splitting if it fails."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from goalie.learning.quad_q import RMS, choose_way, learn_quad_q, merge_quadrants
from goalie.policy.table import Floats
from goalie.studies.fractal.blocks import AFFINE, BATH, SIZES, STEP_PER_RMS, Leaves, Mask, Pixels, quadrants
from goalie.studies.fractal.pool import Pool

SAMPLE = 20  # blocks of each size that are coded for the sake of learning
MISJUDGED = 2.0  # a leaf with this many times the acceptable error is split after all, as drawings need

Partition = Callable[[Pixels, float], Leaves]


def tolerances(rms: float) -> list[float]:
    """A larger block is held to less, since its error covers more pixels and splitting it costs no more bits."""
    return [rms * 8 / size for size in SIZES]


def by_quad_q(tile: Pixels, step: float) -> Leaves:
    """The tree comes from variances alone, so a block that is to be split is not searched."""
    pool = Pool(tile, step)
    limits = tolerances(step / STEP_PER_RMS)
    variances = [pool.variances(level) for level in range(len(SIZES))]
    q = learn_quad_q(variances, lambda *blocks: pool.code(*blocks)[1], limits, SAMPLE)
    ways = choose_way(q.expected(0, variances[0]), q.splits(0, variances[0]), step / STEP_PER_RMS)
    is_open = np.array([ways == AFFINE, ways == BATH])
    leaves = []
    for level, attributes in enumerate(variances):
        splits = q.splits(level, attributes)
        for way, mask in enumerate(is_open & ~splits):
            coded, costs = pool.code(level, way, *np.nonzero(mask))
            is_misjudged = (costs[RMS] > MISJUDGED * limits[level]) & (level < len(SIZES) - 1)
            splits[way, mask] = is_misjudged
            leaves.append(coded[~is_misjudged])
        is_open = quadrants(is_open & splits)
    return np.concatenate(leaves)


def by_trying(tile: Pixels, step: float) -> Leaves:
    """The same rules, on real costs. To choose a transform it builds both trees, unless the affine needs no split."""
    pool = Pool(tile, step)
    rms = step / STEP_PER_RMS
    affine = _try_then_split(pool, rms, 0, AFFINE, np.ones(np.array(tile.shape) // SIZES[0], bool))
    bath = _try_then_split(pool, rms, 0, BATH, affine.splits)
    ways = choose_way(np.stack([affine.costs, bath.costs], axis=1), np.array([affine.splits, bath.splits]), rms)
    leaves = np.concatenate([affine.leaves, bath.leaves])
    return leaves[ways[leaves["row"] >> leaves["level"], leaves["column"] >> leaves["level"]] == leaves["way"]]


def by_trying_bath(tile: Pixels, step: float) -> Leaves:
    """One tree, with no choice of transform."""
    every_block = np.ones(np.array(tile.shape) // SIZES[0], bool)
    return _try_then_split(Pool(tile, step), step / STEP_PER_RMS, 0, BATH, every_block).leaves


class _Tree(NamedTuple):
    leaves: Leaves
    costs: Floats  # of each block of its first level
    splits: Mask


def _try_then_split(pool: Pool, rms: float, level: int, way: int, is_open: Mask) -> _Tree:
    costs = np.zeros((2, *is_open.shape))
    leaves, costs[:, is_open] = pool.code(level, way, *np.nonzero(is_open))
    if level == len(SIZES) - 1:
        return _Tree(leaves, costs, np.zeros_like(is_open))
    splits = costs[RMS] > tolerances(rms)[level]
    below = _try_then_split(pool, rms, level + 1, way, quadrants(splits))
    leaves = np.concatenate([leaves[~splits[is_open]], below.leaves])
    return _Tree(leaves, np.where(splits, merge_quadrants(below.costs), costs), splits)
