"""Logs of three shots that rcssserver wrote, made by tools/record_replays.py."""

import gzip
import os
from pathlib import Path

import pytest

from goalie.agent.replay import replay
from goalie.cli.replay import print_game
from goalie.errors import GoalieError
from goalie.records.rcg import is_game_log
from goalie.trials.contestants import from_policy
from goalie.trials.logged_shots import describe_game
from goalie.trials.plan import Plan
from goalie.trials.run import Run
from goalie.trials.scenario import Scenario, open_scenario
from tests.mock.both_servers import calls, kicked_off
from tools.lockstep import TRAINER, real_server

DATA = Path(__file__).parents[1] / "data"
LOGS = [DATA / f"shots_{version}.rcg.gz" for version in ("v4", "v6", "json")]


@pytest.mark.parametrize("path", LOGS)
def test_shots_and_goals_agree_with_the_score(path, tmp_path):
    game = describe_game(path)
    assert (game["teams"], game["score"], game["cut_short"]) == (
        {"l": "Keepers", "r": "Strikers"},
        {"l": 0, "r": 2},
        None,
    )
    assert [goal["side"] for goal in game["goals"]] == ["r", "r"]
    assert [(shot["goal"], shot["is_goal"]) for shot in game["shots"]] == [("l", True), ("l", True), ("l", False)]
    assert (game["shots"][0]["x"], game["shots"][0]["vx"]) == pytest.approx((-26.21, -2.68), abs=0.01)
    (tmp_path / "plain.rcg").write_bytes(gzip.decompress(path.read_bytes()).replace(b"\n", b"\r\n"))
    assert describe_game(tmp_path / "plain.rcg") == game


@pytest.mark.parametrize("path", LOGS)
@pytest.mark.parametrize("is_packed", [False, True])
def test_a_log_cut_short_gives_what_it_has_and_says_where(path, is_packed, tmp_path):
    whole = path.read_bytes() if is_packed else gzip.decompress(path.read_bytes())
    (tmp_path / "cut.rcg").write_bytes(whole[: len(whole) * 3 // 5])
    game = describe_game(tmp_path / "cut.rcg")
    assert f"after cycle {game['last_time']}" in game["cut_short"]
    assert (len(game["goals"]), 47 < game["last_time"] < 141) == (1, True)


def test_a_binary_log_is_refused(tmp_path):
    (tmp_path / "old.rcg").write_bytes(b"ULG\x03\x00\x01")
    with pytest.raises(GoalieError, match="binary"):
        describe_game(tmp_path / "old.rcg")


@pytest.mark.parametrize("side", ["left", "right"])
def test_logged_shots_are_fired_again_as_they_were(side):
    scenario, results = open_scenario(LOGS[1]), []
    calm = Scenario(**vars(scenario) | {"server_options": ("server::ball_rand=0",)})
    Run(Plan(calm, (from_policy("still"),), trials=scenario.trials, side=side)).play(results.append)
    assert [result.outcome for result in results] == ["goal", "goal", "caught"]
    assert [result.x for result in results] == [round(shot.x, 2) for shot in scenario.kind.logged]


def test_a_log_cut_at_a_line_end_is_noticed_too(tmp_path):
    (tmp_path / "cut.rcg").write_bytes(b"".join(gzip.decompress(LOGS[1].read_bytes()).splitlines(True)[:90]))
    assert "at line 90" in describe_game(tmp_path / "cut.rcg")["cut_short"]


@pytest.mark.parametrize("said", [b"\x01\t", b"\xff\xc3", b"one\ntwo", b'\\"\n]\n\\\\\n{'])
def test_whatever_a_client_says_leaves_a_json_log_whole(said, tmp_path):
    lines = gzip.decompress(LOGS[2].read_bytes()).splitlines(True)
    lines.insert(30, b'{"msg":{"time":3,"board":2,"message":"%s"}},\n' % said)
    (tmp_path / "g.rcg").write_bytes(b"".join(lines))
    assert describe_game(tmp_path / "g.rcg") == describe_game(LOGS[2])


@pytest.mark.rcssserver
def test_a_json_log_in_which_rcssserver_has_recorded_messages(tmp_path):
    options = "game_logging=on", f"game_log_dir='{tmp_path}'", "game_log_version=-1", "record_messages=on"
    with kicked_off(real_server, *(f"server::{option}" for option in options)) as server:
        server.send("A 2", "(turn 1)\n\x01")
        server.send(TRAINER, '(say a"\n]\nb)')
        calls(server, 5)
    (path,) = tmp_path.iterdir()
    assert b"(turn 1)\n\x01" in path.read_bytes()
    game = describe_game(path)
    assert (game["last_time"], game["cut_short"]) == (5, None)


@pytest.mark.parametrize("path", LOGS)
@pytest.mark.parametrize("unpack", [bytes, gzip.decompress])
def test_a_log_is_known_by_its_content(path, unpack, tmp_path):
    (tmp_path / "game.txt").write_bytes(unpack(path.read_bytes()))
    assert len(open_scenario(tmp_path / "game.txt").kind.logged) == 3
    with pytest.raises(GoalieError, match="is a game log"):
        replay(tmp_path / "game.txt")


@pytest.mark.parametrize("name", ["other.txt", "other.rcg"])
@pytest.mark.parametrize("text", ["[shots]\n", "[[players]]\n", '{"format":"goalie-recording"}\n', "(init l 1)\n"])
def test_other_text_is_no_log_under_any_name(name, text, tmp_path):
    (tmp_path / name).write_text(text)
    assert not is_game_log(tmp_path / name)


def test_a_pipe_or_a_device_is_not_looked_into(tmp_path):
    pipes = tmp_path / "pipe", tmp_path / "pipe.rcg"
    for pipe in pipes:
        os.mkfifo(pipe)  # with no writer, so opening it would block
    assert [is_game_log(path) for path in (*pipes, Path("/dev/zero"), tmp_path)] == [False, True, False, False]
    with pytest.raises(GoalieError, match="is a pipe"):
        replay(pipes[0])


def test_an_empty_log_is_called_so(tmp_path, capsys):
    (tmp_path / "g.rcg").touch()
    with pytest.raises(GoalieError, match="is empty"):
        open_scenario(tmp_path / "g.rcg")
    (tmp_path / "g.rcg").write_text("ULG6\n")
    print_game(describe_game(tmp_path / "g.rcg"))
    assert capsys.readouterr().out.startswith("The log holds no cycle of play.")
