"""What all of the project's files have in common."""

import glob
import io
import json
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

from goalie.errors import GoalieError

MAX_TEXT_BYTES = 1 << 20
LARGEST_NUMBER = 1e30  # in any file


@contextmanager
def naming_failures(doing: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise GoalieError(f"cannot {doing} {path}: {error.strerror or error}") from None
    except UnicodeDecodeError:
        raise GoalieError(f"{path} is not UTF-8 text; save it as UTF-8") from None


def _sane(kind: type[float], text: str) -> float:
    if not abs(number := kind(text)) < LARGEST_NUMBER:
        raise ValueError(f"{text[:20]} is no usable number")
    return number


_STRICT_JSON = json.JSONDecoder(
    parse_constant=partial(_sane, float), parse_float=partial(_sane, float), parse_int=partial(_sane, int)
)


def read_json(text: str) -> Any:
    """Raises ValueError for anything but JSON whose numbers are finite and of a sane size."""
    try:
        return _STRICT_JSON.decode(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def read_text(path: Path) -> str:
    """A small file that a person wrote."""
    with naming_failures("read", path), path.open("rb") as file:
        data = file.read(MAX_TEXT_BYTES + 1)  # a pipe or a device has no size to ask for
        if len(data) > MAX_TEXT_BYTES:
            raise GoalieError(f"{path} is larger than 1 MiB, the limit for a settings file")
        return io.TextIOWrapper(io.BytesIO(data), encoding="utf-8-sig").read()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """Write a file that is at every moment either the old one or the whole new one."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    with naming_failures("write", path):
        path.parent.mkdir(parents=True, exist_ok=True)
        _remove_abandoned_drafts(path)
        try:
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def _remove_abandoned_drafts(path: Path) -> None:
    """A writer that is killed outright leaves its draft behind."""
    for draft in path.parent.glob(f".{glob.escape(path.name)}.*.tmp"):
        with suppress(ValueError, OverflowError, PermissionError):
            try:
                os.kill(int(draft.suffixes[-2][1:]), 0)
            except ProcessLookupError:
                draft.unlink(missing_ok=True)


def check_writable(path: Path, *, may_exist: bool) -> None:
    """Find out before long work, rather than after it."""
    with naming_failures("write", path):
        if path.is_dir():
            raise GoalieError(f"{path} is a folder; name a file")
        if os.path.lexists(path) and not may_exist:
            raise GoalieError(f"{path} exists; choose another name, or add --force to replace it")
        prepare_folder(path.parent)


def prepare_folder(folder: Path) -> None:
    """Make it if need be. Raises OSError unless a file can be written there."""
    folder.mkdir(parents=True, exist_ok=True)
    tempfile.TemporaryFile(dir=folder).close()


def check_replaceable(path: Path, mark: bytes, what: str) -> None:
    """A page that can be made again may be replaced, if it begins with our mark."""
    with naming_failures("write", path):
        if path.exists() and not bears_mark(path, mark):
            raise GoalieError(f"{path} exists and is no {what}; choose another --out")


def bears_mark(path: Path, mark: bytes) -> bool:
    """Whether there is such a file, with the mark near its beginning."""
    if not os.path.isfile(path):
        return False
    with naming_failures("read", path), path.open("rb") as file:
        return mark in file.read(1000)


def beside_policy(policy: Path, ending: str) -> Path:
    """A file that goes with a policy. Only `.npz` is dropped, so that `b.v1` and `b.v2` do not share it."""
    return policy.parent / (policy.name.removesuffix(".npz") + ending)


def check_format(header: object, name: str, version: int, path: Path | str) -> None:
    """Refuse a file that is of another kind, or that a later release wrote."""
    if not isinstance(header, dict) or header.get("format") != name or not isinstance(header.get("version"), int):
        raise GoalieError(f"{path} is not a {name} file")
    if header["version"] > version:
        raise GoalieError(
            f"{path} has format version {header['version']}, and this release reads up to {version}; upgrade goalie"
        )
