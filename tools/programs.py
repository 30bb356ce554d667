"""Running `goalie` as users do."""

import contextlib
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

from goalie.trials.servers.launching import port_options, reserved_ports

ROOT = Path(__file__).parents[1]
SERVERS = ["mock", pytest.param("rcssserver", marks=pytest.mark.rcssserver)]
GOALIE = [sys.executable, "-m", "goalie"]
PLAY = f"{sys.executable} -m goalie play --host {{host}} --port {{port}} --team {{team}}"
HELIOS_GOALIE = (
    "helios: $HELIOS_BASE/sample_player --player-config $HELIOS_BASE/player.conf"
    " --config_dir $HELIOS_BASE/formations-dt -h {host} -p {port} -t {team} -g"
)


def run(*arguments, **options):
    return subprocess.run([*GOALIE, *map(str, arguments)], capture_output=True, text=True, timeout=120, **options)


@contextlib.contextmanager
def started(*arguments):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*GOALIE, *map(str, arguments)], text=True, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


@contextlib.contextmanager
def serving(*options, port=None):
    """A mock in synch mode. Gives its process and its port."""
    settings = "server::synch_mode=on", "server::coach_w_referee=on", "server::half_time=-1", "server::game_logging=off"
    with (
        contextlib.nullcontext(port) if port else reserved_ports() as port,
        started("serve", *settings, *options, *port_options(port)) as server,
    ):
        assert "listening" in server.stderr.readline()
        yield server, port


def is_running(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def wait_until(condition, seconds=30):
    give_up = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.02)
