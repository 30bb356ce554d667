"""`run.json`, which holds all that decides a run's results, so that two runs are never mixed."""

import json
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from goalie.errors import GoalieError
from goalie.files import check_format, read_json, read_text, replacing

FORMAT = "goalie-results"
VERSION = 2
MANIFEST = "run.json"

_OF_NO_CONSEQUENCE = re.compile(r"port$|log|^random_seed$")  # these differ between the servers of one run


class Announcement(NamedTuple):
    """The parameters that a server says it plays by, under the names of its options."""

    options: dict[str, float | str]

    @classmethod
    def of(cls, server: Mapping[str, float | str], player: Mapping[str, float | str]) -> "Announcement":
        return cls(
            {
                f"{module}::{name}": value
                for module, values in (("server", server), ("player", player))
                for name, value in values.items()
                if not _OF_NO_CONSEQUENCE.search(name)
            }
        )

    @classmethod
    def stored_in(cls, manifest: dict[str, Any]) -> "Announcement":
        options = manifest.get("announced")
        return cls(options if isinstance(options, dict) else {})

    @property
    def is_realtime(self) -> bool:
        return not self.options.get("server::synch_mode")

    def difference_from(self, earlier: "Announcement") -> str | None:
        """The first parameter that differs, in words."""
        for name in sorted(self.options.keys() | earlier.options.keys()):
            now, then = (each.options.get(name, "nothing") for each in (self, earlier))
            if now != then:
                return f"{now} for {name}, and earlier trials were played with {then}"
        return None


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


def refuse_if_biased(folder: Path, manifest: dict[str, Any]) -> None:
    if reason := manifest.get("biased"):
        raise GoalieError(f"{folder} holds a run that was stopped: {reason}")


def write_manifest(folder: Path, facts: dict[str, Any]) -> None:
    with replacing(folder / MANIFEST) as file:
        file.write(json.dumps({"format": FORMAT, "version": VERSION} | facts, indent=1).encode())
