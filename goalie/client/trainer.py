"""A trainer's connection, which hands a script the exact state of each cycle.

Datagrams may be lost, repeated or late. A script never gets an older view after a newer one, nor a call twice. It may
miss either, and it may get one time again and again, because the server's clock stands still during some stoppages.
"""

import asyncio
from collections import Counter, deque
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from goalie.client.connection import NEWEST_VERSION, PATIENCE, RESEND_SECONDS, Connection
from goalie.client.link import Link
from goalie.errors import GoalieError
from goalie.protocol.commands import DONE, Command, Join, Switch, Word
from goalie.protocol.messages import Hear, Message, Ok, Params, SeeGlobal, TeamNames, Think

T = TypeVar("T")

STALL_SECONDS = 1.2  # in synch mode, the server goes on without a client after 1.25
CALLS_REMEMBERED = 32


class Cycle(NamedTuple):
    view: SeeGlobal
    calls: list[Hear]  # the referee's, as far as they have arrived since the previous cycle


# Yields one cycle's commands, and is sent the next cycle. It is a generator rather than a coroutine so that a
# cycle costs no turn of the event loop.
Script = Generator[Sequence[Command], Cycle, T]


class TrainerConnection(Connection):
    PROBE = Word("check_ball")

    def __init__(self, link: Link) -> None:
        super().__init__(link)
        self.server_params: dict[str, float | str] = {}
        self.player_params: dict[str, float | str] = {}
        self.team_names: dict[str, str] = {}  # by side, as of the last `team_names` command
        self.before_done: list[Callable[[], None]] = []  # in synch mode, run before the cycle is released
        self.confirmed = Counter[str]()  # how often the server has answered each command with `ok`
        self.cycles = 0
        self.time = 0
        self.stalls = 0  # the latest cycles in a row in which synch mode gave up waiting for someone
        self._view_seconds = link.now()
        self._calls: list[Hear] = []
        self._recent_calls: deque[Hear] = deque(maxlen=CALLS_REMEMBERED)
        self._script: Script[Any] | None = None
        self._result: asyncio.Future[Any] | None = None
        self._is_started = False
        self._is_ready = asyncio.Event()

    async def join(self) -> None:
        await self._join("a trainer", Join(NEWEST_VERSION))
        for _ in range(int(PATIENCE / RESEND_SECONDS)):
            self.send(Switch("ear"))
            self.send(Switch("eye"))
            with suppress(TimeoutError):
                await asyncio.wait_for(self._is_ready.wait(), RESEND_SECONDS)
                break
        if not (self._is_ready.is_set() and self.server_params and self.player_params):
            raise GoalieError(f"part of the greeting from the server at {self.link.where} was lost; check the network")

    async def perform(self, script: Script[T]) -> T:
        """Run a script from the next cycle on. Between scripts the game goes on untouched."""
        self._script = script
        self._is_started = False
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
            case SeeGlobal() if message.time >= self.time:
                self._see(message)
            case Think():
                for release in self.before_done:
                    release()
                self.send(DONE)
            case Ok():
                self.confirmed[message.command] += 1
                if self.confirmed["ear"] and self.confirmed["eye"]:
                    self._is_ready.set()
            case Hear(sender="referee") if message not in self._recent_calls:
                self._recent_calls.append(message)
                self._calls.append(message)
            case Params(kind="server_param"):
                self.server_params = message.values
            case Params(kind="player_param"):
                self.player_params = message.values
            case TeamNames():
                self.confirmed["team_names"] += 1
                self.team_names = message.by_side

    def _see(self, view: SeeGlobal) -> None:
        has_stalled = self.is_synchronous and self._last_heard - self._view_seconds > STALL_SECONDS
        self.stalls = self.stalls + 1 if has_stalled else 0
        self._view_seconds = self._last_heard
        self.cycles += 1
        self.time = view.time
        cycle = Cycle(view, self._calls)
        self._calls = []
        if self._script and self._result and not self._result.done():
            self._advance(self._script, self._result, cycle)

    def _advance(self, script: Script[Any], result: asyncio.Future[Any], cycle: Cycle) -> None:
        try:
            commands = script.send(cycle) if self._is_started else next(script)
        except StopIteration as end:
            result.set_result(end.value)
        except Exception as error:
            result.set_exception(error)
        else:
            self._is_started = True
            for command in commands:  # the server reads one command from each datagram
                self.send(command)
