"""Two runs are never mixed, and stored trials are never lost."""

import json
import shutil
import subprocess
import sys
from dataclasses import replace

import pandas
import pytest

from goalie.errors import GoalieError
from goalie.keeper.policies import open_policy
from goalie.policy import save_policy
from goalie.records.manifest import read_manifest
from goalie.records.results import read_results
from goalie.reports.page import write_report
from goalie.trials.contestants import from_command, from_policy
from goalie.trials.plan import Plan
from goalie.trials.run import run_trials
from goalie.trials.scenario import BUILT_IN, open_scenario
from goalie.trials.servers.launching import require_rcssserver
from tools.programs import PLAY, ROOT, SERVERS, run, serving

PLAN = Plan(open_scenario("paper"), (from_policy("paper"),), trials=10)


def test_a_program_is_continued_only_on_the_users_word(tmp_path):
    (script := tmp_path / "start").write_text(f'#!/bin/sh\nexec {sys.executable} -m goalie play --port "$1"')
    script.chmod(0o755)
    options = "trial", "--goalie-cmd", f"{script} {{port}}", "--out", tmp_path / "run", "--json"
    assert run(*options, "-n", 2).returncode == 0
    for trials in (2, 4):
        refused = run(*options, "-n", trials)
        assert (refused.returncode, refused.stdout, "add --resume" in refused.stderr) == (1, "", True)
    assert json.loads(run(*options, "-n", 4, "--resume").stdout)["trials"] == 4


@pytest.mark.parametrize("option", ["--policy ", "--policy="])
def test_a_changed_file_in_a_command_is_refused_even_so(tmp_path, option):
    save_policy(open_policy("still"), tmp_path / "my.npz")
    plan = replace(PLAN, goalies=(from_command(f"{PLAY} {option}{tmp_path}/my.npz"),), trials=1)
    run_trials(plan, out=tmp_path / "run")
    save_policy(open_policy("paper"), tmp_path / "my.npz")
    with pytest.raises(GoalieError, match=r"differs in \S+my\.npz"):
        run_trials(replace(plan, trials=2), out=tmp_path / "run", resume=True)


def test_a_moved_folder_and_a_programs_own_log_do_not_stop_a_resume(tmp_path):
    (first := tmp_path / "first").mkdir()
    (first / "start").write_text(f'#!/bin/sh\necho hello >> my.log\nexec {sys.executable} -m goalie play --port "$1"')
    (first / "start").chmod(0o755)
    (first / "my.log").touch()
    options = "trial", "--goalie-cmd", "./start {port} --log=my.log", "--out", "run", "--resume"
    assert run(*options, "-n", 1, cwd=first).returncode == 0
    assert run(*options, "-n", 2, cwd=first.rename(tmp_path / "second")).returncode == 0


def test_other_code_around_the_same_policy_is_another_goalie(tmp_path, monkeypatch):
    run_trials(PLAN, out=tmp_path)
    monkeypatch.setattr("goalie.trials.resuming._release", lambda: "the next one")
    with pytest.raises(GoalieError, match="own code has changed"):
        run_trials(PLAN, out=tmp_path)
    assert run_trials(replace(PLAN, trials=12), out=tmp_path, resume=True)["trials"] == 12


def including(folder, text):
    (folder / "physics.conf").write_text(text)
    (folder / "s.toml").write_text(
        f"server_options = ['include=physics.conf']\n{(BUILT_IN / 'close.toml').read_text()}"
    )
    return replace(PLAN, scenario=open_scenario(folder / "s.toml"))


def test_an_included_file_is_part_of_the_scenario(tmp_path):
    run_trials(including(tmp_path, "server::ball_decay = 0.95"), out=tmp_path / "run")
    assert read_manifest(tmp_path / "run")["announced"]["server::ball_decay"] == 0.95
    with pytest.raises(GoalieError, match="differs in scenario"):
        run_trials(including(tmp_path, "server::ball_decay = 0.9"), out=tmp_path / "run", resume=True)


@pytest.mark.rcssserver
@pytest.mark.parametrize("server", SERVERS)
def test_the_file_that_rcssserver_writes_can_be_included(tmp_path, server):
    subprocess.run([require_rcssserver(), "help"], env={"RCSS_CONF_DIR": str(tmp_path)}, capture_output=True, timeout=9)
    text = (tmp_path / "server.conf").read_text().replace("server::ball_rand = 0.05", "server::ball_rand = 0.02")
    plan = replace(including(tmp_path, text), server=server)
    assert plan.scenario.server_options == ("server::ball_rand=0.02",)
    assert run_trials(plan, out=tmp_path / "run")["trials"] == 10
    assert read_manifest(tmp_path / "run")["realtime"] is False


