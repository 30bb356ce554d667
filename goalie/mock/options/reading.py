"""rcssserver's option syntax: `server::NAME=VALUE`, `player::NAME=VALUE` and `include=FILE`."""

import logging
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from goalie.errors import GoalieError, suggestion
from goalie.files import read_text
from goalie.mock.options.defaults import HONOURED, IGNORED, NOT_MODELLED, PLAYER, Value
from goalie.physics.params import MAX_PLAYER_TYPES, ServerParams, updated
from goalie.protocol.sexpr import is_number

MAX_INCLUDES = 32  # files read in all
MAX_HALVES = 100

_SETTING = re.compile(r"(?:--)?([\w:]+)\s*=\s*(.*)")
_COMMENT = re.compile(r"""('[^'\n]*'|"[^"\n]*")|/\*.*?(?:\*/|\Z)|(?:#|//)[^\n]*""", re.DOTALL)
_TRUTHS = {"true": True, "on": True, "1": True, "false": False, "off": False, "0": False}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Options:
    """Every option's value, by name."""

    server: dict[str, Any]
    player: dict[str, Any]
    physics: ServerParams

    def __getitem__(self, option: str) -> Any:
        module, _, name = option.partition("::")
        return (self.server if module == "server" else self.player)[name]

    def warn_of_what_is_not_modelled(self) -> None:
        for name, default in NOT_MODELLED.items():
            if self.server[name] != default:
                log.warning("the mock does not model server::%s, and plays as if it were not set", name)


def read_options(arguments: Iterable[str] = ()) -> Options:
    """Later arguments override earlier ones."""
    tables: dict[str, dict[str, Any]] = {
        "server": asdict(ServerParams()) | HONOURED | IGNORED | NOT_MODELLED,
        "player": dict(PLAYER),
    }
    for origin, name, text in _settings((("", argument) for argument in arguments), (), []):
        module, _, key = name.partition("::")
        if module == "CSVSaver":  # in rcssserver's own files, and of no concern here
            continue
        if key not in tables.get(module, ()):
            known = [f"{module}::{key}" for module, table in tables.items() for key in table]
            raise GoalieError(f"{origin}unknown option {name!r}{suggestion(name, known)}")
        tables[module][key] = _convert(f"{origin}{name}", text, tables[module][key])
    _check_ranges(tables["server"], tables["player"])
    try:
        return Options(tables["server"], tables["player"], updated(ServerParams(), tables["server"]))
    except ValueError as error:
        raise GoalieError(f"server::{error}") from None


def without_includes(arguments: Iterable[str], folder: Path) -> tuple[str, ...]:
    """The arguments, with each included file's settings in its place. The file is looked for in `folder` first.

    A file that rcssserver wrote lists every option, so only those that were changed in it are kept.
    """
    defaults = read_options()
    settings: list[str] = []
    for argument in arguments:
        match = _SETTING.fullmatch(argument.strip())
        if match is None or match[1].lower() != "include":
            settings.append(argument)
            continue
        name = match[2].strip("'\"")
        path = folder / name if os.path.exists(folder / name) else Path(name)
        include = f"include={path}"
        options = read_options([include])
        keys = dict.fromkeys(key for _, key, _ in _settings([("", include)], (), []) if not key.startswith("CSVSaver"))
        is_complete = any(key.endswith("::version") for key in keys)
        for key in keys:
            settings = [earlier for earlier in settings if name_of(earlier) != key]
            if not (key.endswith("::version") or (is_complete and options[key] == defaults[key])):
                settings.append(f"{key}={_as_argument(options[key])}")
    return tuple(settings)


def name_of(argument: str) -> str | None:
    match = _SETTING.fullmatch(argument.strip())
    return match and match[1]


def _as_argument(value: Value) -> str:
    return f"'{value}'" if isinstance(value, str) else str(value).lower()


def _settings(
    lines: Iterable[tuple[str, str]], open_files: tuple[Path, ...], included: list[Path]
) -> Iterator[tuple[str, str, str]]:
    """The lines come from the last of `open_files`, or from the command line if there is none."""
    for origin, line in lines:
        match = _SETTING.fullmatch(line.strip())
        if match is None:
            raise GoalieError(f"{origin}{line.strip()[:60]!r} is not of the form server::NAME=VALUE or include=FILE")
        name = match[1]
        value = match[2].strip("'\"")
        if name.lower() != "include":
            yield origin, name, value
            continue
        path = open_files[-1].parent / value if open_files else Path(value)
        if path in open_files:  # rcssserver passes over a file that it is already reading
            continue
        if len(included) == MAX_INCLUDES:
            raise GoalieError(f"{origin}more than {MAX_INCLUDES} files are included; does a file include itself?")
        included.append(path)
        yield from _settings(_lines_of(path), (*open_files, path), included)


def _lines_of(path: Path) -> Iterator[tuple[str, str]]:
    def blank(found: re.Match[str]) -> str:
        if found[0].startswith("/*") and not found[0].endswith("*/"):
            raise GoalieError(f"{path} has a /* comment that is never closed")
        return found[1] or "\n" * found[0].count("\n")

    for number, line in enumerate(_COMMENT.sub(blank, read_text(path)).splitlines(), start=1):
        if line.strip():
            yield f"{path}, line {number}: ", line


def _convert(name: str, text: str, default: Value) -> Value:
    if isinstance(default, str):
        return text
    if isinstance(default, bool):
        if text.lower() not in _TRUTHS:
            raise GoalieError(f"{name} must be true or false, not {text!r}")
        return _TRUTHS[text.lower()]
    if not is_number(text) or (isinstance(default, int) and not float(text).is_integer()):
        raise GoalieError(f"{name} must be a {'whole ' if isinstance(default, int) else ''}number, not {text!r}")
    return type(default)(float(text))


def _check_ranges(server: dict[str, Any], player: dict[str, Any]) -> None:
    for name in ("port", "coach_port", "olcoach_port"):
        if not 0 < server[name] < 65536:
            raise GoalieError(f"server::{name} must be from 1 to 65535, not {server[name]}")
    for name in ("simulator_step", "slow_down_factor"):
        if server[name] < 1:
            raise GoalieError(f"server::{name} must be at least 1, not {server[name]}")
    for name in ("nr_normal_halfs", "nr_extra_halfs"):
        if not 0 <= server[name] <= MAX_HALVES:
            raise GoalieError(f"server::{name} must be from 0 to {MAX_HALVES}, not {server[name]}")
    if server["half_time"] == 0:
        raise GoalieError("server::half_time cannot be 0; use -1 for a game without an end")
    if not 1 <= player["player_types"] <= MAX_PLAYER_TYPES:
        raise GoalieError(f"player::player_types must be from 1 to {MAX_PLAYER_TYPES}")
