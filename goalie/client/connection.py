"""What a player's and a trainer's connection share: joining, reading, recording and noticing a dead server."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Callable
from functools import partial

from goalie.client.link import ALREADY_JOINED, Link
from goalie.errors import GoalieError
from goalie.protocol.commands import Command, Join
from goalie.protocol.messages import Error, Init, Message, Params
from goalie.protocol.parse import parse
from goalie.protocol.sexpr import MalformedError
from goalie.records.recording import Recorder

OLDEST_VERSION = 14
NEWEST_VERSION = 19
PATIENCE = 10.0  # seconds of silence before a server counts as absent
PROBE_AFTER = 1.5  # seconds of silence; longer than synch mode waits for a slow client
RESEND_SECONDS = 0.25
QUIET_TRIES = 8  # before it says whom it is waiting for

log = logging.getLogger(__name__)


class RefusedError(GoalieError):
    """The server answered the handshake with an error."""

    def __init__(self, where: str, who: str, reason: str) -> None:
        self.reason = reason
        advice = next((advice for word, advice in _ADVICE.items() if word in reason), "see the server's output")
        super().__init__(f"the server at {where} refused {who} ({reason}): {advice}")


_ADVICE = {
    "goalie": "that team is full or has had a goalie, or the server is older than version "
    f"{OLDEST_VERSION}; use another team name, or `play --reconnect 1` if that goalie has left",
    "no_more_team": "two other teams are there; use one of their names or restart the server",
    "no_such_team": "nobody has worn that shirt; check the team and the number",
    "teamname": "choose another team name",
    "without_coach_mode": "start it with server::coach_w_referee=true server::half_time=-1",
    "already_have": "another trainer is connected; stop it or restart the server",
    "version": f"it must be of version {OLDEST_VERSION} or later",
}


class Connection(ABC):
    PROBE: Command  # a harmless question

    def __init__(self, link: Link, recorder: Recorder | None = None) -> None:
        self.link = link
        self.recorder = recorder
        self.version = NEWEST_VERSION
        self.is_synchronous = False  # the server is in synch mode
        self.messages = self.unparsed = 0
        self._has_joined = False
        self._answer: asyncio.Future[Init | Error] | None = None
        self._last_heard = link.now()
        self._failure: Exception | None = None
        link.listen(partial(self.guarded, self.receive))

    @abstractmethod
    def handle(self, message: Message) -> None: ...

    def receive(self, datagram: str | Message) -> None:
        self._last_heard = now = self.link.now()
        if self.recorder:
            self.recorder.write(now, "in", str(datagram))
        self.messages += 1
        try:
            message = parse(datagram) if isinstance(datagram, str) else datagram
        except MalformedError:
            self.unparsed += 1
            return
        if self._answer and not self._answer.done():
            self._answer.set_result(self._read_answer(message))
        if isinstance(message, Params) and message.values.get("synch_mode"):
            self.is_synchronous = True
        self.handle(message)

    def send(self, *commands: Command) -> None:
        """Send the commands in one datagram. An empty one would draw an error."""
        if not commands:
            return
        datagram = "".join(map(str, commands)) + "\0"
        self.link.send(datagram)
        if self.recorder:
            self.recorder.write(self.link.now(), "out", datagram)

    def check(self) -> None:
        """Raise if the server has gone, or if handling one of its messages failed."""
        self.raise_failure()
        if self.link.is_lost:
            raise GoalieError(f"the server at {self.link.where} has stopped or dropped the connection")
        silence = self.link.now() - self._last_heard if self._has_joined else 0.0
        if silence > PROBE_AFTER:
            self.link.send(f"{self.PROBE}\0")  # only a datagram that bounces shows that the port has closed
        if silence > PATIENCE:
            raise GoalieError(f"the server at {self.link.where} has been silent for {PATIENCE:.0f} s; is it running?")

    def raise_failure(self) -> None:
        if self._failure:
            raise self._failure

    def close(self) -> None:
        self.link.close()

    def guarded(self, callback: Callable[..., None], *arguments: object) -> None:
        """The event loop would only log a callback's exception. This keeps it for `check`."""
        try:
            callback(*arguments)
        except Exception as error:
            self._failure = self._failure or error

    def _read_answer(self, message: Message) -> Init | Error:
        """A stranger gets nothing but refusals. So anything else shows that it has joined, if `init` was lost."""
        if isinstance(message, Error) and message != ALREADY_JOINED:
            return message
        self._has_joined = True
        self.link.follow_sender()
        return message if isinstance(message, Init) else Init()

    async def _join(self, who: str, request: Join) -> Init:
        """The server does not negotiate, so a refused version is retried lower."""
        while True:
            self.version = request.version
            try:
                return await self._ask(who, request)
            except RefusedError as refusal:
                if "illegal_client_version" not in refusal.reason or request.version <= OLDEST_VERSION:
                    raise
            request = Join(request.version - 1, request.team, request.is_goalie)

    async def _ask(self, who: str, request: Command) -> Init:
        """Repeat the request until it is answered. The server never takes a repeat for a second client."""
        answer: asyncio.Future[Init | Error] = asyncio.get_running_loop().create_future()
        self._answer = answer
        give_up = self.link.now() + PATIENCE
        tries = 0
        while not answer.done():
            tries += 1
            if tries == QUIET_TRIES:
                log.info("waiting for a server at %s", self.link.where)
            if self.link.now() > give_up:
                raise GoalieError(
                    f"no answer from a server at {self.link.where} in {PATIENCE:.0f} s; "
                    "start one, or check the host and port"
                )
            self.send(request)
            await asyncio.wait([answer], timeout=RESEND_SECONDS)
        if isinstance(message := answer.result(), Error):
            raise RefusedError(self.link.where, who, message.reason)
        return message
