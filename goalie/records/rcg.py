"""Reading a game log: text versions 4 to 6 or JSON, gzipped or not."""

import gzip
import json
import re
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO, Any, NamedTuple

from goalie.errors import GoalieError
from goalie.files import naming_failures
from goalie.protocol.parse import named_values
from goalie.protocol.sexpr import NUMBER, point, read

MAX_LINE = 1 << 16
MAX_FRAMES, MAX_LINES = 2_000_000, 4_000_000

_SHOW = re.compile(rf"\(show (\d+) \(\(b\) ({NUMBER}) ({NUMBER}) ({NUMBER}) ({NUMBER})\).*\)\)\)")
_STATE = re.compile(r"\(\(([lr]) \d+\) \d+ (0x[0-9a-f]+) ")
_KICK, _KICK_FAULT, _TACKLE, _TACKLE_FAULT = 0x2, 0x4, 0x1000, 0x2000


class Frame(NamedTuple):
    time: int
    play_mode: str
    ball_pos: complex
    ball_vel: complex
    kickers: str  # "l", "r", both or neither: the sides with a player who has just kicked or tackled


@dataclass
class GameLog:
    teams: dict[str, str] = field(default_factory=dict)  # by side
    score: dict[str, int] = field(default_factory=dict)
    server_params: dict[str, Any] = field(default_factory=dict)
    frames: list[Frame] = field(default_factory=list)
    cut_short: str | None = None  # where and why reading stopped, if the file is not whole
    is_closed: bool = False  # the server got to write its last line
    play_mode: str = "before_kick_off"


def is_game_log(path: Path) -> bool:
    return path.name.lower().endswith((".rcg", ".rcg.gz"))


def read_game_log(path: Path) -> GameLog:
    """All that can be read, up to the first damage."""
    log, number = GameLog(), 1
    with naming_failures("read", path), path.open("rb") as raw:
        lines = _lines(gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw)
        try:
            header = next(lines, "")
            if header not in ("ULG4", "ULG5", "ULG6", "["):
                raise GoalieError(f"{path} is no game log of text version 4 to 6 or JSON; binary ones are not read")
            for number, line in enumerate(lines, start=2):
                log.is_closed |= line == "]" or (line.startswith("(msg ") and '"(result ' in line)
                if line and line != "]":
                    (_add_json if header == "[" else _add_text)(log, line)
                if len(log.frames) > MAX_FRAMES or number > MAX_LINES:
                    raise GoalieError(f"{path} is over the limit of {MAX_FRAMES:,} cycles or {MAX_LINES:,} lines")
            if not (log.is_closed or (header != "[" and log.play_mode == "time_over")):
                raise EOFError
        except (
            ValueError,
            LookupError,
            TypeError,
            AttributeError,
            RecursionError,
            OverflowError,
            EOFError,
            zlib.error,
            gzip.BadGzipFile,
        ):
            where = f"after cycle {log.frames[-1].time}" if log.frames else "before the first cycle"
            log.cut_short = f"the log is cut short or damaged at line {number}, {where}"
    return log


def _lines(file: IO[bytes] | gzip.GzipFile) -> Iterator[str]:
    while line := file.readline(MAX_LINE):
        yield line.decode("utf-8-sig", errors="replace").strip()


def _add_text(log: GameLog, line: str) -> None:
    if show := _SHOW.fullmatch(line):
        time, x, y, vx, vy = show.groups()
        kickers = _kickers((side, int(state, 16)) for side, state in _STATE.findall(line))
        log.frames.append(
            Frame(int(time), log.play_mode, complex(float(x), float(y)), complex(float(vx), float(vy)), kickers)
        )
    elif not line.startswith("(msg "):
        match read(line):
            case ["playmode", _, str(mode)]:
                log.play_mode = mode
            case ["team", _, str(left), str(right), str(left_goals), str(right_goals), *_]:
                log.teams, log.score = {"l": left, "r": right}, {"l": int(left_goals), "r": int(right_goals)}
            case ["server_param", *pairs]:
                log.server_params = named_values(pairs)
            case ["show", *_]:
                raise ValueError("not a whole show")


def _add_json(log: GameLog, line: str) -> None:
    ((kind, body),) = json.loads(line.removesuffix(",")).items()
    if kind == "show":
        pos, vel = (point(str(body["ball"][x]), str(body["ball"][y])) for x, y in (("x", "y"), ("vx", "vy")))
        kickers = _kickers((player["side"], player["state"]) for player in body["players"])
        log.frames.append(Frame(int(body["time"]), log.play_mode, pos, vel, kickers))
    elif kind == "playmode":
        log.play_mode = str(body["mode"])
    elif kind == "team":
        log.teams = {side: str(body[side]["name"]) for side in "lr"}
        log.score = {side: int(body[side]["score"]) for side in "lr"}
    elif kind == "server_param":
        log.server_params = dict(body)


def _kickers(states: Iterator[tuple[str, int]]) -> str:
    sides = {
        side
        for side, state in states
        if state & (_KICK | _KICK_FAULT) == _KICK or state & (_TACKLE | _TACKLE_FAULT) == _TACKLE
    }
    return "".join(sorted(sides))
