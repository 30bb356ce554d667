"""The mock's sockets and its clock."""

import contextlib
import logging
import selectors
import socket
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial

from goalie.errors import GoalieError
from goalie.mock.clients.client import Caller, Client, M
from goalie.mock.options.reading import read_options
from goalie.mock.server import Server
from goalie.protocol.sexpr import MAX_DATAGRAM

LOOPBACK = "127.0.0.1"
THINK_TIMEOUT = 1.25
MAX_MISSED_IN_A_ROW = 20

Address = tuple[str, int]
log = logging.getLogger(__name__)


def serve(arguments: Iterable[str] = (), *, bind: str = LOOPBACK, seed: int = 0) -> None:
    """Run the mock with rcssserver's options. It returns only when `auto_mode` ends a match."""
    options = read_options(arguments)
    options.warn_of_what_is_not_modelled()
    with contextlib.closing(Server(options, seed)) as server, contextlib.closing(UdpServer(server, bind)) as sockets:
        log.info("listening on %s:%d", bind, options.server["port"])
        sockets.run()


class UdpServer:
    """Binds the well-known ports at once. `run` then serves until the match is over."""

    def __init__(self, server: Server, bind: str = LOOPBACK) -> None:
        self._server = server
        self._bind = bind
        self._selector = selectors.DefaultSelector()
        self._ports: dict[Address, _PrivatePort] = {}
        admit_by_option = {
            "port": server.handshake.admit_player,
            "coach_port": server.handshake.admit_trainer,
            "olcoach_port": server.handshake.admit_coach,
        }
        try:
            for option, admit in admit_by_option.items():
                listener = self._open(server.game.settings[option])
                read = partial(self._read_well_known_port, listener, admit)
                self._selector.register(listener, selectors.EVENT_READ, read)
        except OSError as error:
            self.close()
            port = server.game.settings[option]
            raise GoalieError(
                f"cannot listen on {bind}:{port}: {error.strerror}; check --bind, or choose another server::{option}"
            ) from None

    def close(self) -> None:
        for key in list(self._selector.get_map().values()):
            if isinstance(key.fileobj, socket.socket):
                key.fileobj.close()
        self._selector.close()

    def run(self) -> None:
        server = self._server
        deadline = time.monotonic()
        missed = 0
        for seconds in server.run():
            if seconds is not None:
                # Counting from the last deadline keeps the pace, but lost time is never made up in a rush.
                deadline = max(deadline + seconds, time.monotonic() + seconds / 2)
                self._listen(deadline, lambda: True)
            else:
                self._listen(time.monotonic() + THINK_TIMEOUT, server.is_awaiting_clients)
                deadline = time.monotonic()
                missed = missed + 1 if server.is_awaiting_clients() and server.game.world.time > 0 else 0
                if missed > MAX_MISSED_IN_A_ROW:
                    raise GoalieError(f"a client has not answered `think` for {missed} cycles; is it stuck?")
                if missed:
                    log.warning("a client missed the cycle at time %d", server.game.world.time)

    def _listen(self, deadline: float, goes_on: Callable[[], bool]) -> None:
        while goes_on() and (remaining := deadline - time.monotonic()) > 0:
            for key, _ in self._selector.select(remaining):
                key.data()

    def _open(self, port: int) -> socket.socket:
        opened = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        try:
            opened.bind((self._bind, port))
        except OSError:
            opened.close()
            raise
        opened.setblocking(False)
        return opened

    def _read_well_known_port(self, listener: socket.socket, admit: Callable[[Caller, str], None]) -> None:
        with contextlib.suppress(OSError):
            datagram, address = listener.recvfrom(MAX_DATAGRAM)
            if address in self._ports:
                self._ports[address].send("(error only_init_allowed_on_init_port)")
            else:
                admit(_UdpCaller(self, listener, address), datagram.decode("latin-1"))

    def open_private_port(self, address: Address, client: Client) -> "_PrivatePort":
        private = self._open(0)
        private.connect(address)
        port = self._ports[address] = _PrivatePort(private, client, partial(self._forget, private, address))
        self._selector.register(private, selectors.EVENT_READ, port.read)
        return port

    def _forget(self, private: socket.socket, address: Address) -> None:
        self._selector.unregister(private)
        private.close()
        del self._ports[address]


@dataclass(slots=True)
class _PrivatePort:
    socket: socket.socket
    client: Client
    close: Callable[[], None]

    def send(self, text: str) -> None:
        try:
            self.socket.send(f"{text}\0".encode("latin-1"))
        except BlockingIOError:
            pass  # lost, as a datagram may be
        except OSError:
            self.client.leave()

    def sense(self, message: M, write: Callable[[M], str]) -> None:
        self.send(write(message))

    def read(self) -> None:
        try:
            datagram = self.socket.recv(MAX_DATAGRAM)
        except ConnectionRefusedError:
            self.client.leave()
        except OSError:
            pass  # nothing there after all, or closed since it was polled
        else:
            self.client.receive(datagram.decode("latin-1"))


@dataclass(slots=True)
class _UdpCaller:
    server: UdpServer
    listener: socket.socket  # of the well-known port
    address: Address

    def refuse(self, text: str) -> None:
        self.listener.sendto(f"{text}\0".encode("latin-1"), self.address)

    def accept(self, client: Client) -> _PrivatePort:
        return self.server.open_private_port(self.address, client)