def test_a_scenario_that_asks_for_real_time_is_recorded_so(tmp_path):
    plan = including(tmp_path, "server::synch_mode = false\nserver::simulator_step = 20")
    run_trials(replace(plan, trials=1), out=tmp_path / "run")
    assert (plan.realtime, read_manifest(tmp_path / "run")["realtime"]) == (True, True)
    with pytest.raises(GoalieError, match="drop --realtime"):
        replace(including(tmp_path, "server::synch_mode = true"), realtime=True)


def test_a_running_server_is_known_by_what_it_announces(tmp_path):
    def play(port, trials):
        return run_trials(replace(PLAN, server=f"127.0.0.1:{port}", trials=trials), out=tmp_path)["trials"]

    with serving() as (_, port):
        assert play(port, 2) == 2
    with serving("server::catchable_area_l=2", port=port), pytest.raises(GoalieError, match=r"2\.0 for server::catch"):
        play(port, 4)
    with serving(port=port):
        assert play(port, 4) == 4


def through_pandas(change, **options):
    return lambda path: change(pandas.read_csv(path)).to_csv(path, **{"index": False} | options)


def as_bytes(change):
    return lambda path: path.write_bytes(change(path.read_bytes()))


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """Ten trials, and the twenty that they should grow into."""
    ten, twenty = tmp_path_factory.mktemp("ten"), tmp_path_factory.mktemp("twenty")
    run_trials(PLAN, out=ten)
    run_trials(replace(PLAN, trials=20), out=twenty)
    return ten, sorted(read_results(twenty))


@pytest.mark.parametrize(
    "save",
    [
        as_bytes(lambda data: data.replace(b"\n", b"\r")),
        as_bytes(lambda data: b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n")),
        as_bytes(bytes.rstrip),
        as_bytes(lambda data: data + b",,,\n\n"),
        as_bytes(lambda data: data + b"paper,10,cau"),
        as_bytes(lambda data: data.replace(b"outcome,goals", b"Outcome, Goals")),
        through_pandas(lambda table: table, index=True),
        through_pandas(lambda table: table[table.columns[::-1]]),
        through_pandas(lambda table: table.sort_values("x").assign(remark="mine, all mine")),
        through_pandas(lambda table: table.astype({"goals": float}), quoting=1),
    ],
)
def test_a_table_that_was_saved_again_resumes_rightly(stored, tmp_path, save):
    shutil.copytree(stored[0], tmp_path, dirs_exist_ok=True)
    save(tmp_path / "trials.csv")
    before = (tmp_path / "trials.csv").read_bytes().removesuffix(b"paper,10,cau")
    assert run_trials(replace(PLAN, trials=20), out=tmp_path)["trials"] == 20
    assert sorted(read_results(tmp_path)) == stored[1]
    assert (tmp_path / "trials.csv").read_bytes().startswith(before)


@pytest.mark.parametrize(
    ("save", "message"),
    [
        (through_pandas(lambda table: table, sep=";"), "commas"),
        (through_pandas(lambda table: table, encoding="utf-16"), "UTF-8"),
        (through_pandas(lambda table: table.drop(columns="void")), "one column 'void'"),
        (through_pandas(lambda table: table.assign(goals=1 - table.goals)), "does not go with"),
        (through_pandas(lambda table: table.assign(goalie="mine")), "no part of this run"),
        (through_pandas(lambda table: table.assign(trial=0)), "twice, with different results"),
        (through_pandas(lambda table: table.assign(trial=-1)), "line 2"),
        (as_bytes(lambda data: data.replace(b"\npaper,3,", b"\n3,paper,3,")), "line 5, is damaged: it has 16 cells"),
    ],
)
def test_any_other_table_is_refused_and_left_as_it_is(stored, tmp_path, save, message):
    shutil.copytree(stored[0], tmp_path, dirs_exist_ok=True)
    save(tmp_path / "trials.csv")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(GoalieError, match=message):
        run_trials(replace(PLAN, trials=20), out=tmp_path)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_a_start_that_failed_does_not_block_the_folder(tmp_path):
    with pytest.raises(GoalieError, match="exited"):
        run_trials(replace(PLAN, goalies=(from_command("false {port}"),)), out=tmp_path)
    assert run_trials(PLAN, out=tmp_path)["trials"] == 10


def test_version_1_opens_with_its_figures_and_is_not_added_to(tmp_path):
    shutil.copytree(ROOT / "tests/data/v1/results", tmp_path, dirs_exist_ok=True)
    page = write_report([tmp_path]).read_text()
    assert '["champion","8","100.0%","67.6%-100.0%","6","2","0","0","0"]' in page
    assert '["still","8","12.5%","2.2%-47.1%","0","0","1","0","7"]' in page
    assert "still against champion: -87.5 points (95% interval -100.0 to -30.3, 8 pairs)" in page
    with pytest.raises(GoalieError, match="an earlier release"):
        run_trials(PLAN, out=tmp_path, resume=True)
