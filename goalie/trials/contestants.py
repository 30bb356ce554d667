"""The goalies that a run compares."""

import hashlib
import os
import re
import shlex
import shutil
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from goalie.errors import GoalieError
from goalie.keeper.policies import open_policy
from goalie.policy import Policy

_NAMED = re.compile(r"\S+: ")
_PLACEHOLDER = re.compile(r"\{(host|port|team)\}|\$\{(\w+)\}|\$(\w+)")


@dataclass(frozen=True)
class Contestant:
    """One of our policies, or a program to start. With neither, it is a goalie that is started elsewhere."""

    name: str
    policy: Policy | None = None
    command: str | None = None
    exploration: float = 0.0  # how often the policy chooses at random, while it learns

    def actions(self) -> dict[str, tuple[str, ...]]:
        """Each table's action names, which label the Q values in a trace."""
        return {name: table.actions for name, table in self.policy.tables.items()} if self.policy else {}

    def identity(self) -> str:
        """What must be unchanged for a run to resume."""
        return self.policy.fingerprint() if self.policy else self.command or ""


AWAITED = Contestant("awaited")


def from_policy(name: str | Path, module: str | Path | None = None) -> Contestant:
    return Contestant(Path(name).stem, policy=open_policy(name, module))


def from_command(command: str) -> Contestant:
    name, rest = name_and_command(command)
    return Contestant(name, command=rest)


def name_and_command(command: str) -> tuple[str, str]:
    """A player is named after its program, unless the command starts with `NAME: `."""
    name, _, rest = command.partition(": ") if _NAMED.match(command) else ("", "", command)
    program = command_words(rest, "", 0, "")[0]
    return name or Path(program).name, rest


def named_files(command: str) -> list[str]:
    """The program, and each file among the command's words, also after an option's `=`."""
    program, *arguments = command_words(command, "", 0, "")
    values = (os.path.expanduser(argument.partition("=")[2]) for argument in arguments)
    words = shutil.which(program) or program, *arguments, *values
    return [word for word in words if os.path.isfile(word)]


def files_digest(paths: list[str]) -> str:
    digest = hashlib.sha256()
    for path in filter(os.path.isfile, paths):
        with suppress(OSError), open(path, "rb") as file:
            digest.update(hashlib.file_digest(file, "sha256").digest())
    return digest.hexdigest()


def command_words(command: str, host: str, port: int, team: str) -> list[str]:
    """Split as a shell would, then fill in {host}, {port}, {team} and $VARIABLES. No shell ever runs it."""
    values = {"host": host, "port": str(port), "team": team}

    def fill(found: re.Match[str]) -> str:
        if found[1]:
            return values[found[1]]
        if (variable := found[2] or found[3]) not in os.environ:
            raise GoalieError(f"${variable} is not set, and the command {command!r} needs it")
        return os.environ[variable]

    try:
        words = shlex.split(command)
    except ValueError as error:
        raise GoalieError(f"cannot read the command {command!r}: {error}") from None
    if "{port}" not in command:
        raise GoalieError(f"the command {command!r} needs {{port}}, to be told where the server listens")
    return [os.path.expanduser(_PLACEHOLDER.sub(fill, word)) for word in words]
