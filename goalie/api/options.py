"""From what a caller passes to what the library takes. Messages name an option as the command line spells it."""

from collections.abc import Iterable
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import TypeVar

from goalie.errors import GoalieError

MAX_SEED = 2**63 - 1
MAX_JOBS = 256
MAX_EPISODES = 10**9

Value = TypeVar("Value", bound=str | Path)


def whole_number(option: str, value: object) -> int:
    """numpy's integers are welcome, but JSON and the random streams need Python's own."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise GoalieError(f"{option} must be a whole number, not {value!r}")
    return int(value)


def in_range(option: str, value: object, least: int, most: int) -> int:
    number = whole_number(option, value)
    if not least <= number <= most:
        raise GoalieError(f"{option} must be from {least:,} to {most:,}, not {number}")
    return number


def real_number(option: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, Real):
        raise GoalieError(f"{option} must be a number, not {value!r}")
    return float(value)


def checked_seed(seed: int) -> int:
    return in_range("--seed", seed, 0, MAX_SEED)


def checked_jobs(jobs: int | None) -> int | None:
    return None if jobs is None else in_range("--jobs", jobs, 1, MAX_JOBS)


def optional_path(path: str | Path | None) -> Path | None:
    return None if path is None else Path(path)


def listed(values: Value | Iterable[Value] | None) -> list[Value]:
    """The values of an option that may be repeated."""
    if values is None:
        return []
    if isinstance(values, str | PathLike):
        return [values]  # type: ignore[list-item]
    return list(values)
