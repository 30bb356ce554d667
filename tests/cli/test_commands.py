import json
import resource
import signal
import subprocess
import sys
import time

import psutil
import pytest

from goalie.records.results import read_results
from tests.programs import PLAY, is_running, run, serving, started, wait_until


def test_trial_prints_one_json_object():
    summary = json.loads(run("trial", "-n", 20, "--policy", "chase", "--json").stdout)
    assert summary["trials"] == sum(summary["outcomes"].values()) == 20
    assert summary["ci95"][0] < summary["save_rate"] < summary["ci95"][1]
    assert summary["cycles_per_s"] > 0


def test_trial_prints_a_table_and_the_difference():
    text = run("trial", "-n", 5, "--policy", "chase", "--policy", "still").stdout
    assert "95% interval" in text
    assert "still against chase" in text


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("trial --policy papr", "did you mean 'paper'"),
        ("trial --scenario nope", "neither a file nor a built-in scenario"),
        ("trial -n 0", "number of trials"),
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
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    result = run("trial", "--out", tmp_path, preexec_fn=limit)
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
