"""Joining, over real sockets, a scripted server."""

import asyncio
import shutil
import socket
import subprocess
from contextlib import closing

import pytest

from goalie.client import connection
from goalie.client.link import UdpLink
from goalie.client.player import PlayerConnection
from goalie.errors import GoalieError
from goalie.trials.servers.launching import require_rcssserver
from tools.programs import GOALIE

REFUSAL = b"(error no_more_player_or_goalie_or_illegal_client_version)\0"


def new_socket(address="127.0.0.1", port=0):
    opened = socket.socket(type=socket.SOCK_DGRAM)
    opened.bind((address, port))
    opened.setblocking(False)
    return opened


class OldServer:
    def __init__(self, version):
        self.version = version
        self.listener = new_socket()
        self.private = new_socket()
        self.asked = []
        asyncio.get_running_loop().add_reader(self.listener, self.answer)
        self.player = PlayerConnection(UdpLink(*self.listener.getsockname()), lambda message: None, list)

    def answer(self):
        request, self.client = self.listener.recvfrom(999)
        self.asked.append(int(request.split()[3].rstrip(b")\0")))
        if self.asked[-1] > self.version:
            self.listener.sendto(REFUSAL, self.client)
        else:
            self.private.sendto(b"(init r 1 play_on)\0", self.client)

    def close(self):
        asyncio.get_running_loop().remove_reader(self.listener)
        for thing in (self.player, self.listener, self.private):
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
        for sender in (stranger, server.listener, server.private):
            sender.sendto(b"(think)\0", server.client)
        assert await asyncio.get_running_loop().sock_recv(server.private, 99) == b"(done)\0"
        assert server.player.cycles == 1


async def asking(listener, player):
    """Gives the task that joins, and the address from which it asked."""
    joining = asyncio.create_task(player.join("A", version=14))
    _, client = await asyncio.get_running_loop().sock_recvfrom(listener, 999)
    return joining, client


@pytest.mark.parametrize(
    "greeting", [b"(init l 1 play_on)", b"(server_param (synch_mode 0))", b"(error only_init_allowed_on_init_port)"]
)
async def test_it_follows_a_greeting_from_another_address_but_no_strangers_junk(greeting):
    with (
        new_socket("127.0.0.2") as listener,
        new_socket("127.0.0.3") as private,
        closing(PlayerConnection(UdpLink(*listener.getsockname()), lambda message: None, list)) as player,
    ):
        joining, client = await asking(listener, player)
        for address in ("127.0.0.2", "127.0.0.4"):
            with new_socket(address) as stranger:
                for junk in (b"", b"\xff", b"(init", b"(think)", b"(see 1)", b"(error no_more_team)"):
                    stranger.sendto(junk, client)
        private.sendto(greeting, client)
        await joining
        player.close()
        assert private.recv(99) == b"(bye)\0"


async def test_it_hears_a_refusal_from_another_address():
    with (
        new_socket("127.0.0.2") as listener,
        new_socket("127.0.0.3", listener.getsockname()[1]) as same_port,
        closing(PlayerConnection(UdpLink(*listener.getsockname()), lambda message: None, list)) as player,
    ):
        joining, client = await asking(listener, player)
        same_port.sendto(b"(error no_more_team)", client)
        with pytest.raises(GoalieError, match="two other teams"):
            await joining


# Asked at the second address, rcssserver answers from the first.
TWO_ADDRESSES = """
ip link set lo up
ip address add 192.0.2.1/24 dev lo
ip address add 192.0.2.2/24 dev lo
RCSS_CONF_DIR=. "$0" server::synch_mode=on server::coach_w_referee=on server::half_time=-1 >/dev/null &
trap "kill $!" EXIT
timeout 30 "$@" play --host 192.0.2.2 &
timeout 30 "$@" trial --server 192.0.2.2:6000 --await-goalie -n 2 --end-match
wait $!
! "$@" play --host 192.0.2.2
"""


@pytest.mark.rcssserver
@pytest.mark.skipif(not (shutil.which("ip") and shutil.which("unshare")), reason="needs ip and unshare")
def test_it_plays_on_an_rcssserver_with_two_addresses(tmp_path):
    command = ["unshare", "--map-root-user", "--net", "sh", "-ec", TWO_ADDRESSES, require_rcssserver(), *GOALIE]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert "joined 192.0.2.2:6000" in result.stderr
    assert "refused the goalie" in result.stderr  # the second one


async def test_no_answer(monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE", 0.1)
    with new_socket() as silent, closing(PlayerConnection(UdpLink(*silent.getsockname()), print, list)) as player:
        with pytest.raises(GoalieError, match=r"no answer from a server at 127.0.0.1:\d+"):
            await player.join("A")
        with pytest.raises(GoalieError, match="cannot be a team name"):
            await player.join("two words")
