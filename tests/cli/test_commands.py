import json
import os
import re
import resource
import signal
import subprocess
import sys
import time
import tomllib

import psutil
import pytest
import typer

from goalie.agent.replay import replay
from goalie.cli import app
from goalie.cli.parsing import StrictCommand
from goalie.keeper.policies import open_policy
from goalie.policy import save_policy
from goalie.records.results import read_results
from tools.programs import GOALIE, PLAY, ROOT, is_running, run, serving, started, wait_until


def limit_files(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_trial_prints_one_json_object():
    summary = json.loads(run("trial", "-n", 20, "--policy", "chase", "--json").stdout)
    assert summary["trials"] == sum(summary["outcomes"].values()) == 20
    assert summary["ci95"][0] < summary["save_rate"] < summary["ci95"][1]
    assert summary["cycles_per_s"] > 0


def test_trial_prints_a_table_and_the_difference():
    text = run("trial", "-n", 5, "--policy", "chase", "--policy", "still").stdout
    assert "95% interval" in text
    assert "still against chase" in text


def test_the_table_shows_own_stops_and_void_draws_beside_what_was_kept_out():
    options = "trial", "--scenario", "corners", "--policy", "still", "-n", 40
    summary = json.loads(run(*options, "--json").stdout)
    headings, cells = (re.split(r"\s{2,}", line.strip()) for line in run(*options).stdout.splitlines()[-2:])
    row = dict(zip(headings, cells, strict=True))
    shown = [row.get(heading) for heading in ("kept out", "own stops", "void")]
    assert shown == [f"{summary['save_rate']:.1%}", f"{summary['stops'] / 40:.1%}", str(summary["void"])]


def test_the_table_allows_for_logged_shots_that_are_fired_again():
    options = "trial", "--scenario", ROOT / "tests/data/shots_v6.rcg.gz", "-n", 30
    text = run(*options).stdout
    assert "The 30 trials come in 3 independent groups" in text
    assert "{:.1%}-{:.1%}".format(*json.loads(run(*options, "--json").stdout)["ci95"]) in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("trial --policy papr", "did you mean 'paper'"),
        ("trial --scenario nope", "neither a file nor a built-in scenario"),
        ("trial -n 0", "number of trials"),
        ("trial --seed -1", "--seed must be from 0 to"),
        ("trial --side up", "--side must be left or right"),
        ("trial -n few", "Invalid value for '-n'"),
        ("trial --server there", "HOST:PORT"),
        ("trial --goalie-cmd ./mine", "needs {port}"),
        ("trial --out /dev/null/x", "cannot write results"),
        ("train --from a.npz --out a.npz", "--out must differ from --from"),
        ("inspect papr", "did you mean 'paper'"),
        ("fractal decode /dev/null never.png", "no fractal file"),
        ("play --team a!", "cannot be a team name"),
        ("play --protocol 7", "from 14 to 19"),
        ("play --port 0", "port must be"),
        ("serve server::nope=1", "unknown option"),
        ("train --out /dev/null/x", "cannot write"),
        ("trial --seed 1 --seed 2", "--seed takes one value, but got '1' and '2'"),
        ("trial -n 1 --trials=2", "--trials takes one value"),
        ("play -t A --team B", "--team takes one value"),
        ("play -h -p 6000", "see --help"),  # a start script whose host is empty
        ("jump", "No such command"),
    ],
)
def test_a_mistake_gets_one_line(arguments, message):
    result = run(*arguments.split())
    assert (result.returncode != 0, result.stdout, result.stderr.count("\n")) == (True, "", 1)
    assert message in result.stderr


def test_a_goalie_started_on_its_own_is_tried_recorded_and_leaves_on_sigterm(tmp_path):
    with serving() as (_, port), started("play", "--port", port, "--record", tmp_path / "r.jsonl", "--json") as goalie:
        summary = json.loads(run("trial", "--server", f"localhost:{port}", "--await-goalie", "-n", 30, "--json").stdout)
        assert "has had a goalie" in run("play", "--port", port, "--record", tmp_path / "refused.jsonl").stderr
        assert not (tmp_path / "refused.jsonl").exists()
        goalie.terminate()
        tally = json.loads(goalie.stdout.read())
        assert (goalie.wait(), summary["trials"], tally["missed_cycles"], tally["unparsed"]) == (0, 30, 0, 0)
    sent = [line["text"] for line in map(json.loads, (tmp_path / "r.jsonl").open()) if line.get("dir") == "out"]
    assert sent[-1] == "(bye)\0"


def test_one_server_serves_one_run_after_another_and_a_busy_port_is_named():
    with serving() as (_, port):
        for policy in ("chase", "paper"):
            result = run("trial", "--server", f"127.0.0.1:{port}", "-n", 3, "--policy", policy, "--json")
            assert json.loads(result.stdout)["trials"] == 3
        assert f"cannot listen on 127.0.0.1:{port}" in run("serve", f"server::port={port}").stderr


def test_play_says_when_the_server_dies():
    with serving() as (server, port), started("play", "--port", port) as goalie:
        assert "joined" in goalie.stderr.readline()
        server.kill()
        assert goalie.wait() == 1
        assert f"the server at 127.0.0.1:{port} has" in goalie.stderr.read()


