"""Compiling with numba, and keeping the result on disk without ever running stale code."""

import hashlib
import logging
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])

log = logging.getLogger(__name__)


def kernel(reaches: Sequence[str] = ("goalie.policy",), **options: Any) -> Callable[[Function], Function]:
    """`njit`, for a function that may use its own top-level package and those that it `reaches`.

    numba's cache notices changes only to the function's own file, and fails on an entry whose types are gone. It
    names its files after the function, so that name is made to change with any of this code.
    """

    def compile_when_called(function: Function) -> Function:
        function.__qualname__ += _digest(".".join(function.__module__.split(".")[:2]), *reaches)
        return njit(cache=can_cache(), nogil=True, **options)(function)

    return compile_when_called


@cache
def _digest(*names: str, root: Path = Path(__file__).parents[2]) -> str:
    """Of these modules, or packages with all their sub-packages."""
    places = [root.joinpath(*name.split(".")) for name in names]
    sources = sorted(path for place in places for path in list(place.rglob("*.py")) or [place.with_suffix(".py")])
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:16]


@cache
def can_cache() -> bool:
    """numba writes beside the source, or else in the user's cache folder. It refuses to start if it can do neither."""
    try:
        njit(cache=True)(lambda: None)
    except RuntimeError:
        log.warning(
            "compiled code cannot be kept, so each run compiles again; set $NUMBA_CACHE_DIR to a folder of yours"
        )
        return False
    return True
