"""Pictures to fractal files and back. docs/formats.md describes the file."""

import itertools
import struct
import zlib
from collections.abc import Iterator

import numpy as np
from PIL import Image

from goalie.errors import GoalieError
from goalie.studies.fractal.attractor import grow, levels_of, soften_seams
from goalie.studies.fractal.blocks import SIZES, STEP_PER_RMS, TILE, padded
from goalie.studies.fractal.entropy import Coder
from goalie.studies.fractal.quadtree import Partition, by_quad_q
from goalie.studies.fractal.stream import transcribe

MAGIC = b"GQF"
VERSION = 1
HEADER = struct.Struct("<3sBIIBH")  # then the version, width, height, planes, and the RMS error in hundredths
CHECKSUM = struct.Struct("<I")
DEFAULT_RMS = 8.0
LEAST_RMS, MOST_RMS = 0.5, 200.0
MAX_PIXELS = 1 << 27
COLOUR_RMS = 0.5  # of the brightness's; each pixel of those two planes covers four


def encode(picture: Image.Image, rms: float = DEFAULT_RMS, *, partition: Partition = by_quad_q) -> bytes:
    """`picture` has the mode L or RGB. An 8×8 block is split if its RMS error is expected to be above `rms`."""
    if not LEAST_RMS <= rms <= MOST_RMS:
        raise GoalieError(f"the RMS error must be from {LEAST_RMS:g} to {MOST_RMS:g}, not {rms:g}")
    if picture.mode not in ("L", "RGB"):
        raise GoalieError(f"the picture's mode must be L or RGB, not {picture.mode}; convert it")
    check_size(*picture.size)
    hundredths = round(100 * rms)
    coder = Coder()
    planes = picture.convert("YCbCr").split() if picture.mode == "RGB" else (picture,)
    for plane, (size, step) in zip(planes, _planes(*picture.size, len(planes), hundredths), strict=True):
        pixels = np.asarray(plane.resize(size, Image.Resampling.BOX))
        for corner, (height, width) in _tiles(*size):
            part = pixels[corner[0] : corner[0] + height, corner[1] : corner[1] + width]
            tile = np.pad(part, [(0, height - len(part)), (0, width - part.shape[1])], "edge").astype(np.float32)
            transcribe(coder, (height, width), partition(tile, step))
    data = HEADER.pack(MAGIC, VERSION, *picture.size, len(planes), hundredths) + coder.written()
    return data + CHECKSUM.pack(zlib.crc32(data))


def decode(data: bytes) -> Image.Image:
    if not data.startswith(MAGIC):
        raise GoalieError("it is no fractal file; make one with `goalie fractal encode`")
    if len(data) < HEADER.size + CHECKSUM.size:
        raise GoalieError("it is cut short")
    _, version, width, height, count, hundredths = HEADER.unpack_from(data)
    end = len(data) - CHECKSUM.size
    if version > VERSION:
        raise GoalieError(f"it has format version {version}, and this release reads up to {VERSION}; upgrade goalie")
    check_size(width, height)
    if CHECKSUM.unpack_from(data, end) != (zlib.crc32(data[:end]),) or count not in (1, 3):
        raise GoalieError("it is cut short or damaged")
    coder = Coder(data[HEADER.size : end])
    try:
        planes = [_decode_plane(coder, *plane) for plane in _planes(width, height, count, hundredths)]
    except ValueError as error:
        raise GoalieError(f"it is damaged: {error}") from None
    full = [plane.resize((width, height), Image.Resampling.BICUBIC) for plane in planes]
    return full[0] if count == 1 else Image.merge("YCbCr", full).convert("RGB")


def _decode_plane(coder: Coder, size: tuple[int, int], step: float) -> Image.Image:
    unit = SIZES[-1]
    shape = (_padded_side(size[1]), _padded_side(size[0]))
    pixels = np.zeros(shape, np.float32)
    levels = np.zeros((shape[0] // unit, shape[1] // unit), np.int64)
    for (y, x), (height, width) in _tiles(*size):
        leaves = transcribe(coder, (height, width))
        pixels[y : y + height, x : x + width] = grow(leaves, (height, width), step)
        levels[y // unit : (y + height) // unit, x // unit : (x + width) // unit] = levels_of(leaves, (height, width))
    soften_seams(pixels, levels, step)
    return Image.fromarray(pixels[: size[1], : size[0]].round().clip(0, 255).astype(np.uint8))


def _planes(width: int, height: int, count: int, hundredths: int) -> list[tuple[tuple[int, int], float]]:
    """Each one's size, and the step of its shading."""
    step = STEP_PER_RMS * hundredths / 100
    return [((width, height), step), *[(((width + 1) // 2, (height + 1) // 2), COLOUR_RMS * step)] * (count - 1)]


def _tiles(width: int, height: int) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """Each one's corner and padded shape."""
    for y, x in itertools.product(range(0, height, TILE), range(0, width, TILE)):
        yield (y, x), (padded(min(TILE, height - y)), padded(min(TILE, width - x)))


def _padded_side(length: int) -> int:
    whole = (length - 1) // TILE * TILE
    return whole + padded(length - whole)


def check_size(width: int, height: int) -> None:
    if not (width and height) or _padded_side(width) * _padded_side(height) > MAX_PIXELS:
        raise GoalieError(
            f"a picture of {width:,} × {height:,} is outside the limits: {MAX_PIXELS:,} pixels, once padded"
        )
