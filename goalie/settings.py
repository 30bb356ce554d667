"""TOML files that people write, read into dataclasses. A wrong key or value is named, with its file."""

import os
import re
import tomllib
import types
import typing
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from typing import Any, TypeVar

from goalie.errors import GoalieError, suggestion
from goalie.files import LARGEST_NUMBER, read_text

T = TypeVar("T")

MAX_DEPTH = 64
# tomllib's time and memory grow with the square of a dotted key's length.
_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MAX_DEPTH}}}""")
_KIND_NAMES = {float: "a number", int: "a whole number", str: "text in quotes", bool: "true or false"}


def check_range(name: str, value: float, low: float, high: float) -> None:
    if not low <= value <= high:
        raise ValueError(f"{name} must be from {low:,} to {high:,}, not {value:,}")


def find_file(name: str | Path, built_in: Path, what: str) -> Path:
    """A file in the folder of built-in ones, by its name, or else the user's own."""
    shipped = {path.stem: path for path in built_in.iterdir()}
    if path := shipped.get(str(name).lower()):
        return path
    if not os.path.exists(name):
        raise GoalieError(f"{str(name)!r} is neither a file nor a built-in {what}{suggestion(str(name), shipped)}")
    return Path(name)


@contextmanager
def reading_settings(path: Path) -> Iterator[dict[str, Any]]:
    """Gives a TOML file's keys. A ValueError in the block is reported as a mistake in that file."""
    text = read_text(path)
    try:
        if _DEEP_KEY.search(text):
            raise RecursionError
        yield tomllib.loads(text)
    except RecursionError:
        raise GoalieError(f"{path} has keys or brackets nested deeper than {MAX_DEPTH}") from None
    except (ValueError, OverflowError) as error:
        raise GoalieError(f"{path}: {error}") from None


def convert(keys: object, section: type[T], name: str = "", /, **given: object) -> T:
    """Each field of the dataclass `section` is a key, unless its metadata has a false `is_key`.

    It is also passed what is `given`. Its `__post_init__` may raise ValueError to refuse the values.
    """
    result: T = _convert_section(keys, section, name, given)
    return result


def _convert(value: object, kind: Any, key: str) -> Any:
    origin, arguments = typing.get_origin(kind), typing.get_args(kind)
    if origin is types.UnionType:  # an optional key
        return _convert(value, arguments[0], key)
    if origin is typing.Literal:
        if not isinstance(value, str) or value.lower() not in arguments:
            raise ValueError(f"{key} must be one of {', '.join(arguments)}, not {value!r}")
        return value.lower()
    if origin is tuple:
        items = _expect(value, list, key, "a list in square brackets")
        return tuple(_convert(item, arguments[0], f"{key}[{at + 1}]") for at, item in enumerate(items))
    if origin is dict:
        items = _expect(value, dict, key, "a [section]").items()
        return {name: _convert(item, arguments[1], f"{key}.{name}") for name, item in items}
    if is_dataclass(kind):
        return _convert_section(value, kind, key, {})
    if isinstance(value, int | float) and not abs(value) < LARGEST_NUMBER:
        raise ValueError(f"{key} must be a number below {LARGEST_NUMBER:g}, not {value!r:.30}")
    if kind is float and type(value) in (int, float):
        return float(typing.cast(float, value))
    if kind is float or type(value) is not kind:
        raise ValueError(f"{key} must be {_KIND_NAMES[kind]}, not {value!r}")
    return value


def _convert_section(value: object, kind: Any, key: str, given: dict[str, object]) -> Any:
    types_of = typing.get_type_hints(kind)
    hints = {field.name: types_of[field.name] for field in fields(kind) if field.metadata.get("is_key", True)}
    if list(hints) == ["low", "high"]:  # a range is written [low, high], or as its one value
        ends = value if isinstance(value, list) else [value, value]
        if len(ends) != 2:
            raise ValueError(f"{key} must be a number or [low, high], not {value!r}")
        values = {name: _convert(end, float, key) for name, end in zip(hints, ends, strict=True)}
    else:
        prefix, values = f"{key}." if key else "", {}
        for name, item in _expect(value, dict, key, "a [section]").items():
            if name not in hints:
                raise ValueError(f"unknown key {prefix + name!r}{suggestion(name, hints)}")
            values[name] = _convert(item, hints[name], prefix + name)
        for field in fields(kind):
            if field.name not in values | given and field.default is field.default_factory is MISSING:
                raise ValueError(f"the key {prefix + field.name!r} is missing")
    try:
        return kind(**values, **given)
    except ValueError as error:
        raise ValueError(f"{key}: {error}" if key else str(error)) from None


def _expect(value: object, kind: type, key: str, description: str) -> Any:
    if not isinstance(value, kind):
        raise ValueError(f"{key} must be {description}, not {value!r}")
    return value
