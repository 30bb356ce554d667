"""Coding blocks: each is matched against a lean pool of the tile's own domains, within its class."""

import functools
from typing import NamedTuple

import numpy as np

from goalie.learning.kernels import kernel
from goalie.policy.table import Floats, Ints
from goalie.studies.fractal.blocks import (
    BATH,
    DOMAIN_STEPS,
    LEAF,
    MOST_SCALE_STEPS,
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

LEAN_SHARE = 0.4  # of the domains, those of most variance
SMOOTHING = 0.02  # the decoder's domains will lack the finest grain, so the encoder's lose it too
WORTH_OF_A_BIT = 0.13  # in squared error, for a step of 1
MISSED_SLOPE = 0.1
CLASSES = 3
BLOCKS_AT_ONCE = 32  # so that their scores stay in the processor's cache


class _Domains(NamedTuple):
    places: Ints
    shapes: Pixels  # flattened
    norms: Pixels  # (ways, domains): of their details


class Pool:
    """`step` is what the shading is rounded to."""

    def __init__(self, tile: Pixels, step: float) -> None:
        self._tile = tile
        self._step = step
        self._shrunken = _smooth(shrink(tile - tile.mean()))
        self._sums = _running_sums(self._shrunken.astype(float))
        self._pools: dict[int, list[_Domains]] = {}

    def variances(self, level: int) -> Floats:
        """(ways, rows, columns), about each block's plane. The affine transform misses some of the slope too."""
        blocks = as_blocks(self._tile, SIZES[level])
        affine, bath = ((detail(blocks, way) ** 2).mean(axis=1).reshape(blocks.shape[:2]) for way in range(2))
        return np.array([bath + MISSED_SLOPE * np.maximum(affine - bath, 0), bath], float)

    def code(self, level: int, way: int, rows: Ints, columns: Ints) -> tuple[Leaves, Floats]:
        """These blocks as leaves, and their costs: the RMS error, and an estimate of the bits."""
        size = SIZES[level]
        leaves = np.zeros(len(rows), LEAF)
        blocks = as_blocks(self._tile, size)[rows, columns]
        shading = blocks.reshape(-1, size * size) @ shades(size, way).T / self._step
        details = detail(blocks, way)
        leaves["level"] = level
        leaves["way"] = way
        leaves["row"] = rows
        leaves["column"] = columns
        leaves["shading"] = np.trunc(shading + np.copysign([0.5, 0.35, 0.35], shading))  # a slope of 0 is cheap
        errors = (details.astype(float) ** 2).sum(axis=1)
        domain_bits = np.log2(8 * 16 * np.prod(domains(self._shrunken, level).shape[:2]))
        least_gain = WORTH_OF_A_BIT * self._step**2 * domain_bits
        # A shade block has too little detail to pay for a domain, and is not searched.
        kinds = np.where(errors > 1.2 * least_gain, _classify(blocks), -1)
        for kind in range(CLASSES):
            members = np.flatnonzero(kinds == kind)
            for first in range(0, len(members), BLOCKS_AT_ONCE):
                part = members[first : first + BLOCKS_AT_ONCE]
                places, turns, scales, gains = self._match(level, way, kind, details[part])
                pays = gains > least_gain
                part = part[pays]
                leaves["domain"][part] = places[pays]
                leaves["orientation"][part] = turns[pays]
                leaves["scale"][part] = scales[pays]
                errors[part] -= gains[pays]
        errors += (((shading - leaves["shading"]) * self._step) ** 2).sum(axis=1)
        slope_bits = way * (1.5 + np.log2(1 + np.abs(leaves["shading"][:, 1:]))).sum(axis=1)
        bits = 5.0 + slope_bits + domain_bits * (leaves["scale"] != 0)
        return leaves, np.array([np.sqrt(np.maximum(errors, 0.0)) / size, bits])

    def _match(self, level: int, way: int, kind: int, details: Pixels) -> tuple[Ints, Ints, Ints, Floats]:
        """Each block's best domain, orientation and scale, and the squared error that they take away."""
        if level not in self._pools:
            self._pools[level] = _lean_pool(self._shrunken, self._sums, level)
        places, shapes, norms = self._pools[level][kind]
        norms = norms[way]
        # Turning the few blocks back is the same as turning the many domains.
        turned = details[:, _turned_back(SIZES[level])].reshape(-1, details.shape[1])
        # The details have no shading, so the domains' own shading drops out of the products.
        turns, picks, score = _best_matches((turned @ shapes.T).reshape(len(details), 8, -1), norms)
        scales = np.clip(np.round(score / norms[picks] / SCALE_STEP), -MOST_SCALE_STEPS, MOST_SCALE_STEPS)
        strength = scales * SCALE_STEP * norms[picks]
        return places[picks], turns, scales.astype(np.int64), strength * (2.0 * score - strength)


def _lean_pool(shrunken: Pixels, sums: list[Floats], level: int) -> list[_Domains]:
    """The domains of most variance, class by class."""
    size = SIZES[level]
    step = DOMAIN_STEPS[level]
    totals, squares = (_window_sums(each, size, step) for each in sums[:2])
    variances = squares - totals**2 / size**2
    rank = int((1.0 - LEAN_SHARE) * variances.size)
    is_lean = variances >= np.partition(variances, rank, axis=None)[rank]
    lean = np.argwhere(is_lean)
    kinds = _class_of(*(_window_sums(each, size - 1, step)[is_lean] for each in sums[2:]))
    classes = []
    for kind in range(CLASSES):
        places = lean[kinds == kind] if kind in kinds else lean[:1]
        shapes = domains(shrunken, level)[*places.T].reshape(len(places), -1)
        affine = variances[*places.T]
        bath = affine - ((shapes @ shades(size, BATH)[1:].T) ** 2).sum(axis=1)
        classes.append(_Domains(places, shapes, np.sqrt(np.maximum([affine, bath], 1.0)).astype(np.float32)))
    return classes


@kernel()
def _best_matches(products: Pixels, norms: Pixels) -> tuple[Ints, Ints, Floats]:
    """For each block, the orientation and domain that take away most error, and how much of the block lies along it."""
    turns, picks = np.zeros((2, len(products)), np.int64)
    scores = np.zeros(len(products))
    weights = np.float32(1) / norms
    for block in range(len(products)):
        most = np.float32(0)
        for turn in range(products.shape[1]):
            for pick in range(len(norms)):
                score = products[block, turn, pick] * weights[pick]
                if score * score > most:
                    # A scale has a limit, so a faint domain can do only so much.
                    excess = max(abs(score) - norms[pick] * MOST_SCALE_STEPS * SCALE_STEP, 0.0)
                    if score * score - excess * excess > most:
                        turns[block] = turn
                        picks[block] = pick
                        scores[block] = score
                        most = np.float32(score * score - excess * excess)
    return turns, picks, scores


@functools.cache
def _turned_back(size: int) -> Ints:
    return orientations(size).argsort(axis=1)


def _smooth(tile: Pixels) -> Pixels:
    wide = np.pad(tile, 1, "edge")
    around = wide[:-2, 1:-1] + wide[2:, 1:-1] + wide[1:-1, :-2] + wide[1:-1, 2:]
    return tile + np.float32(SMOOTHING) * (around - 4 * tile)


def _running_sums(tile: Floats) -> list[Floats]:
    """Of the pixels, their squares and the structure tensor, each from the top left."""
    return [np.pad(values, (1, 0)).cumsum(axis=0).cumsum(axis=1) for values in (tile, tile**2, *_edge_products(tile))]


def _window_sums(sums: Floats, size: int, step: int) -> Floats:
    rows = sums[size::step] - sums[:-size:step]
    return rows[:, size::step] - rows[:, :-size:step]


def _edge_products(pixels: Floats | Pixels) -> tuple[Floats, Floats, Floats]:
    """The parts of the structure tensor, between each four pixels."""
    falling = pixels[..., 1:, 1:] - pixels[..., :-1, :-1]
    rising = pixels[..., :-1, 1:] - pixels[..., 1:, :-1]
    return falling**2 + rising**2, 2 * falling * rising, falling**2 - rising**2


def _classify(blocks: Pixels) -> Ints:
    return _class_of(*(part.sum(axis=(1, 2)) for part in _edge_products(blocks)))


def _class_of(energy: Floats, upright: Floats, slanted: Floats) -> Ints:
    """Texture, an upright or level edge, or a slanted one. Turning or mirroring a block keeps its class."""
    return np.where(np.hypot(upright, slanted) < 0.5 * energy, 0, np.where(np.abs(upright) > np.abs(slanted), 1, 2))
