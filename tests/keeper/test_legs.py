"""Telling a server that refuses the two-leg dash from a datagram that was damaged."""

import itertools

import pytest

from goalie.keeper.keeper import Keeper
from goalie.policy import Policy, Table
from goalie.protocol.messages import Params, SenseBody
from tests.mock.both_servers import move, on_both_servers
from tools.lockstep import TRAINER


def play(start, version, is_refused):
    """Returns whether each dash was with two legs, and the focus point's last distance."""
    keeper, dashes = Keeper(Policy({"stand": Table.untrained(("face_7.5m",))}), "A"), []
    with start() as server:
        server.join()
        server.send("goalie", f"(init A (version {version}) (goalie))")
        server.send(TRAINER, "(change_mode play_on)")
        for cycle in range(30):
            move(server, "A 1", -49 + 0j, 0)
            move(server, "ball", -30 + (10j if cycle // 10 % 2 else -10j))
            server.step()
            for message in server.take("goalie"):
                if version < 19 and isinstance(message, Params):
                    message.values.pop("dist_noise_rate", None)  # which the mock sends to every client
                keeper.receive(message)
                if isinstance(message, SenseBody):
                    focus = message.focus_distance
            datagram = "".join(map(str, keeper.decide().commands))
            if datagram.startswith("(dash"):
                dashes.append(datagram.startswith("(dash (l"))
            server.send("goalie", "(dash (x))" if datagram.startswith("(dash (l") and is_refused() else datagram)
    return dashes, focus


@on_both_servers
@pytest.mark.parametrize(("version", "damage"), [(19, [True] * 4 + [False]), (18, [True, False])])
def test_damaged_datagrams_cost_it_neither_its_legs_nor_its_focus(start, version, damage):
    dashes, focus = play(start, version, itertools.cycle(damage).__next__)
    assert len(dashes) > 10
    assert all(dashes)
    assert focus > 10


@on_both_servers
def test_it_gives_both_up_on_a_server_that_refuses_every_such_dash(start):
    dashes, focus = play(start, 18, lambda: True)
    assert (sum(dashes), focus) == (2, 0)
