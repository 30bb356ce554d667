"""Logs of three shots that rcssserver wrote, made by tools/record_replays.py."""

import gzip
from pathlib import Path

import pytest

from goalie.errors import GoalieError
from goalie.trials.contestants import from_policy
from goalie.trials.logged_shots import describe_game
from goalie.trials.plan import Plan
from goalie.trials.run import Run
from goalie.trials.scenario import Scenario, open_scenario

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
    assert [result.x for result in results] == [round(shot.x, 2) for shot in scenario.logged_shots]


def test_a_log_cut_at_a_line_end_is_noticed_too(tmp_path):
    (tmp_path / "cut.rcg").write_bytes(b"".join(gzip.decompress(LOGS[1].read_bytes()).splitlines(True)[:90]))
    assert "at line 90" in describe_game(tmp_path / "cut.rcg")["cut_short"]
