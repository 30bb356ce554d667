"""From leaves back to pixels: apply their transforms until the tile settles, then soften the seams."""

import numpy as np

from goalie.policy.table import Ints
from goalie.studies.fractal.blocks import (
    SCALE_STEP,
    SIZES,
    Leaves,
    Pixels,
    as_blocks,
    detail,
    domains,
    orientations,
    shades,
    shrink,
)

ITERATIONS = 7
SEAM_LIMIT = 0.2  # of the step; a greater jump is taken for a real edge


def grow(leaves: Leaves, shape: tuple[int, int], step: float) -> Pixels:
    tile = np.zeros(shape, np.float32)
    groups = []
    for level, size in enumerate(SIZES):
        for way in range(2):
            group = leaves[(leaves["level"] == level) & (leaves["way"] == way)]
            shading = (group["shading"] * step).astype(np.float32) @ shades(size, way)
            as_blocks(tile, size)[group["row"], group["column"]] = shading.reshape(-1, size, size)
            if (used := group["scale"] != 0).any():
                groups.append((level, way, group[used], shading[used]))
    for _ in range(ITERATIONS):
        shrunken = shrink(tile.clip(0, 255))
        for level, way, group, shading in groups:
            size = SIZES[level]
            details = detail(domains(shrunken, level)[*group["domain"].T], way)
            turned = np.take_along_axis(details, orientations(size)[group["orientation"]], axis=1)
            blocks = shading + (group["scale"] * SCALE_STEP).astype(np.float32)[:, None] * turned
            as_blocks(tile, size)[group["row"], group["column"]] = blocks.reshape(-1, size, size)
    return tile


def levels_of(leaves: Leaves, shape: tuple[int, int]) -> Ints:
    """The level of the leaf that covers each block of the smallest size."""
    levels = np.zeros(np.array(shape) // SIZES[-1], np.int64)
    for level, size in enumerate(SIZES):
        group = leaves[leaves["level"] == level]
        span = size // SIZES[-1]
        as_blocks(levels, span)[group["row"], group["column"]] = level
    return levels


def soften_seams(plane: Pixels, levels: Ints, step: float) -> None:
    """Where two leaves meet, spread the part of the jump that their own slopes do not explain."""
    unit = SIZES[-1]
    for pixels, leaf_levels in ((plane, levels), (plane.T, levels.T)):
        sizes = np.array(SIZES, np.int16)[leaf_levels[:, 1:]].repeat(unit, axis=0)
        is_seam = np.arange(unit, pixels.shape[1], unit) % sizes == 0
        far_left, left, right, far_right = (pixels[:, unit + at :: unit][:, : sizes.shape[1]] for at in (-2, -1, 0, 1))
        jump = (3 * (right - left) - (far_right - far_left)) / 2
        shift = is_seam * np.clip(0.36 * jump, -SEAM_LIMIT * step, SEAM_LIMIT * step)
        far_left += 0.3 * shift
        left += shift
        right -= shift
        far_right -= 0.3 * shift
