"""Refusing an argument of the wrong type before any work starts. A shell cannot make that mistake, but Python can."""

import functools
from collections.abc import Callable, Collection, Iterable
from os import PathLike
from pathlib import Path
from types import NoneType, UnionType
from typing import Any, ParamSpec, TypeVar, get_args, get_origin

from goalie.errors import GoalieError

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_NAMES = {
    str: "a string",
    Path: "a path",
    bool: "True or False",
    NoneType: "None",
    Iterable: "a list of those",
    Callable: "a function",
}


def with_checked_types(function: Callable[Arguments, Result]) -> Callable[Arguments, Result]:
    """By the function's annotations. Numbers are left to `options`, which checks their ranges too."""
    hints = function.__annotations__

    @functools.wraps(function)
    def checked(*arguments: Arguments.args, **keywords: Arguments.kwargs) -> Result:
        for name, value in (*zip(hints, arguments, strict=False), *keywords.items()):
            if name in hints and not _fits(value, hints[name]):
                wanted = " or ".join(_NAMES[get_origin(kind) or kind] for kind in _alternatives(hints[name]))
                raise GoalieError(f"{name} must be {wanted}, not {value!r:.60}")
        return function(*arguments, **keywords)

    return checked


def _alternatives(hint: Any) -> tuple[Any, ...]:
    return get_args(hint) if isinstance(hint, UnionType) else (hint,)


def _fits(value: object, hint: Any) -> bool:
    if isinstance(hint, UnionType):
        return any(_fits(value, kind) for kind in get_args(hint))
    if get_origin(hint) is Iterable and isinstance(value, Collection):  # looking into an iterator would use it up
        return all(_fits(item, get_args(hint)[0]) for item in value)
    if hint is bool:
        return value in (True, False)
    return hint in (int, float) or isinstance(value, PathLike if hint is Path else get_origin(hint) or hint)
