"""The mock in this process, in synch mode. The same messages pass, through a queue instead of sockets."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Any

from goalie.client.link import Alarm, Receive
from goalie.mock.clients.client import Caller, Client, M
from goalie.mock.server import Server

WAITS_PER_LOOP_TURN = 64  # once the clock runs, the event loop gets a turn only this often

Delivery = tuple[Callable[[Any], None], Any]  # a receiver, and what it is to get


class MemoryNetwork:
    def __init__(self, server: Server) -> None:
        self.server = server
        self._queue: deque[Delivery] = deque()

    def link(self, admit: Callable[[Caller, str], None]) -> "MemoryLink":
        return MemoryLink(self._queue.append, admit)

    async def run(self) -> None:
        queue = self._queue
        server = self.server
        for waits, seconds in enumerate(server.run()):
            while True:
                while queue:
                    receive, datagram = queue.popleft()
                    receive(datagram)
                is_stalled = seconds is None and server.is_awaiting_clients()
                if is_stalled or seconds is not None or waits % WAITS_PER_LOOP_TURN == 0:
                    await asyncio.sleep(0)
                if not is_stalled:
                    break


class MemoryLink:
    """A client's `Link`, and the `Caller` that the server sees at its other end."""

    def __init__(self, post: Callable[[Delivery], None], admit: Callable[[Caller, str], None]) -> None:
        self.where = "memory"
        self.is_lost = False
        self._post = post
        self._to_server: Callable[[str], None] = lambda datagram: admit(self, datagram)
        self._to_client = _Downlink(post)
        self._client: Client | None = None

    def listen(self, receive: Receive) -> None:
        self._to_client.receive = receive

    def stop_listening(self) -> None:
        self._to_client.receive = None
        if self._client:
            self._client.is_listening = False

    def send(self, datagram: str) -> None:
        self._post((self._to_server, datagram))

    def follow_sender(self) -> None:
        """There is nobody else to hear from."""

    def now(self) -> float:
        return 0.0

    def set_alarm(self, seconds: float, ring: Callable[[], None]) -> Alarm:
        return asyncio.get_running_loop().call_later(seconds, ring)

    def close(self) -> None:
        self.stop_listening()
        if self._client:
            self._client.leave()

    def refuse(self, text: str) -> None:
        self._to_client.send(text)

    def accept(self, client: Client) -> "_Downlink":
        self._client = client
        self._to_server = client.receive
        return self._to_client


class _Downlink:
    """The `Channel` on which the server sends."""

    def __init__(self, post: Callable[[Delivery], None]) -> None:
        self._post = post
        self.receive: Receive | None = None

    def send(self, text: str) -> None:
        if self.receive:
            self._post((self.receive, text))

    def sense(self, message: M, write: Callable[[M], str]) -> None:
        if self.receive:
            self._post((self.receive, message))

    def close(self) -> None:
        """Nothing is held open."""
