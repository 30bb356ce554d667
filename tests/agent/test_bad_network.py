"""The goalie behind a relay that mistreats its datagrams, and beside a server that comes and goes."""

import itertools
import json
import random
import signal
import sys
import time
from contextlib import closing
from dataclasses import replace

import pytest

from goalie.agent.replay import replay
from goalie.trials.contestants import from_command, from_policy
from goalie.trials.plan import Plan
from goalie.trials.run import run_trials
from goalie.trials.scenario import open_scenario
from goalie.trials.servers.launching import port_options, reserved_ports
from tools.programs import ROOT, SERVERS, run, serving, started
from tools.relay import Relay, Weather

REAL_TIME = "server::synch_mode=off"


def sent(recording):
    return [line for line in map(json.loads, recording.read_text().splitlines()) if line.get("dir") == "out"]


@pytest.mark.parametrize("server", SERVERS)
def test_it_saves_corners_although_a_twentieth_is_lost(server, tmp_path):
    relay = f"{sys.executable} {ROOT}/tools/relay.py --loss 0.05 --repeat 0.05 --spare-pacing {{port}}"
    goalie = from_command(f"{relay} {sys.executable} -m goalie play --record {tmp_path}/r.jsonl")
    assert run_trials(Plan(open_scenario("corners"), (goalie,), trials=100, server=server))["save_rate"] > 0.76
    last = [line["text"] for line in sent(tmp_path / "r.jsonl")[-200:]]
    assert sum("(done)" not in text for text in last) == pytest.approx(100, abs=2)  # each cycle's spare copy
    assert replay(tmp_path / "r.jsonl", check=True)["cycles"] > 2000


@pytest.mark.parametrize("side", ["left", "right"])
def test_it_finds_its_side_when_the_answer_to_init_is_lost(side):
    def lose_init(datagram):
        return [] if datagram.startswith((b"(init l", b"(init r")) else [(0.0, datagram)]

    with serving() as (_, port), closing(Relay(port, lose_init)) as relay:
        options = "--server", f"127.0.0.1:{port}", "--await-goalie", "--side", side, "--json"
        with started("trial", "--scenario", "corners", "-n", 20, *options) as trial:
            assert "waiting for a goalie" in trial.stderr.readline()
            with started("play", "--port", relay.port) as goalie:
                assert "Keepers, with protocol" in goalie.stderr.readline()
                assert json.loads(trial.stdout.read())["save_rate"] > 0.6


def test_in_real_time_it_plays_on_through_loss_repeats_and_disorder():
    weather = Weather(loss=0.3, repeat=0.1, delay=0.04, dice=random.Random(1))
    with (
        serving(REAL_TIME, "server::simulator_step=50") as (_, port),
        closing(Relay(port, weather)) as relay,
        started("play", "--port", relay.port, "--json") as goalie,
    ):
        result = run("trial", "--server", f"127.0.0.1:{port}", "--await-goalie", "--scenario", "close", "-n", 2)
        goalie.terminate()
        assert (result.returncode, goalie.wait()) == (0, 0)
        assert json.loads(goalie.stdout.read())["cycles"] > 20


def test_after_a_pause_it_answers_the_present_cycle_alone(tmp_path):
    with serving(REAL_TIME) as (_, port), started("play", "--port", port, "--record", tmp_path / "r.jsonl") as goalie:
        assert "joined" in goalie.stderr.readline()
        with started("trial", "--server", f"127.0.0.1:{port}", "--await-goalie"):
            for number, seconds in ((signal.SIGCONT, 1.0), (signal.SIGSTOP, 1.0), (signal.SIGCONT, 0.5)):
                goalie.send_signal(number)
                time.sleep(seconds)
        goalie.terminate()
        assert goalie.wait() == 0
    times = [line["t"] for line in sent(tmp_path / "r.jsonl")]
    resumed = next(later for earlier, later in itertools.pairwise(times) if later - earlier > 0.9)
    assert sum(resumed <= t < resumed + 0.05 for t in times) <= 2
    assert times[-1] > resumed + 0.2
    replay(tmp_path / "r.jsonl", check=True)


def test_it_waits_for_a_server_that_starts_later_and_leaves_one_that_restarts():
    with reserved_ports() as port, started("play", "--port", port) as goalie:
        assert goalie.stderr.readline() == f"goalie: waiting for a server at 127.0.0.1:{port}\n"
        options = "serve", "server::game_logging=off", *port_options(port)
        with started(*options):
            assert "joined" in goalie.stderr.readline()
        with started(*options), started("play", "--port", port) as successor:
            assert goalie.wait() == 1
            assert "has stopped" in goalie.stderr.read()
            assert "joined" in successor.stderr.readline()


@pytest.mark.rcssserver
def test_in_real_time_it_saves_although_see_comes_late_in_the_cycle():
    """A goalie that does not wait for it is blind, and saves none."""
    scenario = open_scenario("corners")
    late = replace(scenario, server_options=(*scenario.server_options, "server::synch_see_offset=40"))
    plan = Plan(late, (from_policy("champion"),), trials=3, server="rcssserver", realtime=True)
    assert run_trials(plan)["save_rate"] > 0
