"""Running one test on the mock, and on rcssserver to show that it expects the right thing."""

import contextlib

import pytest

from goalie.protocol.messages import Hear
from tools.lockstep import NOISE_FREE, TRAINER, Mock, real_server

TEAMS = {
    "A 1": "A (version 19) (goalie)",
    "A 2": "A (version 19)",
    "A 3": "A (version 19)",
    "B 1": "B (version 19) (goalie)",
    "B 2": "B (version 19)",
    "B 3": "B (version 19)",
}
ONLY_A_SHOOT_OUT = "server::nr_normal_halfs=0", "server::nr_extra_halfs=0"


@contextlib.contextmanager
def mock_server(*options):
    mock = Mock(*options)
    with contextlib.closing(mock.server):
        yield mock


on_both_servers = pytest.mark.parametrize(
    "start", [mock_server, pytest.param(real_server, marks=pytest.mark.rcssserver)]
)


@contextlib.contextmanager
def kicked_off(start, *options):
    """All players are of the default type."""
    with start(*NOISE_FREE, "player::allow_mult_default_type=true", *options) as server:
        server.join(**TEAMS)
        server.send(TRAINER, "(start)")
        yield server


def calls(server, cycles=0):
    """What the referee has said since the last time, after that many more cycles."""
    for _ in range(cycles):
        server.step()
    return [message.text for message in server.take(TRAINER) if isinstance(message, Hear)]


def move(server, who, pos, body=0, vel=0j):
    thing = who if who == "ball" else f"player {who}"
    server.send(TRAINER, f"(move ({thing}) {pos.real} {pos.imag} {body} {vel.real} {vel.imag})")
