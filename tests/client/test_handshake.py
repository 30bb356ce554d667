"""Joining, over real sockets, a scripted server."""

import asyncio
import socket
from contextlib import closing

import pytest

from goalie.client import connection
from goalie.client.link import UdpLink
from goalie.client.player import PlayerConnection
from goalie.errors import GoalieError

REFUSAL = b"(error no_more_player_or_goalie_or_illegal_client_version)\0"


def new_socket():
    opened = socket.socket(type=socket.SOCK_DGRAM)
    opened.bind(("127.0.0.1", 0))
    opened.setblocking(False)
    return opened


class OldServer:
    def __init__(self, version):
        self.version, self.door, self.private, self.asked = version, new_socket(), new_socket(), []
        asyncio.get_running_loop().add_reader(self.door, self.answer)
        self.player = PlayerConnection(UdpLink(*self.door.getsockname()), lambda message: None, list)

    def answer(self):
        request, self.client = self.door.recvfrom(999)
        self.asked.append(int(request.split()[3].rstrip(b")\0")))
        if self.asked[-1] > self.version:
            self.door.sendto(REFUSAL, self.client)
        else:
            self.private.sendto(b"(init r 1 play_on)\0", self.client)

    def close(self):
        asyncio.get_running_loop().remove_reader(self.door)
        for thing in (self.player, self.door, self.private):
            thing.close()


async def test_a_refused_version_is_retried_lower_and_the_port_is_switched():
    with closing(OldServer(16)) as server:
        assert (await server.player.join("A", is_goalie=True)).side == "r"
        assert (server.asked, server.player.version) == ([19, 18, 17, 16], 16)
        server.player.close()
        assert server.private.recv(99) == b"(bye)\0"


async def test_a_refusal_at_every_version_names_the_server():
    with closing(OldServer(13)) as server, pytest.raises(GoalieError, match=r"127.0.0.1:\d+ refused the goalie of A"):
        await server.player.join("A", is_goalie=True)


async def test_datagrams_from_elsewhere_are_ignored():
    with closing(OldServer(19)) as server, new_socket() as stranger:
        await server.player.join("A")
        for sender in (stranger, server.door, server.private):
            sender.sendto(b"(think)\0", server.client)
        assert await asyncio.get_running_loop().sock_recv(server.private, 99) == b"(done)\0"
        assert server.player.cycles == 1


async def test_no_answer(monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE", 0.1)
    with new_socket() as silent, closing(PlayerConnection(UdpLink(*silent.getsockname()), print, list)) as player:
        with pytest.raises(GoalieError, match=r"no answer from a server at 127.0.0.1:\d+"):
            await player.join("A")
        with pytest.raises(GoalieError, match="cannot be a team name"):
            await player.join("two words")
