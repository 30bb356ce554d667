"""Driving a server in synch mode by hand, one cycle at a time. Both servers offer the same few methods."""

import contextlib
import socket
import tempfile
from collections import defaultdict

from goalie.mock.options.reading import read_options
from goalie.mock.server import Server
from goalie.protocol.parse import parse
from goalie.trials.servers.launching import port_options, require_rcssserver, reserved_ports, trial_options
from goalie.trials.servers.processes import ChildProcess

TRAINER = "trainer"
NOISE_FREE = ["server::ball_rand=0", "server::player_rand=0", "server::kick_rand=0"]


class Lockstep:
    def __init__(self):
        self.inbox = defaultdict(list)

    def join(self, **players):
        """Join a trainer and the given players, each with its `init` options, and start play."""
        self.send(TRAINER, "(init (version 19))")
        self.send(TRAINER, "(ear on)")
        self.send(TRAINER, "(eye on)")
        self.wait_for_think()
        for who, options in players.items():
            self.send(who, f"(init {options})")
        self.step()
        self.inbox.clear()
        return self

    def take(self, who):
        """The messages that have arrived since the last time."""
        return [parse(text) for text in self.inbox.pop(who, [])]

    def wait_for_think(self):
        pass


class Mock(Lockstep):
    def __init__(self, *options, seed=0):
        super().__init__()
        self.server = Server(read_options([*trial_options(realtime=False), *options]), seed)
        self.world = self.server.game.world
        self._clients = {}
        self._cycles = self.server.run()

    def send(self, who, text):
        self.send_datagram(who, text + "\0")

    def send_datagram(self, who, datagram):
        if who in self._clients:
            self._clients[who].receive(datagram)
        else:
            handshake = self.server.handshake
            by_role = {TRAINER: handshake.admit_trainer, "coach": handshake.admit_coach}
            admit = by_role.get(who.split()[0], handshake.admit_player)
            admit(_Caller(self, who), datagram)

    def step(self):
        while next(self._cycles) is not None:
            pass


class _Caller:
    def __init__(self, mock, who):
        self._mock = mock
        self._who = who

    def send(self, text):
        self._mock.inbox[self._who].append(text)

    refuse = send

    def sense(self, message, write):
        self.send(write(message))

    def accept(self, client):
        self._mock._clients[self._who] = client
        return self

    def close(self):
        del self._mock._clients[self._who]


class Real(Lockstep):
    """After each command it waits for the answer to another, so the server takes them in a known order."""

    def __init__(self, port):
        super().__init__()
        self._port = port
        self._sockets = {}
        self._thinking = set()

    def send(self, who, text):
        if who in self._sockets:
            self._sockets[who].send(text.encode() + b"\0")
        else:
            self._join(who, text)
        probe, answer = ("(check_ball)", "(ok check_ball") if who == TRAINER else ("(score)", "(score")
        self._sockets[who].send(probe.encode() + b"\0")
        self._read_until(who, answer)
        self.inbox[who].pop()

    def step(self):
        for who in sorted(self._sockets, key=lambda who: who == TRAINER):
            self._sockets[who].send(b"(done)\0")
        self._thinking.clear()
        self.wait_for_think()

    def wait_for_think(self):
        for who in self._sockets:
            if who not in self._thinking:
                self._read_until(who, "(think)")

    def close(self):
        for client in self._sockets.values():
            client.close()

    def _join(self, who, text):
        client = self._sockets[who] = socket.socket(type=socket.SOCK_DGRAM)
        client.settimeout(0.2)
        for _ in range(50):
            client.sendto(text.encode() + b"\0", ("127.0.0.1", self._port + (who == TRAINER)))
            with contextlib.suppress(TimeoutError):
                client.connect(client.recvfrom(8192)[1])
                break
        client.settimeout(10)

    def _read_until(self, who, start):
        while True:
            self.inbox[who].append(text := self._sockets[who].recv(8192).decode().rstrip("\0"))
            if text == "(think)":
                self._thinking.add(who)
            if text.startswith(start):
                return


@contextlib.contextmanager
def real_server(*options):
    with tempfile.TemporaryDirectory() as folder, reserved_ports() as port:
        command = [require_rcssserver(), *trial_options(realtime=False), *options, *port_options(port)]
        child = ChildProcess("rcssserver", command, env={"RCSS_CONF_DIR": folder})
        with contextlib.closing(child), contextlib.closing(Real(port)) as server:
            yield server
