"""A bad network on loopback, between one player and its server.

As a program, it runs a player's command with `--port` added, so it fits `goalie trial --goalie-cmd`:

    python -m tools.relay --loss 0.05 --spare-pacing {port} goalie play --team {team}
"""

import argparse
import contextlib
import heapq
import itertools
import random
import selectors
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field

THINK, DONE = b"(think)\0", b"(done)\0"


@dataclass
class Weather:
    """What happens to each datagram, either way."""

    loss: float = 0.0
    repeat: float = 0.0
    delay: float = 0.0  # the longest, in seconds; each is drawn apart, which reorders them
    spare_pacing: bool = False  # `think` and `done` always arrive, once, or synch mode would stall
    dice: random.Random = field(default_factory=random.Random)

    def __call__(self, datagram: bytes) -> list[tuple[float, bytes]]:
        """The copies that arrive, each with its delay."""
        if self.spare_pacing and datagram == THINK:
            return [(0.0, THINK)]
        if self.spare_pacing and datagram.endswith(DONE):  # the commands that travel with it are not spared
            commands = datagram.removesuffix(DONE)
            return [*(self(commands + b"\0") if commands else []), (0.0, DONE)]
        copies = 0 if self.dice.random() < self.loss else 1 + (self.dice.random() < self.repeat)
        return [(self.dice.uniform(0.0, self.delay), datagram) for _ in range(copies)]


class Relay:
    """Each of the server's ports gets a twin, so the player still sees the switch to a private port."""

    def __init__(self, server_port: int, weather: Callable[[bytes], list[tuple[float, bytes]]]) -> None:
        self._weather, self._selector = weather, selectors.SelectSelector()  # the others round a wait up to 1 ms
        self._upstream, self._player = self._open(None), None
        self._twins = {server_port: self._open(server_port)}
        self.port = self._twins[server_port].getsockname()[1]
        self._under_way, self._order = [], itertools.count()
        self._is_open = True
        self._thread = threading.Thread(target=self._run, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._is_open = False
        self._thread.join()
        for opened in (self._upstream, *self._twins.values()):
            opened.close()

    def _open(self, twin_of: int | None) -> socket.socket:
        opened = socket.socket(type=socket.SOCK_DGRAM)
        opened.bind(("127.0.0.1", 0))
        self._selector.register(opened, selectors.EVENT_READ, twin_of)
        return opened

    def _run(self) -> None:
        while self._is_open:
            wait = min(0.05, self._under_way[0][0] - time.monotonic()) if self._under_way else 0.05
            for key, _ in self._selector.select(wait):
                self._take(key.fileobj, key.data)
            while self._under_way and self._under_way[0][0] <= time.monotonic():
                _, _, way_out, datagram, address = heapq.heappop(self._under_way)
                way_out.sendto(datagram, address)

    def _take(self, way_in: socket.socket, twin_of: int | None) -> None:
        datagram, sender = way_in.recvfrom(8192)
        if twin_of:
            self._player, way_out, address = sender, self._upstream, ("127.0.0.1", twin_of)
        else:
            if sender[1] not in self._twins:
                self._twins[sender[1]] = self._open(sender[1])
            way_out, address = self._twins[sender[1]], self._player
        for delay, copy in self._weather(datagram):
            heapq.heappush(self._under_way, (time.monotonic() + delay, next(self._order), way_out, copy, address))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name in ("--loss", "--repeat", "--delay"):
        parser.add_argument(name, type=float, default=0.0)
    parser.add_argument("--spare-pacing", action="store_true")
    parser.add_argument("port", type=int)
    parser.add_argument("command", nargs=argparse.REMAINDER)
    options = parser.parse_args()
    weather = Weather(options.loss, options.repeat, options.delay, options.spare_pacing)
    with contextlib.closing(Relay(options.port, weather)) as relay:
        sys.exit(subprocess.call([*options.command, "--port", str(relay.port)]))


if __name__ == "__main__":
    main()
