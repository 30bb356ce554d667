"""A trainer's connection, which hands a script the exact state of each cycle."""

import asyncio
from collections.abc import Callable, Generator, Sequence
from typing import Any, NamedTuple, TypeVar

from goalie.client.connection import NEWEST_VERSION, Connection
from goalie.client.link import Link
from goalie.protocol.commands import DONE, Command, Join, Switch, Word
from goalie.protocol.messages import Hear, Message, Params, SeeGlobal, TeamNames, Think

T = TypeVar("T")


class Cycle(NamedTuple):
    view: SeeGlobal
    calls: list[str]  # the referee's words since the previous cycle


# Yields one cycle's commands, and is sent the next cycle. It is a generator rather than a coroutine so that a
# cycle costs no turn of the event loop.
Script = Generator[Sequence[Command], Cycle, T]


class TrainerConnection(Connection):
    PROBE = Word("check_ball")

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.server_params: dict[str, float | str] = {}
        self.team_names: dict[str, str] = {}  # by side, as of the last `team_names` command
        self.before_done: list[Callable[[], None]] = []  # in synch mode, run before the cycle is released
        self.cycles = 0
        self._view: SeeGlobal | None = None
        self._calls: list[str] = []
        self._script: Script[Any] | None = None
        self._result: asyncio.Future[Any] | None = None
        self._is_started = False

    async def join(self) -> None:
        await self._join("a trainer", Join(NEWEST_VERSION))
        self.send(Switch("ear"))
        self.send(Switch("eye"))

    async def perform(self, script: Script[T]) -> T:
        """Run a script from the next cycle on. Between scripts the game goes on untouched."""
        self._script, self._is_started = script, False
        self._result = result = asyncio.get_running_loop().create_future()
        try:
            value: T = await result
        finally:
            self._script = None
        return value

    def close(self) -> None:
        if self._has_joined:  # there is no `bye`: the server frees the slot when its next message bounces
            self.send(DONE)
        super().close()

    def handle(self, message: Message) -> None:
        match message:
            case SeeGlobal():
                self._view = message
                if not self.is_synchronous:
                    self._advance_script()
            case Think():
                self._advance_script()
                for release in self.before_done:
                    release()
                self.send(DONE)
            case Hear(sender="referee"):
                self._calls.append(message.text)
            case Params(kind="server_param"):
                self.server_params = message.values
            case TeamNames():
                self.team_names = message.by_side

    def _advance_script(self) -> None:
        self.cycles += 1
        calls, self._calls = self._calls, []
        if self._script is None or self._view is None or self._result is None or self._result.done():
            return
        try:
            commands = self._script.send(Cycle(self._view, calls)) if self._is_started else next(self._script)
        except StopIteration as end:
            self._result.set_result(end.value)
        except Exception as error:
            self._result.set_exception(error)
        else:
            self._is_started = True
            for command in commands:  # the server reads one command from each datagram
                self.send(command)
