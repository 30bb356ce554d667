"""Carrying datagrams to and from one server."""

import asyncio
import ipaddress
import socket
from collections.abc import Callable
from typing import Protocol

from goalie.errors import GoalieError
from goalie.protocol.messages import Error, Init, Message, Params
from goalie.protocol.parse import parse
from goalie.protocol.sexpr import MAX_DATAGRAM, MalformedError

MAX_BURST = 256  # datagrams read before anything else gets a turn
ALREADY_JOINED = Error("only_init_allowed_on_init_port")  # the answer to a repeated `init`

Receive = Callable[[str | Message], None]  # in memory, a message need not become text


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Link(Protocol):
    """A connection's whole outside world. Tests, replays and the in-memory mock bring their own."""

    where: str
    is_lost: bool

    def listen(self, receive: Receive) -> None: ...

    def stop_listening(self) -> None: ...

    def send(self, datagram: str) -> None: ...

    def follow_sender(self) -> None:
        """The datagram being received came from this client's private port: talk only to that from now on."""

    def now(self) -> float: ...

    def set_alarm(self, seconds: float, ring: Callable[[], None]) -> Alarm: ...

    def close(self) -> None: ...


class UdpLink:
    """A plain socket on the running loop, so that one wake-up reads all of a cycle's datagrams."""

    def __init__(self, host: str, port: int) -> None:
        self.where = f"{host}:{port}"
        self.is_lost = False
        if not 0 < port < 65536:
            raise GoalieError(f"the port must be from 1 to 65535, not {port}")
        try:
            self._server = socket.gethostbyname(host), port
        except (OSError, UnicodeError):
            raise GoalieError(f"cannot find the host {host!r}; check its name") from None
        is_local = ipaddress.ip_address(self._server[0]).is_loopback
        self._sender = self._server
        self._has_private_port = False
        self._loop = asyncio.get_running_loop()
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.setblocking(False)
        self._socket.bind(("127.0.0.1" if is_local else "", 0))

    def listen(self, receive: Receive) -> None:
        self._loop.add_reader(self._socket, self._read, receive)

    def stop_listening(self) -> None:
        self._loop.remove_reader(self._socket)

    def send(self, datagram: str) -> None:
        try:
            if self._has_private_port:
                self._socket.send(datagram.encode("latin-1"))
            else:
                self._socket.sendto(datagram.encode("latin-1"), self._server)
        except ConnectionRefusedError:
            self.is_lost = True
        except OSError:
            pass  # lost, as a datagram may be; a lasting fault shows as silence

    def follow_sender(self) -> None:
        self._server = self._sender
        self._has_private_port = True
        self._socket.connect(self._server)  # so that the system reports when that port closes

    def now(self) -> float:
        return self._loop.time()

    def set_alarm(self, seconds: float, ring: Callable[[], None]) -> Alarm:
        return self._loop.call_later(seconds, ring)

    def close(self) -> None:
        if self._socket.fileno() >= 0:
            self.stop_listening()
            self._socket.close()

    def _read(self, receive: Receive) -> None:
        for _ in range(MAX_BURST):
            try:
                datagram, self._sender = self._socket.recvfrom(MAX_DATAGRAM)
            except OSError as error:
                self.is_lost |= isinstance(error, ConnectionRefusedError)
                return
            text = datagram.decode("latin-1")
            if self._sender == self._server or (not self._has_private_port and self._is_answer(text)):
                receive(text)

    def _is_answer(self, datagram: str) -> bool:
        """A server greets from a new port, and from any of its addresses. So only the words tell it from a stranger."""
        try:
            message = parse(datagram)
        except MalformedError:
            return False
        if isinstance(message, Init | Params) or message == ALREADY_JOINED:
            return True
        return isinstance(message, Error) and self._sender[1] == self._server[1]  # it refuses from the port we asked
