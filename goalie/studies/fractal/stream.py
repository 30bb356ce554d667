"""A tile's leaves as a stream of numbers. One function both writes and reads it."""

import numpy as np

from goalie.learning.kernels import kernel
from goalie.policy.table import Ints
from goalie.studies.fractal.blocks import BATH, DOMAIN_STEPS, LEAF, SIZES, Leaves, quadrants
from goalie.studies.fractal.entropy import Coder

_SIZES = np.array(SIZES)
_STEPS = np.array(DOMAIN_STEPS)
_LAST = len(SIZES) - 1


def transcribe(coder: Coder, shape: tuple[int, int], given: Leaves | None = None) -> Leaves:
    """Write the given leaves of a tile of this shape, or read them. Returns them from the top left."""
    leaves = _tree(coder, shape, np.zeros(0, LEAF) if given is None else given)
    if given is not None:
        leaves = _in_order(given)
    level = leaves["level"]
    size = _SIZES[level]
    corners = _corners(leaves)
    means = leaves["shading"][:, 0].copy()
    if not coder.is_reading:
        _predict_means(corners, size, means, shape, False)
    means = coder.code("mean", means, level, is_signed=True)
    _predict_means(corners, size, means, shape, True)
    leaves["shading"][:, 0] = means

    is_bath = leaves["way"] == BATH
    slopes = coder.code("slope", leaves["shading"][is_bath, 1:], level[is_bath, None], is_signed=True)
    leaves["shading"][is_bath, 1:] = slopes
    leaves["scale"] = coder.code("scale", leaves["scale"], 2 * level + is_bath, is_signed=True)
    used = leaves["scale"] != 0
    leaves["orientation"][used] = coder.code("orientation", leaves["orientation"][used]) % 8
    # An edge often resembles itself, so a domain is given by its offset from the one around its leaf.
    size = size[used, None]
    step = _STEPS[level[used], None]
    around = (corners[used] - size // 2) // 2 // step
    room = (np.array(shape) // 2 - size) // step + 1
    offsets = (leaves["domain"][used] - around + room // 2) % room - room // 2
    leaves["domain"][used] = (coder.code("domain", offsets, step, is_signed=True) + around) % room
    return leaves


def _tree(coder: Coder, shape: tuple[int, int], given: Leaves) -> Leaves:
    """Each of the largest blocks has its transform, and each block above the smallest whether it is split."""
    ways = np.zeros(np.array(shape) // SIZES[0], np.int64)
    ways[given["row"] >> given["level"], given["column"] >> given["level"]] = given["way"]
    ways = coder.code("way", ways) % 2
    is_open = np.ones(ways.shape, bool)
    found = []
    for level in range(len(SIZES)):
        is_leaf = np.full(is_open.shape, level == _LAST)
        here = given[given["level"] == level]
        if level < _LAST:
            is_leaf[here["row"], here["column"]] = True
            is_leaf[is_open] = coder.code("leaf", is_leaf[is_open], level)
        leaves = np.zeros(np.count_nonzero(is_open & is_leaf), LEAF)
        leaves["row"], leaves["column"] = np.nonzero(is_open & is_leaf)
        leaves["level"] = level
        leaves["way"] = ways[leaves["row"] >> level, leaves["column"] >> level]
        found.append(leaves)
        is_open = quadrants(is_open & ~is_leaf)
    return _in_order(np.concatenate(found))


def _corners(leaves: Leaves) -> Ints:
    return np.stack([leaves["row"], leaves["column"]], axis=1) * _SIZES[leaves["level"], None]


def _in_order(leaves: Leaves) -> Leaves:
    return leaves[np.lexsort(_corners(leaves).T[::-1])]


@kernel()
def _predict_means(corners: Ints, sizes: Ints, values: Ints, shape: tuple[int, int], are_residuals: bool) -> None:
    """Turn each mean into its difference from the leaves above it and to its left, or back. All is in whole numbers."""
    unit = _SIZES[-1]
    largest = _SIZES[0]
    known = np.zeros((shape[0] // unit, shape[1] // unit), np.int64)
    for leaf, size in enumerate(sizes):
        y, x = corners[leaf, 0] // unit, corners[leaf, 1] // unit
        span = size // unit
        above = known[y - 1, x : x + span].sum() // span if y else known[y, x - 1]
        left = known[y, x - 1] if x else above
        guess = ((above + left) * size + largest) // (2 * largest)
        mean = values[leaf] + guess if are_residuals else values[leaf]
        values[leaf] = mean if are_residuals else mean - guess
        known[y : y + span, x : x + span] = mean * (largest // size)