@pytest.mark.parametrize(
    ("how", "jobs"),
    [(signal.SIGINT, 2), (signal.SIGTERM, 1), (signal.SIGHUP, 1), (signal.SIGKILL, 1), (signal.SIGKILL, 2)],
)
def test_a_stopped_run_keeps_its_trials_and_leaves_no_child(tmp_path, how, jobs):
    script = f"sh -c 'sleep 600 & {PLAY}; wait'"  # as teams' start scripts do, it has children of its own
    with started("trial", "--goalie-cmd", script, "-n", 100_000, "--jobs", jobs, "--out", tmp_path, "--json") as trial:
        wait_until(lambda: (tmp_path / "trials.csv").exists() and len(list(read_results(tmp_path))) > 3)
        children = psutil.Process(trial.pid).children(recursive=True)
        assert "sleep" in [child.name() for child in children]
        trial.send_signal(how)
        printed, complaints = trial.communicate()
    wait_until(lambda: not any(map(is_running, children)))
    if how != signal.SIGKILL:
        assert (trial.returncode, complaints) == (130, "")
        assert json.loads(printed)["trials"] == len(list(read_results(tmp_path)))


def test_playing_needs_no_compiler():
    code = "import sys, goalie.cli, goalie.agent.play, goalie.trials.run; print('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"


def test_a_full_disk_gets_one_line(tmp_path):
    result = run("trial", "--out", tmp_path, preexec_fn=lambda: limit_files(20_000))
    assert (result.returncode, result.stderr) == (1, f"goalie: cannot write results to {tmp_path}: File too large\n")


def test_a_goalie_that_has_left_can_be_taken_over():
    with serving() as (_, port):
        for options in ((), ("--reconnect", 1)):
            with started("play", "--port", port, *options) as goalie:
                assert "joined" in goalie.stderr.readline()


def test_ctrl_c_while_the_workers_start_is_quiet():
    with started("trial", "-n", 5000, "--jobs", 2) as trial:
        wait_until(lambda: len(psutil.Process(trial.pid).children()) == 3)
        for child in psutil.Process(trial.pid).children():
            child.send_signal(signal.SIGINT)
        time.sleep(0.5)
        trial.send_signal(signal.SIGINT)
        assert (trial.communicate()[1], trial.returncode) == ("", 130)


def test_every_command_refuses_two_values_and_allows_one_twice():
    def commands(group):
        for command in group.commands.values():
            yield from commands(command) if hasattr(command, "commands") else [command]

    assert {type(command) for command in commands(typer.main.get_command(app))} == {StrictCommand}
    assert json.loads(run("trial", "-n", 2, "--trials", 2, "--json", "--json").stdout)["trials"] == 2


def test_play_takes_the_options_of_the_leagues_scripts():
    with serving() as (_, port), started("play", "-h", "localhost", "-p", port, "-t", "Ours") as goalie:
        assert f"joined localhost:{port} for Ours" in goalie.stderr.readline()


@pytest.mark.parametrize("arguments", ["play -h", "play --help", "trial -n 1 -h"])
def test_help_is_given(arguments):
    result = run(*arguments.split())
    assert (result.returncode, result.stdout[:13]) == (0, "Usage: goalie")


def test_policies_of_one_stem_get_a_page_each(tmp_path):
    for file, policy in (("b.npz", "chase"), ("b.v2", "still")):
        save_policy(open_policy(policy), tmp_path / file)
        assert run("inspect", tmp_path / file).returncode == 0
    assert sorted(page.name for page in tmp_path.glob("*.html")) == ["b.html", "b.v2.html"]


@pytest.mark.parametrize("room", [10, 100_000])
def test_a_full_disk_ends_the_recording_but_not_the_game(room, tmp_path):
    recording = tmp_path / "r.jsonl"
    with serving() as (_, port):
        command = [*GOALIE, "play", "--port", str(port), "--record", recording]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen(command, text=True, preexec_fn=lambda: limit_files(room), **pipes) as goalie:
            try:
                trial = run("trial", "--server", f"127.0.0.1:{port}", "--await-goalie", "-n", 10, "--json")
            finally:
                goalie.terminate()
            complaints = goalie.stderr.read()
    assert (goalie.returncode, json.loads(trial.stdout)["trials"]) == (0, 10)
    assert complaints.count("cannot record") == 1
    if room == 10:
        assert not recording.exists()
    else:
        assert replay(recording, check=True)["cycles"] > 10


# Python imports this before anything else. It presses Ctrl-C when a chosen module is looked for.
CTRL_C_AT_IMPORT = """
import signal, sys

class Finder:
    def find_spec(name, *_):
        if name == {module!r}:
            try:
                signal.raise_signal(signal.SIGINT)
            except KeyboardInterrupt as interrupt:
                raise {raised}

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Finder)
"""


@pytest.mark.parametrize("is_script", [False, True])
@pytest.mark.parametrize(
    ("module", "raised"), [("typer", "interrupt"), ("numpy", "interrupt"), ("numpy", "ImportError from interrupt")]
)
def test_ctrl_c_during_start_up_is_quiet(module, raised, is_script, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(CTRL_C_AT_IMPORT.format(module=module, raised=raised))
    home, function = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]["goalie"].split(":")
    program = [sys.executable, "-c", f"import {home}; {home}.{function}()"] if is_script else GOALIE
    environment = os.environ | {"PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}"}
    result = subprocess.run([*program, "trial", "-n", "1"], env=environment, capture_output=True, text=True)
    assert (result.returncode, result.stdout, result.stderr) == (130, "", "")
