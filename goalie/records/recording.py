"""A client's datagrams and timer wake-ups, one JSON object a line, after a header."""

import errno
import json
import logging
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple, TextIO

from goalie.errors import GoalieError
from goalie.files import check_format, naming_failures, read_json

FORMAT = "goalie-recording"
VERSION = 1
MAX_LINE = 1 << 16
_NO_ROOM = errno.ENOSPC, errno.EDQUOT

Direction = Literal["in", "out", "wake"]
_DIRECTIONS: dict[str, Direction] = {"in": "in", "out": "out", "wake": "wake"}

log = logging.getLogger(__name__)


class Recorder:
    """Writes each line at once, so that a crash loses nothing. It never overwrites a file.

    The game matters more than its recording: when the disk fails, this says so once and writes no more.
    """

    def __init__(self, path: Path, *, seed: int, policy: str, policy_hash: str) -> None:
        self._path = path
        self._file: TextIO | None = None
        with naming_failures("record to", path):
            try:
                self._file = path.open("x", encoding="utf-8", buffering=1)
            except OSError as error:
                if error.errno not in _NO_ROOM:
                    raise
                self._give_up(error)
        self._write({"format": FORMAT, "version": VERSION, "seed": seed, "policy": policy, "policy_hash": policy_hash})
        if not self._file:
            self.discard()  # without its header it is no recording

    def write(self, seconds: float, direction: Direction, text: str) -> None:
        self._write({"t": seconds, "who": "goalie", "dir": direction, "text": text})

    def close(self) -> None:
        try:
            if self._file:
                self._file.close()
        except OSError as error:
            self._give_up(error)

    def discard(self) -> None:
        """Leave the name free for another try."""
        self._path.unlink(missing_ok=True)

    def _write(self, line: dict[str, object]) -> None:
        try:
            if self._file:
                self._file.write(json.dumps(line, separators=(",", ":")) + "\n")
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> None:
        """For good, even if room is made later, since a recording with a gap would replay as another game."""
        log.warning("cannot record to %s: %s; playing on without recording", self._path, error.strerror or error)
        if self._file:
            with suppress(OSError):
                self._file.close()
        self._file = None


class Event(NamedTuple):
    seconds: float | None  # None in a plain log
    direction: Direction
    text: str


@dataclass(frozen=True)
class Recording:
    """One of our recordings, a capture of several clients in the same form, or a log of one message a line."""

    path: Path
    header: dict[str, Any]  # empty unless it is ours

    def events(self, who: str) -> Iterator[Event]:
        others: set[str] = set()
        has_found = False
        for number, line, is_whole in _lines(self.path):
            if not line.startswith("{"):
                has_found = True
                yield Event(None, "in", line)
                continue
            try:
                entry = read_json(line)
                if "format" not in entry and entry["who"] == who:
                    has_found = True
                    yield Event(float(entry["t"]), _DIRECTIONS[entry["dir"]], str(entry["text"]))
                elif "format" not in entry:
                    others.add(str(entry["who"]))
            except (ValueError, KeyError, TypeError):
                if is_whole:
                    raise GoalieError(f"{self.path}, line {number}, is no line of a recording") from None
                log.warning("%s is cut short at line %d", self.path, number)
        if not has_found:
            choices = f"; choose --who from {', '.join(sorted(others))}" if others else ""
            raise GoalieError(f"{self.path} holds no messages for {who!r}{choices}")


def open_recording(path: Path) -> Recording:
    _, first, _ = next(_lines(path), (0, "", True))
    try:
        header = read_json(first)
    except ValueError:
        header = None
    if not isinstance(header, dict) or "format" not in header:
        return Recording(path, {})
    check_format(header, FORMAT, VERSION, path)
    if not isinstance(header.get("seed"), int) or not isinstance(header.get("policy"), str):
        raise GoalieError(f"{path} has a damaged first line")
    return Recording(path, header)


def _lines(path: Path) -> Iterator[tuple[int, str, bool]]:
    """Each line that is not blank, with its number and whether it was ended."""
    with naming_failures("read", path), path.open(encoding="utf-8-sig") as file:
        for number, line in enumerate(iter(lambda: file.readline(MAX_LINE), ""), start=1):
            if len(line) == MAX_LINE:
                raise GoalieError(f"{path}, line {number}, is longer than any datagram; is it a recording?")
            if line.strip():
                yield number, line.strip(), line.endswith("\n")
