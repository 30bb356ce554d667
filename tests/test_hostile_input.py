"""What tools/fuzz.py found, and inputs at the stated limits."""

import gzip
import json
import subprocess
import sys
import zipfile

import pytest

from goalie.agent.replay import replay
from goalie.errors import GoalieError
from goalie.files import replacing
from goalie.keeper import cycle
from goalie.mock.options.reading import read_options
from goalie.policy import load_policy
from goalie.protocol.messages import See
from goalie.records import rcg
from goalie.trials.scenario import open_scenario
from tools import fuzz_targets
from tools.lockstep import TRAINER, Mock
from tools.programs import ROOT


@pytest.mark.parametrize("name", ["messages", "commands", "recording", "policy", "experience", "results"])
def test_the_fuzzer_starts_from_samples_that_are_read(name):
    reader = fuzz_targets.READERS[name]
    assert reader(fuzz_targets.SAMPLES[reader]()[-1]) is None


@pytest.mark.parametrize(
    "moves",
    [
        ["(player A 1) 1e-320 0 10 0 0", "(ball) 0 0"],
        ["(player A 1) -52.44 7.07 0 1e-300 0"],
        ["(player A 1) 0 0 0", "(ball) 1e-320 0 0 999999 0"],
        ["(player A 1) -49 1e-320 0 1e9 1e-320"],
    ],
)
def test_lengths_too_small_to_divide_by_do_not_stop_the_mock(moves):
    mock = Mock("player::player_types=1", "server::player_rand=0").join(goalie="A (version 19) (goalie)")
    for command in ("(change_mode play_on)", *(f"(move {move})" for move in moves)):
        mock.send(TRAINER, command)
    mock.send("goalie", "(change_view narrow)")
    mock.step()
    assert any(isinstance(message, See) for message in mock.take("goalie"))


@pytest.mark.parametrize(
    "option",
    ["nr_normal_halfs=1e9", "player_speed_max=0", "tackle_exponent=-1", "player_rand=99", "effort_init=999999999e9"],
)
def test_an_impossible_option_is_named(option):
    with pytest.raises(GoalieError, match=option.partition("=")[0]):
        read_options([f"server::{option}"])


def test_a_ball_at_no_distance_is_no_fault(tmp_path, caplog):
    (tmp_path / "log").write_text("(init l 1 play_on)\n(see 1 ((b) 1e-300 0 1 1))\n")
    assert (replay(tmp_path / "log")["cycles"], caplog.text) == (1, "")


def test_the_goalie_plays_on_if_its_arithmetic_fails(monkeypatch, caplog):
    path, commit, calls = ROOT / "tests/data/paper_synch.jsonl", cycle.commit, iter(range(10**6))
    monkeypatch.setattr(cycle, "commit", lambda *given: 1 / 0 if next(calls) in (9, 20) else commit(*given))
    made = []
    assert replay(path, on_decision=made.append)["cycles"] == len(made) + 2
    assert caplog.text.count("plays on with a fresh belief") == 1


@pytest.mark.parametrize("time", ["9" * 400, "NaN", "1e999"])
def test_a_recordings_time_must_be_a_sane_number(tmp_path, time):
    (tmp_path / "r").write_text(f'{{"t":{time},"who":"goalie","dir":"in","text":"(think)"}}\n')
    with pytest.raises(GoalieError, match="line 1"):
        replay(tmp_path / "r")


def test_an_array_with_a_broken_header_is_damage(tmp_path):
    with zipfile.ZipFile(tmp_path / "p.npz", "w") as archive:
        archive.writestr("manifest.npy", b"\x93NUMPY\x01\x00\x0c\x00{'shape': (\n")
    with pytest.raises(GoalieError, match="damaged"):
        load_policy(tmp_path / "p.npz")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("a." * 400_000 + "a = 1", "nested deeper than 64"),
        ("[" + '"a".' * 200_000 + "a]", "nested deeper than 64"),
        ("a = " + "[" * 100_000, "nested deeper than 64"),
        ("#" * (2 << 20), "larger than 1 MiB"),
        ("# " + "é" * 600_000, "larger than 1 MiB"),
        ("[shots]\ngoalie_off_line = 1e99", "must be from 0 to 50"),
    ],
    ids=range(6),
)
def test_a_settings_file_past_a_limit(tmp_path, text, message):
    (tmp_path / "s.toml").write_text(text, "utf-8")
    with pytest.raises(GoalieError, match=message):
        open_scenario(tmp_path / "s.toml")


@pytest.mark.parametrize(
    ("text", "message"), [("/* " * 300_000, "never closed"), ("include=b\n" * 33, "32 files")], ids=range(2)
)
def test_a_server_file_past_a_limit(tmp_path, monkeypatch, text, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a").write_text(text)
    (tmp_path / "b").touch()
    with pytest.raises(GoalieError, match=message):
        read_options(["include=a"])


@pytest.mark.parametrize("read", [open_scenario, load_policy])
def test_a_file_without_an_end(read):
    with pytest.raises(GoalieError, match="/dev/zero"):
        read("/dev/zero")


def test_a_game_log_of_endless_blank_lines(tmp_path, monkeypatch):
    monkeypatch.setattr(rcg, "MAX_LINES", 100)
    (tmp_path / "g.rcg.gz").write_bytes(gzip.compress(b"ULG6" + b"\n" * 200))
    with pytest.raises(GoalieError, match="100 lines"):
        rcg.read_game_log(tmp_path / "g.rcg.gz")


def test_a_game_logs_ball_must_be_somewhere(tmp_path):
    show = {"time": 1, "ball": {"x": float("nan"), "y": 0, "vx": 0, "vy": 0}, "players": []}
    (tmp_path / "g.rcg").write_text(f"[\n{json.dumps({'show': show})}\n]\n")
    assert "line 2" in rcg.read_game_log(tmp_path / "g.rcg").cut_short


def test_a_killed_writers_draft_is_cleared_away(tmp_path):
    code = "import os, pathlib, goalie.files as f\nwith f.replacing(pathlib.Path('p[1].npz')): os._exit(0)"
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    assert len(list(tmp_path.iterdir())) == 1
    with replacing(tmp_path / "p[1].npz"):
        pass
    assert [path.name for path in tmp_path.iterdir()] == ["p[1].npz"]
