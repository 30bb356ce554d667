"""Reading a game log: text versions 4 to 6 or JSON, gzipped or not."""

import codecs
import gzip
import io
import json
import re
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from goalie.errors import GoalieError
from goalie.files import naming_failures
from goalie.protocol.messages import SeeGlobal, TruePlayer
from goalie.protocol.parse import named_values
from goalie.protocol.player_state_bits import GOALIE, KICK, KICK_FAULT, PRESENT, TACKLE, TACKLE_FAULT
from goalie.protocol.sexpr import NUMBER, point, read, whole

MAX_LINE = 1 << 16
MAX_FRAMES = 2_000_000
MAX_LINES = 4_000_000
START_BYTES = 64

_HEADER = re.compile(rb'ULG[\x02\x03]|ULG\d\s*(?:\n|\Z)|\[\r?\n\{"')  # binary, text or JSON
_ESCAPE = re.compile(rb"\\.")
_SHOW = re.compile(rf"\(show (\d+) \(\(b\) ({NUMBER}) ({NUMBER}) ({NUMBER}) ({NUMBER})\).*\)\)\)")
_STATE = re.compile(r"\(\(([lr]) \d+\) \d+ (0x[0-9a-f]+) ")
_PLAYER = re.compile(rf"\(\(([lr]) (\d+)\) \d+ (0x[0-9a-f]+){f' ({NUMBER})' * 6}")
_PLAYER_KEYS = "x", "y", "vx", "vy", "body", "neck"


class Frame(NamedTuple):
    time: int
    play_mode: str
    ball_pos: complex
    ball_vel: complex
    kickers: str  # "l", "r", both or neither: the sides with a player who has just kicked or tackled
    score: dict[str, int]
    shoot_out_score: dict[str, int]


@dataclass
class GameLog:
    teams: dict[str, str] = field(default_factory=dict)  # by side
    score: dict[str, int] = field(default_factory=dict)
    shoot_out_score: dict[str, int] = field(default_factory=dict)
    server_params: dict[str, Any] = field(default_factory=dict)
    frames: list[Frame] = field(default_factory=list)
    cut_short: str | None = None  # where and why reading stopped, if the file is not whole
    is_closed: bool = False  # the server got to write its last line
    play_mode: str = "before_kick_off"

    def add_frame(self, time: int, ball_pos: complex, ball_vel: complex, kickers: str) -> None:
        """Frames share the scores' dictionaries, so those are replaced and never changed."""
        self.frames.append(Frame(time, self.play_mode, ball_pos, ball_vel, kickers, self.score, self.shoot_out_score))


def is_game_log(path: Path) -> bool:
    """By how the file begins. Only where that cannot tell, as in a pipe or an empty file, does the name decide."""
    start = _start_of(path)
    if _HEADER.match(start):
        return True
    is_other_text = bool(start) and b"\0" not in start
    return not is_other_text and path.name.lower().endswith((".rcg", ".rcg.gz"))


def _start_of(path: Path) -> bytes:
    """Nothing for a pipe or a device, which a look could block on or use up."""
    with suppress(OSError, EOFError, zlib.error):
        if path.is_file():
            with path.open("rb") as raw:
                return _unpacked(raw).read(START_BYTES).removeprefix(codecs.BOM_UTF8)
    return b""


def _unpacked(raw: io.BufferedReader) -> io.BufferedIOBase:
    return gzip.GzipFile(fileobj=raw) if raw.peek(2)[:2] == b"\x1f\x8b" else raw


def read_game_log(path: Path, on_open_play: Callable[[SeeGlobal], None] | None = None) -> GameLog:
    """All that can be read, up to the first damage. The players are too many to keep, so a callback is shown them."""
    log = GameLog()
    number = 1
    with naming_failures("read", path), path.open("rb") as raw:
        lines = _lines(_unpacked(raw))
        try:
            header = next(lines, None)
            if header is None:
                raise GoalieError(f"{path} is empty; is its server still running, or was it killed?")
            if header not in ("ULG4", "ULG5", "ULG6", "["):
                raise GoalieError(f"{path} is no game log of text version 4 to 6 or JSON; binary ones are not read")
            for number, line in enumerate(lines, start=2):
                log.is_closed |= line == "]" or (line.startswith("(msg ") and '"(result ' in line)
                frames = len(log.frames)
                if line and line != "]":
                    (_add_json if header == "[" else _add_text)(log, line)
                if on_open_play and len(log.frames) > frames and log.play_mode == "play_on":
                    on_open_play(_view_of(log.frames[-1], line, is_json=header == "["))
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


