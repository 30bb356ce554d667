"""A run's folder: `run.json`, `trials.csv` with a row for each trial, and `traces.jsonl`.

People open `trials.csv` in pandas or a spreadsheet, and save it again. So it is read by its headings, and new rows
take the columns and the line ends that it has by then.
"""

import csv
import fcntl
import json
import logging
import os
import re
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from enum import StrEnum
from pathlib import Path
from typing import Any, NamedTuple, TextIO

from goalie.errors import GoalieError
from goalie.files import MAX_TEXT_BYTES, naming_failures
from goalie.outcomes import OUTCOME_NAMES, is_save
from goalie.protocol.sexpr import number

MAX_TRIALS = 10_000_000
TABLE = "trials.csv"
TRACES = "traces.jsonl"
PLAYED = "played"  # the outcome of a half

_TRACE_START = re.compile(rb'\{"goalie":("(?:[ !#-\[\]-~]|\\["\\/bfnrt]|\\u[0-9a-f]{4})*"),"trial":(\d{1,9}),')

log = logging.getLogger(__name__)


class Void(StrEnum):
    """Why a set-up was thrown away."""

    reason: str
    advice: str

    def __new__(cls, name: str, reason: str = "", advice: str = "") -> "Void":
        cause = str.__new__(cls, name)
        cause._value_ = name
        cause.reason = reason
        cause.advice = advice
        return cause

    DROP_BALL = "drop_ball", "the referee dropped the ball", "check server::drop_ball_time, and that the attackers play"
    EARLY = "early", "play was broken up before it had begun", "start the ball further from the defenders"
    UNTAKEN = "untaken", "the penalty was never taken", "check that the attackers can take penalties, and have a goalie"
    STALL = "stall", "a player stopped answering `think`", "find out which program is stuck or too slow"
    LOST = "lost", "datagrams to or from the trainer were lost", "check the network"
    INTERRUPTED = (
        "interrupted",
        "someone else restarted the game",
        "turn off server::auto_mode",
    )


class Result(NamedTuple):
    """One trial. Places are the goalie's: it defends the goal at x = -52.5. Version 1 ends with `faults`."""

    goalie: str
    trial: int
    outcome: str
    goals: int
    x: float | None  # where the ball started
    y: float | None
    target_y: float | None
    cycles: int
    faults: int = 0
    stops: int | None = None
    void_cause: Void | None = None  # of the last void draw
    trick: str | None = None
    wide: int = 0
    void: int = 0
    restarts: int = 0
    trace: list[dict[str, Any]] | None = None


COLUMNS = Result._fields[:-1]
_FIRST_COLUMNS = COLUMNS[: COLUMNS.index("stops")]
_NEEDED_TO_APPEND = tuple(name for name in COLUMNS if name != "trick")  # which follows from the trial's number


def as_text(name: str) -> str:
    """The name on one line, in a form that no spreadsheet takes for a formula."""
    return re.sub(r"^(?=[-+=@])", "'", " ".join(name.split()))


@contextmanager
def claiming(folder: Path) -> Iterator[None]:
    """Make the folder if need be, and keep other runs out of it."""
    with naming_failures("write results to", folder):
        folder.mkdir(parents=True, exist_ok=True)
        lock = os.open(folder, os.O_RDONLY)
    try:
        try:
            fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise GoalieError(f"another run is writing to {folder}; wait for it, or choose another --out") from None
        yield
    finally:
        os.close(lock)


