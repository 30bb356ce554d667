"""A server to hold trials on: started for the purpose, or already running."""

import asyncio
import contextlib
import os
import random
import shutil
import socket
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from goalie.client.link import Link, UdpLink
from goalie.errors import GoalieError
from goalie.mock.options.reading import read_options
from goalie.mock.server import Server
from goalie.mock.udp import LOOPBACK
from goalie.trials.servers.in_memory import MemoryNetwork
from goalie.trials.servers.processes import ChildProcess

MOCK = "mock"
RCSSSERVER = "rcssserver"
TRIAL_OPTIONS = (
    "server::coach_w_referee=true",
    "server::half_time=-1",
    "server::game_logging=false",
    "server::text_logging=false",
)
PORTS = range(20000, 32000, 3)  # below those that the system hands out by itself


@dataclass
class RunningServer:
    """How to reach a server, and to tell that it is still alive. The trainer's port is the players' plus one."""

    host: str
    port: int
    checks: list[Callable[[], None]] = field(default_factory=list)  # each raises once its subject has died
    network: MemoryNetwork | None = None

    def player_link(self) -> Link:
        if self.network:
            return self.network.link(self.network.server.handshake.admit_player)
        return UdpLink(self.host, self.port)

    def trainer_link(self) -> Link:
        if self.network:
            return self.network.link(self.network.server.handshake.admit_trainer)
        return UdpLink(self.host, self.port + 1)


def read_address(server: str) -> tuple[str, int]:
    host, _, port = server.rpartition(":")
    if not (host and port.isascii() and port.isdigit() and 0 < int(port) < 65535):
        raise GoalieError(f"the server must be {MOCK}, {RCSSSERVER} or HOST:PORT, not {server!r}")
    return host, int(port)


def trial_options(*, realtime: bool) -> list[str]:
    return [*TRIAL_OPTIONS, f"server::synch_mode={'false' if realtime else 'true'}"]


def port_options(port: int) -> list[str]:
    return [f"server::{name}={port + at}" for at, name in enumerate(("port", "coach_port", "olcoach_port"))]


@contextlib.asynccontextmanager
async def in_memory(options: Sequence[str]) -> AsyncIterator[RunningServer]:
    network = MemoryNetwork(Server(read_options(options)))
    task = asyncio.create_task(network.run())

    def check() -> None:
        if task.done():
            task.result()
            raise GoalieError("the mock has ended its match; check the scenario's server_options")

    try:
        yield RunningServer("memory", 0, [check], network)
    finally:
        task.cancel()
        network.server.close()


@contextlib.asynccontextmanager
async def open_server(server: str, options: Sequence[str]) -> AsyncIterator[RunningServer]:
    """Start `mock` or `rcssserver` on free ports. A server at HOST:PORT is used as it is."""
    if server not in (MOCK, RCSSSERVER):
        yield RunningServer(*read_address(server))
        return
    program = [sys.executable, "-m", "goalie", "serve"] if server == MOCK else [require_rcssserver()]
    with tempfile.TemporaryDirectory() as folder, reserved_ports() as port:
        name = f"the {MOCK}" if server == MOCK else server
        command = [*program, *(_own_log_names(port) if server == RCSSSERVER else ()), *options, *port_options(port)]
        # With a settings folder of its own, rcssserver neither reads nor writes the user's.
        child = ChildProcess(name, command, env={"RCSS_CONF_DIR": folder})
        with contextlib.closing(child):
            yield RunningServer(LOOPBACK, port, [partial(_check_server, child)])


def _own_log_names(port: int) -> Iterator[str]:
    """Otherwise every rcssserver that logs to a folder writes to the same `incomplete.rcg`."""
    for kind in ("game", "text"):
        yield f"server::{kind}_log_fixed=true"
        yield f"server::{kind}_log_fixed_name='{time.strftime('%Y%m%d%H%M%S')}-{port}'"


def _check_server(server: ChildProcess) -> None:
    try:
        server.check()
    except GoalieError:
        if "Waiting too long for clients" in server.output(1 << 14):  # rcssserver then exits as if all were well
            raise GoalieError(
                f"{server.name} gave up on a player that stopped answering `think`; is it stuck?"
            ) from None
        raise


def require_rcssserver() -> str:
    if program := shutil.which(os.environ.get("RCSSSERVER") or RCSSSERVER):
        return program
    if named := os.environ.get("RCSSSERVER"):
        raise GoalieError(f"$RCSSSERVER names {named!r}, which is not a program; correct it")
    raise GoalieError("rcssserver is not on PATH; set $RCSSSERVER to its path, or use --server mock")


@contextlib.contextmanager
def reserved_ports() -> Iterator[int]:
    """The first of three free UDP ports. Holding the TCP port of that number keeps other runs off them."""
    for port in random.SystemRandom().sample(PORTS, 100):
        with socket.socket() as marker:
            try:
                marker.bind((LOOPBACK, port))
                for udp_port in range(port, port + PORTS.step):
                    with socket.socket(type=socket.SOCK_DGRAM) as probe:
                        probe.bind((LOOPBACK, udp_port))
            except OSError:
                continue
            yield port
            return
    raise GoalieError(f"found no free ports from {PORTS.start} to {PORTS.stop}; is the loopback interface up?")
