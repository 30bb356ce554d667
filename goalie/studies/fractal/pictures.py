"""The codec on files."""

import logging
import warnings
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageOps

from goalie.errors import GoalieError
from goalie.files import check_writable, naming_failures, replacing
from goalie.studies.fractal.codec import DEFAULT_RMS, MAGIC, MAX_PIXELS, check_size, decode, encode

MAX_BYTES = 2 * MAX_PIXELS  # more than any picture needs
ICONS = {"ICO", "ICNS"}  # which would change its size

log = logging.getLogger(__name__)


def open_picture(path: Path) -> Image.Image:
    """Upright, in the mode L or RGB. Whatever that loses is logged."""
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path) as file:  # we have a limit of our own
            check_size(*file.size)
            if getattr(file, "n_frames", 1) > 1:
                log.warning("%s has several frames, and only the first is kept", path)
            picture = ImageOps.exif_transpose(file)
    except GoalieError:
        raise
    except Exception as error:  # each of Pillow's readers fails in its own way
        raise GoalieError(f"cannot read the picture {path}: {getattr(error, 'strerror', None) or error}") from None
    if picture.mode.startswith(("I", "F")):
        values = np.asarray(picture, float)
        if not np.isfinite(values).all():
            raise GoalieError(f"{path} has pixels that are no finite numbers; replace them")
        low, high = (0, 65535) if picture.mode.startswith("I;16") else (min(0, values.min()), max(1, values.max()))
        log.warning("%s has deep pixels; %g to %g becomes 256 greys", path, low, high)
        return Image.fromarray(((values - low) * (255 / (high - low))).round().astype(np.uint8))
    mode = "L" if picture.mode in ("1", "L", "LA") else "RGB"
    if picture.has_transparency_data:
        picture = picture.convert("RGBA")
        if np.asarray(picture.getchannel("A")).min() < 255:
            log.warning("%s has transparent parts, which are laid on white", path)
            picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture)
    return picture.convert(mode)


def encode_file(image: Path, out: Path, rms: float = DEFAULT_RMS, *, force: bool = False) -> dict[str, Any]:
    check_writable(out, may_exist=force)
    picture = open_picture(image)
    data = encode(picture, rms)
    with replacing(out) as file:
        file.write(data)
    ratio = picture.width * picture.height * len(picture.getbands()) / len(data)
    return _facts(picture, out) | {"bytes": len(data), "ratio": round(ratio, 2)}


def decode_file(file: Path, image: Path, *, force: bool = False) -> dict[str, Any]:
    """The picture's format goes by the ending of its name."""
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
