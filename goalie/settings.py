"""TOML files that people write, read into dataclasses. A wrong key or value is named, with its file.

msgspec converts and checks each value. It is given one at a time, because in a whole dataclass it would pass over
unknown keys, and its errors name neither a dictionary's key nor the value.
"""

import os
import re
import tomllib
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import MISSING, fields, is_dataclass
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin, get_type_hints

import msgspec

from goalie.errors import GoalieError, suggestion
from goalie.files import LARGEST_NUMBER, read_text

T = TypeVar("T")

MAX_DEPTH = 64
# tomllib's time and memory grow with the square of a dotted key's length.
_DEEP_KEY = re.compile(rf"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){{{MAX_DEPTH}}}""")
_TYPE_NAMES = {
    float: "a number",
    int: "a whole number",
    str: "text in quotes",
    bool: "true or false",
    list: "a list in square brackets",
    dict: "a [section]",
}


def within(low: float, high: float) -> msgspec.Meta:
    """The range of a field, as in `Annotated[int, within(1, 11)]`."""
    return msgspec.Meta(ge=low, le=high, description=f"from {low:,} to {high:,}")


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


def keys_of(section: Any) -> dict[str, Any]:
    """The type of each of a dataclass's fields, but for those whose metadata has a false `is_key`."""
    hints = get_type_hints(section, include_extras=True)
    return {field.name: hints[field.name] for field in fields(section) if field.metadata.get("is_key", True)}


def check_keys(names: Iterable[str], known: Collection[str], prefix: str = "") -> None:
    for name in names:
        if name not in known:
            raise ValueError(f"unknown key {prefix + name!r}{suggestion(name, known)}")


def convert(keys: object, section: type[T], name: str = "", /, **given: object) -> T:
    """The dataclass `section`, from its keys and what is `given`. Its `__post_init__` may raise ValueError."""
    prefix = f"{name}." if name else ""
    hints = keys_of(section)
    written = convert_value(keys, dict, name)
    check_keys(written, hints, prefix)
    values = {key: convert_value(value, hints[key], prefix + key) for key, value in written.items()} | given
    for field in fields(section):  # type: ignore[arg-type]
        if field.name not in values and field.default is field.default_factory is MISSING:
            raise ValueError(f"the key {prefix + field.name!r} is missing")
    try:
        return section(**values)
    except ValueError as error:
        raise ValueError(f"{name}: {error}" if name else str(error)) from None


def convert_value(value: object, hint: Any, key: str, limits: msgspec.Meta | None = None) -> Any:
    """One key's value as the type `hint`. Lists count from 1 in messages."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return convert_value(value, arguments[0], key, arguments[1])
    if origin is UnionType:  # an optional key
        return convert_value(value, arguments[0], key, limits)
    if origin is tuple:
        items = enumerate(convert_value(value, list, key), start=1)
        return tuple(convert_value(item, arguments[0], f"{key}[{at}]") for at, item in items)
    if origin is dict:
        entries = convert_value(value, dict, key).items()
        return {name: convert_value(item, arguments[1], f"{key}.{name}") for name, item in entries}
    if hasattr(hint, "from_setting"):  # a dataclass that is not written as a section
        return hint.from_setting(value, key, limits)
    if isinstance(hint, type) and is_dataclass(hint):
        return convert(value, hint, key)
    if origin is Literal:
        return _checked(value.lower() if isinstance(value, str) else value, hint, key, f"one of {', '.join(arguments)}")
    if isinstance(value, int | float) and not abs(value) < LARGEST_NUMBER:
        wanted = limits.description if limits else f"a number below {LARGEST_NUMBER:g}"
        raise ValueError(f"{key} must be {wanted}, not {value!r:.30}")
    converted = _checked(value, hint, key, _TYPE_NAMES[hint])
    return _checked(value, Annotated[hint, limits], key, limits.description) if limits else converted


def _checked(value: object, hint: Any, key: str, wanted: str | None) -> Any:
    try:
        return msgspec.convert(value, hint)
    except msgspec.ValidationError:
        raise ValueError(f"{key} must be {wanted}, not {value!r}") from None
