"""The codec on files."""

import logging
import re
import warnings
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from PIL import Image, ImageFile, ImageOps

from goalie.errors import GoalieError
from goalie.files import check_writable, naming_failures, replacing
from goalie.studies.fractal.codec import DEFAULT_RMS, MAGIC, MAX_PIXELS, check_size, decode, encode

MAX_BYTES = 2 * MAX_PIXELS  # more than any picture needs
ICONS = {"ICO", "ICNS"}  # which would change its size
BITS_PER_SAMPLE = 258  # a TIFF tag

log = logging.getLogger(__name__)


def open_picture(path: Path) -> Image.Image:
    """Upright, in the mode L or RGB. Whatever that loses is logged."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as file:  # we have a limit of our own
            check_size(*file.size)
            if getattr(file, "n_frames", 1) > 1:
                log.warning("%s has several frames, and only the first is kept", path)
            storage = _storage(file)
            picture = ImageOps.exif_transpose(file)
    except GoalieError:
        raise
    except Exception as error:  # each of Pillow's readers fails in its own way
        raise GoalieError(f"cannot read the picture {path}: {getattr(error, 'strerror', None) or error}") from None
    if picture.mode.startswith(("I", "F")):
        picture = _in_256_greys(picture, path, storage)
    else:
        if storage.bits > 8:
            log.warning("%s has deep pixels; %d bits a channel become 8", path, storage.bits)
        _rescale_transparent_shade(picture, storage.bits)
    is_grey = storage.is_grey or picture.mode in ("1", "L", "LA")
    return _on_white(picture, path).convert("L" if is_grey else "RGB")


class _Storage(NamedTuple):
    bits: int  # a channel
    is_grey: bool  # which Pillow forgets of 16-bit grey with alpha


def _storage(file: ImageFile.ImageFile) -> _Storage:
    """Pillow silently makes most pixels 8 bits a channel. Only its plan for decoding, before loading, tells of that."""
    decoder, _, _, arguments = file.tile[0] if file.tile else ("", None, 0, "")
    arguments = arguments if isinstance(arguments, tuple) and arguments else (arguments,)
    layout = str(arguments[0])
    if tags := getattr(file, "tag_v2", None):
        bits = int(np.max(tags.get(BITS_PER_SAMPLE, 1)))
    elif decoder.startswith("ppm") and isinstance(arguments[-1], int):
        bits = arguments[-1].bit_length()  # of the largest value
    elif decoder == "SGI16" or re.search(";16[BLN]", layout):
        bits = 16
    else:
        bits = {"L;2": 2, "L;4": 4}.get(layout, 8)
    return _Storage(bits, layout.startswith("LA"))


def _rescale_transparent_shade(picture: Image.Image, bits: int) -> None:
    """Pillow rescales a PNG's pixels, but not always the one shade that stands for transparent."""
    shade = picture.info.get("transparency")
    if bits == 16 and isinstance(shade, tuple):
        picture.info["transparency"] = tuple(value >> 8 for value in shade)
    elif bits < 8 and picture.mode == "L" and isinstance(shade, int) and shade < 2**bits:
        picture.info["transparency"] = shade * 255 // (2**bits - 1)


def _in_256_greys(picture: Image.Image, path: Path, storage: _Storage) -> Image.Image:
    values = np.asarray(picture, float)
    if not np.isfinite(values).all():
        raise GoalieError(f"{path} has pixels that are no finite numbers; replace them")
    is_16_bit = picture.mode.startswith("I;16") or (storage.bits == 16 and values.min() >= 0)  # older Pillows say "I"
    low, high = (0, 65535) if is_16_bit else (min(0, values.min()), max(1, values.max()))
    log.warning("%s has deep pixels; %g to %g becomes 256 greys", path, low, high)
    greys = Image.fromarray(((values - low) * (255 / (high - low))).round().astype(np.uint8))
    if "transparency" in picture.info:
        greys.putalpha(Image.fromarray(values != picture.info["transparency"]))
    return greys


def _on_white(picture: Image.Image, path: Path) -> Image.Image:
    if picture.has_transparency_data:
        picture = picture.convert("RGBA")
        if np.asarray(picture.getchannel("A")).min() < 255:
            log.warning("%s has transparent parts, which are laid on white", path)
            return Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    return picture


def encode_file(image: str | Path, out: str | Path, rms: float = DEFAULT_RMS, *, force: bool = False) -> dict[str, Any]:
    out = Path(out)
    check_writable(out, may_exist=force)
    picture = open_picture(Path(image))
    data = encode(picture, rms)
    with replacing(out) as file:
        file.write(data)
    ratio = picture.width * picture.height * len(picture.getbands()) / len(data)
    return _facts(picture, out) | {"bytes": len(data), "ratio": round(ratio, 2)}


def decode_file(file: str | Path, image: str | Path, *, force: bool = False) -> dict[str, Any]:
    """The picture's format goes by the ending of its name."""
    file = Path(file)
    image = Path(image)
    if (kind := Image.registered_extensions().get(image.suffix.lower(), "")) not in Image.SAVE.keys() - ICONS:
        raise GoalieError(f"cannot write a picture that ends in {image.suffix!r}; try {image.stem}.png")
    check_writable(image, may_exist=force)
    with naming_failures("read", file), file.open("rb") as opened:
        data = opened.read(len(MAGIC))
        data += opened.read(MAX_BYTES) if data == MAGIC else b""
    try:
        picture = decode(data)
    except GoalieError as error:
        raise GoalieError(f"cannot decode {file}: {error}") from None
    try:
        with replacing(image) as out:
            picture.save(out, kind)
    except ValueError as error:
        raise GoalieError(f"cannot write {image}: {error}") from None
    return _facts(picture, image)


def _facts(picture: Image.Image, out: Path) -> dict[str, Any]:
    return {"width": picture.width, "height": picture.height, "is_colour": picture.mode == "RGB", "out": str(out)}
