"""A run's folder: `run.json`, `trials.csv` with a row for each trial, and `traces.jsonl`."""

import csv
import fcntl
import json
import logging
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from goalie.errors import GoalieError
from goalie.files import MAX_TEXT_BYTES, check_format, naming_failures, read_json, read_text, replacing
from goalie.protocol.sexpr import number

FORMAT = "goalie-results"
VERSION = 1
MAX_TRIALS = 10_000_000
MANIFEST, TABLE, TRACES = "run.json", "trials.csv", "traces.jsonl"

_TRACE_START = re.compile(rb'\{"goalie":("(?:[ !#-\[\]-~]|\\["\\/bfnrt]|\\u[0-9a-f]{4})*"),"trial":(\d{1,9}),')

log = logging.getLogger(__name__)


class Result(NamedTuple):
    """One trial. Places are the goalie's: it defends the goal at x = -52.5."""

    goalie: str
    trial: int
    outcome: str
    goals: int
    x: float | None  # where the ball started
    y: float | None
    target_y: float | None
    cycles: int
    faults: int = 0
    trace: list[dict[str, Any]] | None = None


COLUMNS = Result._fields[:-1]


def as_text(name: str) -> str:
    """The name on one line, in a form that no spreadsheet takes for a formula."""
    return re.sub(r"^(?=[-+=@])", "'", " ".join(name.split()))


class ResultsWriter:
    """Starts a run's folder, or continues one that holds the same run. Only one can be open on a folder."""

    def __init__(self, folder: Path, identity: dict[str, Any]) -> None:
        self._folder = folder
        with naming_failures("write results to", folder):
            folder.mkdir(parents=True, exist_ok=True)
            self._lock = os.open(folder, os.O_RDONLY)
            try:
                self._claim(json.loads(json.dumps(identity)))
                self._table, self._traces = _open_to_append(folder / TABLE), _open_to_append(folder / TRACES)
            except BaseException:
                os.close(self._lock)
                raise
            self._rows = csv.writer(self._table, lineterminator="\n")
            if self._table.tell() == 0:
                self._rows.writerow(COLUMNS)

    def earlier_results(self) -> Iterator[Result]:
        return read_results(self._folder)

    def append(self, result: Result) -> None:
        with naming_failures("write results to", self._folder):
            if result.trace:  # first, so that a row never lacks its trace
                trace = {"goalie": result.goalie, "trial": result.trial, "frames": result.trace}
                self._traces.write(json.dumps(trace, separators=(",", ":")) + "\n")
            self._rows.writerow(result[: len(COLUMNS)])

    def close(self) -> None:
        with naming_failures("write results to", self._folder), self._table, self._traces:
            os.close(self._lock)

    def _claim(self, identity: dict[str, Any]) -> None:
        folder = self._folder
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise GoalieError(f"another run is writing to {folder}; wait for it, or choose another --out") from None
        if (folder / MANIFEST).exists():
            stored = read_manifest(folder)
            if different := [key for key in identity if stored.get(key) != identity[key]]:
                raise GoalieError(f"{folder} holds a run that differs in {', '.join(different)}; choose another --out")
        elif (folder / TABLE).exists() or (folder / TRACES).exists():
            raise GoalieError(f"{folder} holds results but no {MANIFEST}; choose another --out")
        else:
            with replacing(folder / MANIFEST) as file:
                file.write(json.dumps({"format": FORMAT, "version": VERSION} | identity, indent=1).encode())


def _open_to_append(path: Path) -> TextIO:
    """Line by line. A last line that a killed run left unfinished is dropped first."""
    with path.open("a+b") as file:
        end = file.tell()
        while end > 0:
            start = file.seek(max(0, end - 65536))
            if (newline := file.read(end - start).rfind(b"\n")) >= 0:
                end = start + newline + 1
                break
            end = start
        file.truncate(end)
    return path.open("a", encoding="utf-8", newline="", buffering=1)


def read_manifest(folder: Path) -> dict[str, Any]:
    path = folder / MANIFEST
    if not path.is_file():
        raise GoalieError(f"{folder} holds no run; make one with `goalie trial --out {folder}`")
    try:
        manifest: dict[str, Any] = read_json(read_text(path))
    except ValueError as error:
        raise GoalieError(f"{path} is damaged: {error}") from None
    check_format(manifest, FORMAT, VERSION, path)
    return manifest


def read_results(folder: Path) -> Iterator[Result]:
    path = folder / TABLE
    with naming_failures("read", path), path.open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(_whole_lines(file, path))
        try:
            for row in rows:
                x, y, target_y = (number(row[name]) if row[name] else None for name in ("x", "y", "target_y"))
                trial, goals, cycles, faults = (int(row[name]) for name in ("trial", "goals", "cycles", "faults"))
                if not 0 <= trial < MAX_TRIALS or not all(0 <= count < 1 << 32 for count in (goals, cycles, faults)):
                    raise ValueError("a number is out of range")
                yield Result(row["goalie"], trial, row["outcome"], goals, x, y, target_y, cycles, faults)
        except KeyError as error:
            raise GoalieError(f"{path} has no column {error}; was it saved by another program?") from None
        except (ValueError, TypeError, csv.Error) as error:
            raise GoalieError(f"{path}, line {rows.line_num}, is damaged: {error}") from None


def _whole_lines(file: TextIO, path: Path) -> Iterator[str]:
    for line in iter(lambda: file.readline(MAX_TEXT_BYTES), ""):
        if line.endswith(("\n", "\r")):
            yield line
        elif len(line) == MAX_TEXT_BYTES:
            raise ValueError("the next line is longer than 1 MiB")
        else:
            log.warning("the last line of %s has no line end, so it may be unfinished, and is left out", path)


def read_traces(folder: Path) -> Iterator[tuple[str, int, bytes]]:
    """Each trace's goalie, trial and whole line. A trial that was played again comes again."""
    path = folder / TRACES
    if not path.exists():
        return
    with naming_failures("read", path), path.open("rb") as file:
        for line in file:
            if (start := _TRACE_START.match(line)) and line.endswith(b"\n"):
                yield json.loads(start[1]), int(start[2]), line