class ResultsWriter:
    """Appends to a folder's table and traces. It first reads the table, and leaves one alone that it cannot read."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        table = _Table(folder / TABLE)
        for _ in table.results(_NEEDED_TO_APPEND):
            pass
        with naming_failures("write results to", folder), ExitStack() as stack:
            self._table = stack.enter_context(_open_to_append(folder / TABLE, table.unfinished_bytes))
            self._traces = stack.enter_context(_open_to_append(folder / TRACES, _unfinished_bytes(folder / TRACES)))
            headings = table.headings or COLUMNS
            self._rows = csv.DictWriter(self._table, headings, extrasaction="ignore", lineterminator=table.line_end)
            if not table.headings:
                self._rows.writeheader()
            elif table.lacks_line_end:
                self._table.write(table.line_end)
            self._files = stack.pop_all()

    def append(self, result: Result) -> None:
        with naming_failures("write results to", self._folder):
            if result.trace:  # first, so that a row never lacks its trace
                trace = {"goalie": result.goalie, "trial": result.trial, "frames": result.trace}
                self._traces.write(json.dumps(trace, separators=(",", ":")) + "\n")
            self._rows.writerow(dict(zip(COLUMNS, result, strict=False)))

    def close(self) -> None:
        with naming_failures("write results to", self._folder):
            self._files.close()


def _open_to_append(path: Path, unfinished_bytes: int) -> TextIO:
    """Line by line. What a killed run left unfinished is dropped first."""
    if unfinished_bytes:
        os.truncate(path, path.stat().st_size - unfinished_bytes)
    return path.open("a", encoding="utf-8", newline="", buffering=1)


def _unfinished_bytes(path: Path) -> int:
    """Those after the last line end."""
    with path.open("a+b") as file:
        size = end = file.tell()
        while end > 0:
            start = file.seek(max(0, end - 65536))
            if (newline := file.read(end - start).rfind(b"\n")) >= 0:
                return size - (start + newline + 1)
            end = start
    return size


def read_results(folder: Path) -> Iterator[Result]:
    return _Table(folder / TABLE).results(_FIRST_COLUMNS)


class _Table:
    """Reading its `results` also shows its form."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.headings: list[str] = []
        self.line_end = "\n"
        self.lacks_line_end = False
        self.unfinished_bytes = 0
        self._line = ""

    def results(self, required: tuple[str, ...]) -> Iterator[Result]:
        path = self._path
        if not os.path.lexists(path):
            return
        with naming_failures("read", path), path.open(encoding="utf-8-sig", newline="") as file:
            reader = csv.reader(self._lines(file))
            try:
                rows = ([cell.strip() for cell in row] for row in reader if "".join(row).strip())
                self._read_headings(next(rows, []), required)
                for row in rows:
                    if self.lacks_line_end and self._is_cut_short(row):
                        log.warning("the last line of %s is unfinished, and is left out", path)
                        self.unfinished_bytes = len(self._line.encode())
                        self.lacks_line_end = False
                    elif len(row) != len(self.headings):
                        raise ValueError(f"it has {len(row)} cells under {len(self.headings)} headings")
                    else:
                        yield _read_row(dict(zip(self.headings, row, strict=True)))
            except UnicodeDecodeError:
                raise
            except (ValueError, csv.Error) as error:
                raise GoalieError(f"{path}, line {reader.line_num}, is damaged: {error}") from None

    def _read_headings(self, row: list[str], required: tuple[str, ...]) -> None:
        self.headings = [heading.lower() for heading in row]
        for name in required if row else ():
            if self.headings.count(name) != 1:
                raise GoalieError(
                    f"{self._path} needs exactly one column {name!r}; "
                    "save it with commas between the cells, and with its headings in the first line"
                )

    def _is_cut_short(self, row: list[str]) -> bool:
        return len(row) < len(self.headings) or (not row[-1] and self.headings[-1] in _COUNTS)

    def _lines(self, file: TextIO) -> Iterator[str]:
        for line in iter(lambda: file.readline(MAX_TEXT_BYTES), ""):
            if len(line) == MAX_TEXT_BYTES:
                raise ValueError("the next line is longer than 1 MiB")
            self._line = line
            line_end = line[len(line.rstrip("\r\n")) :]
            self.line_end = line_end or self.line_end
            self.lacks_line_end = not line_end
            yield line


_COUNTS = ("trial", "goals", "cycles", "faults", "stops", "wide", "void", "restarts")


def _read_row(cells: dict[str, str]) -> Result:
    counts = {name: _count(name, cells[name]) for name in _COUNTS if name in cells}
    x, y, target_y = (number(cells[name]) if cells[name] else None for name in ("x", "y", "target_y"))
    outcome = cells["outcome"].lower()
    if outcome != PLAYED and outcome not in OUTCOME_NAMES:
        raise ValueError(f"{outcome!r} is no outcome")
    if outcome != PLAYED and counts["goals"] != (not is_save(OUTCOME_NAMES.index(outcome))):
        raise ValueError(f"the outcome {outcome!r} does not go with {counts['goals']} goals")
    cause = Void(cells["void_cause"].lower()) if cells.get("void_cause") else None
    trick = cells.get("trick", "").lower() or None
    values: dict[str, Any] = counts | {"x": x, "y": y, "target_y": target_y}
    return Result(goalie=cells["goalie"], outcome=outcome, void_cause=cause, trick=trick, **values)


def _count(name: str, cell: str) -> int:
    value = int(cell) if cell.isdecimal() else number(cell)  # pandas may write 1.0
    if value != int(value) or not 0 <= value < (MAX_TRIALS if name == "trial" else 1 << 32):
        raise ValueError(f"{name} cannot be {cell}")
    return int(value)


def read_traces(folder: Path) -> Iterator[tuple[str, int, bytes]]:
    """Each trace's goalie, trial and whole line. A trial that was played again comes again."""
    path = folder / TRACES
    if not path.exists():
        return
    with naming_failures("read", path), path.open("rb") as file:
        for line in file:
            if (start := _TRACE_START.match(line)) and line.endswith(b"\n"):
                yield json.loads(start[1]), int(start[2]), line
