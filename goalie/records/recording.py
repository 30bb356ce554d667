"""A client's datagrams and timer wake-ups, one JSON object a line, after a header."""

import json
from pathlib import Path
from typing import Literal

from goalie.files import naming_failures

FORMAT = "goalie-recording"
VERSION = 1

Direction = Literal["in", "out", "wake"]


class Recorder:
    """Writes each line at once, so that a crash loses nothing. It never overwrites a file."""

    def __init__(self, path: Path, *, seed: int, policy: str, policy_hash: str) -> None:
        self._path, self._has_events = path, False
        with naming_failures("record to", path):
            self._file = path.open("x", encoding="utf-8", buffering=1)
        self._write({"format": FORMAT, "version": VERSION, "seed": seed, "policy": policy, "policy_hash": policy_hash})

    def write(self, seconds: float, direction: Direction, text: str) -> None:
        self._has_events |= direction == "in"
        self._write({"t": seconds, "who": "goalie", "dir": direction, "text": text})

    def close(self) -> None:
        self._file.close()
        if not self._has_events:  # no server answered, so leave the name free for the next try
            self._path.unlink()

    def _write(self, line: dict[str, object]) -> None:
        with naming_failures("record to", self._path):
            self._file.write(json.dumps(line, separators=(",", ":")) + "\n")