def _lines(file: io.BufferedIOBase) -> Iterator[str]:
    while line := file.readline(MAX_LINE):
        # In JSON the server escapes only quotes and backslashes, so a client's newline breaks a message's line.
        is_open = line.startswith(b'{"msg"') and _has_odd_quotes(line)
        while is_open and len(line) < MAX_LINE and (more := file.readline(MAX_LINE)):
            line += more
            is_open = not _has_odd_quotes(more)
        yield line.decode("utf-8-sig", errors="replace").strip()


def _has_odd_quotes(line: bytes) -> bool:
    return _ESCAPE.sub(b"", line).count(b'"') % 2 == 1


def _add_text(log: GameLog, line: str) -> None:
    if show := _SHOW.fullmatch(line):
        time, x, y, vx, vy = show.groups()
        kickers = _kickers((side, int(state, 16)) for side, state in _STATE.findall(line))
        log.add_frame(int(time), complex(float(x), float(y)), complex(float(vx), float(vy)), kickers)
    elif not line.startswith("(msg "):
        match read(line):
            case ["playmode", _, str(mode)]:
                log.play_mode = mode
            case ["team", _, str(left), str(right), str(left_goals), str(right_goals), *penalties]:
                log.teams = {"l": left, "r": right}
                log.score = {"l": int(left_goals), "r": int(right_goals)}
                log.shoot_out_score = {side: whole(scored) for side, scored in zip("lr", penalties[::2], strict=False)}
            case ["server_param", *pairs]:
                log.server_params = named_values(pairs)
            case ["show", *_]:
                raise ValueError("not a whole show")


def _add_json(log: GameLog, line: str) -> None:
    ((kind, body),) = json.loads(line.removesuffix(","), strict=False).items()  # messages hold control bytes
    if kind == "show":
        pos, vel = (point(str(body["ball"][x]), str(body["ball"][y])) for x, y in (("x", "y"), ("vx", "vy")))
        kickers = _kickers((player["side"], player["state"]) for player in body["players"])
        log.add_frame(int(body["time"]), pos, vel, kickers)
    elif kind == "playmode":
        log.play_mode = str(body["mode"])
    elif kind == "team":
        log.teams = {side: str(body[side]["name"]) for side in "lr"}
        log.score = {side: int(body[side]["score"]) for side in "lr"}
        log.shoot_out_score = {side: int(body[side].get("pen_score", 0)) for side in "lr"}
    elif kind == "server_param":
        log.server_params = dict(body)


def _view_of(frame: Frame, line: str, *, is_json: bool) -> SeeGlobal:
    if is_json:
        shown = json.loads(line.removesuffix(","))["show"]["players"]
        rows = [(one["side"], one["unum"], one["state"], [str(one[key]) for key in _PLAYER_KEYS]) for one in shown]
    else:
        rows = [(side, shirt, int(state, 16), rest) for side, shirt, state, *rest in _PLAYER.findall(line)]
    players = (_player(side, int(shirt), state, rest) for side, shirt, state, rest in rows if state & PRESENT)
    return SeeGlobal(frame.time, frame.ball_pos, frame.ball_vel, tuple(players))


def _player(side: str, shirt: int, state: int, numbers: list[str]) -> TruePlayer:
    x, y, vx, vy, body, neck = numbers
    mark = "t" if state & TACKLE else "k" if state & KICK else None
    return TruePlayer(side, shirt, bool(state & GOALIE), point(x, y), point(vx, vy), float(body), float(neck), mark)


def _kickers(states: Iterator[tuple[str, int]]) -> str:
    sides = {
        side
        for side, state in states
        if state & (KICK | KICK_FAULT) == KICK or state & (TACKLE | TACKLE_FAULT) == TACKLE
    }
    return "".join(sorted(sides))
