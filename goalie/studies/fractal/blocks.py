"""What the encoder and the decoder agree on: blocks, their orientations, and the two transforms.

A leaf is s·D + o, or with the Bath transform s·D + o + a·x + b·y. D is taken without its own mean, or plane, so
that each parameter can be fitted and rounded alone.
"""

import functools
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from goalie.policy.table import Ints

Pixels = NDArray[np.float32]
Leaves = NDArray[Any]
Mask = NDArray[np.bool_]

SIZES = (32, 16, 8, 4)
DOMAIN_STEPS = (4, 2, 1, 1)  # between the domains of each size, in pixels of the shrunken tile
TILE = 256  # a leaf's domain lies in its own tile, so time grows only as the picture does
AFFINE, BATH = range(2)
SCALE_STEP = 0.125
MOST_SCALE_STEPS = 11
STEP_PER_RMS = 2.6  # from the header's RMS error to the step of the shading

LEAF = np.dtype(
    [(name, np.int64) for name in ("level", "row", "column", "way", "scale", "orientation")]
    + [("domain", np.int64, 2), ("shading", np.int64, 3)]  # its row and column; o, b and a
)


def padded(length: int) -> int:
    """Of a tile's side: whole blocks, and room for the largest domain."""
    return max(2 * SIZES[0], length + -length % SIZES[0])


def as_blocks(tile: Pixels, size: int) -> Pixels:
    """A view: (rows, columns, size, size)."""
    return tile.reshape(len(tile) // size, size, -1, size).swapaxes(1, 2)


def quadrants(blocks: Mask) -> Mask:
    return blocks.repeat(2, axis=-1).repeat(2, axis=-2)


def shrink(tile: Pixels) -> Pixels:
    return (tile[::2, ::2] + tile[::2, 1::2] + tile[1::2, ::2] + tile[1::2, 1::2]) / np.float32(4)


def domains(shrunken: Pixels, level: int) -> Pixels:
    """A view: (rows, columns, size, size)."""
    return sliding_window_view(shrunken, (SIZES[level],) * 2)[:: DOMAIN_STEPS[level], :: DOMAIN_STEPS[level]]


@functools.cache
def orientations(size: int) -> Ints:
    """The eight ways to turn and mirror a flattened block, as orders of its pixels."""
    order = np.arange(size * size).reshape(size, size)
    return np.array([np.rot90(side, turns).ravel() for side in (order, order.T) for turns in range(4)])


@functools.cache
def shades(size: int, way: int) -> Pixels:
    """The orthonormal constant, y and x, as rows. The affine transform has only the first."""
    y, x = np.indices((size, size)).reshape(2, -1) - (size - 1) / 2
    rows = np.array([np.ones(size * size), y, x])
    return (rows / np.linalg.norm(rows, axis=1, keepdims=True) * [[1], [way], [way]]).astype(np.float32)


def detail(blocks: Pixels, way: int) -> Pixels:
    """What the shading leaves of each (size, size) block, flattened."""
    flat = blocks.reshape(-1, blocks.shape[-1] ** 2)
    basis = shades(blocks.shape[-1], way)
    return flat - flat @ basis.T @ basis
