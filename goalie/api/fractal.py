"""`goalie.fractal_encode` and `goalie.fractal_decode`"""

from pathlib import Path

from goalie.api.argument_types import with_checked_types
from goalie.api.options import real_number
from goalie.api.output import Summary
from goalie.studies.fractal.codec import DEFAULT_RMS
from goalie.studies.fractal.pictures import decode_file, encode_file


@with_checked_types
def fractal_encode(image: str | Path, file: str | Path, *, rms: float = DEFAULT_RMS, force: bool = False) -> Summary:
    """Compress a picture into a fractal file. `rms` is the error to accept, in grey levels."""
    return encode_file(image, file, real_number("--rms", rms), force=force)


@with_checked_types
def fractal_decode(file: str | Path, image: str | Path, *, force: bool = False) -> Summary:
    """Turn a fractal file back into a picture, whose format goes by the ending of its name."""
    return decode_file(file, image, force=force)
