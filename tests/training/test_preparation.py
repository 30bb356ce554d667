"""Preparing for one opponent. The rival in these logs is our own striker."""

import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import goalie
from goalie.attackers.judge import HIDDEN, log_odds
from goalie.errors import GoalieError
from goalie.keeper.policies import open_policy
from goalie.physics.pitch import LEFT, OWN_GOAL
from goalie.protocol.messages import SeeGlobal, TruePlayer
from goalie.records.rcg import read_game_log
from goalie.training.changes import changes_between, comparison
from goalie.training.preparation.imitation import _prospects, imitate
from goalie.training.preparation.scouting import Moment, scout_logs

DATA = Path(__file__).parents[1] / "data"


def logged(folder, side):
    folder.mkdir()
    options = ["server::game_logging=true", f"server::game_log_dir={folder}"]
    (folder / "alone.toml").write_text(f"server_options = {options}\n[striker]")
    goalie.trial(scenario=folder / "alone.toml", policy="chase", trials=30, side=side)
    return folder


@pytest.fixture(scope="module")
def logs(tmp_path_factory):
    return logged(tmp_path_factory.mktemp("logs") / "left", "left")


@pytest.mark.parametrize("name", ["shots_v4.rcg.gz", "shots_v6.rcg.gz", "shots_json.rcg.gz"])
def test_every_format_of_log_shows_its_players(name):
    views = []
    game = read_game_log(DATA / name, views.append)
    assert (game.cut_short, len(views)) == (None, sum(frame.play_mode == "play_on" for frame in game.frames))
    assert {(player.team, player.is_goalie) for view in views for player in view.players} == {("l", True), ("r", False)}
    kicks = [(view, player) for view in views for player in view.players if player.mark == "k" and player.team == "r"]
    assert kicks
    assert all(abs(view.ball_pos - view.ball_vel / 0.94 - player.pos) < 1.1 for view, player in kicks)


def test_the_test_shots_come_after_all_that_is_learned_from(logs):
    scouting = scout_logs([logs], "strikers", keeps_test=True)
    assert scouting.team == "Strikers"
    assert len(scouting.test_shots) >= 5
    assert max(moment.view.time for moment in scouting.moments) <= min(shot.time for shot in scouting.test_shots) - 100
    assert len(scout_logs([logs, logs], "Strikers", keeps_test=False).moments) > len(scouting.moments)


def test_a_rival_on_the_other_side_is_seen_in_the_mirror(tmp_path):
    moments = scout_logs([logged(tmp_path / "right", "right")], "Strikers", keeps_test=False).moments
    assert all(moment.view.ball_pos.real > 0 for moment in moments)
    assert imitate(moments, 0)[1] > len(moments) / 2


def shot_at(corner, dice):
    ball = OWN_GOAL + complex(dice.uniform(10, 13), dice.uniform(-2, 2))
    players = (TruePlayer("a", 9, False, ball + 0.5, 0j, 180.0, 0.0), TruePlayer("d", 1, True, OWN_GOAL + 2, 0j, 90, 0))
    way = OWN_GOAL + corner - ball
    places = ball, ball, ball, ball + 2.55 * way / abs(way)
    return Moment(tuple(SeeGlobal(time, place, 0j, players) for time, place in enumerate(places)), "a", LEFT)


@pytest.mark.parametrize("side", [-1, 1])
def test_the_copy_shoots_at_the_corner_that_the_rival_likes(side):
    dice = random.Random(1)
    judge, kicks = imitate([shot_at(side * 6j, dice) for _ in range(400)], 1)
    liked, other = (next(_prospects(shot_at(way * 6j, random.Random(2)), dice)) for way in (side, -side))
    assert kicks == 400
    assert log_odds(judge, liked, [0.0] * HIDDEN) > log_odds(judge, other, [0.0] * HIDDEN) + 1


def test_a_preparation_from_logs_says_what_changed_and_tests_it(logs, tmp_path):
    options = {"games": logs, "team": "Strikers", "server": "mock", "trials": 12, "episodes": 6000}
    summary = goalie.train(from_="champion", out=tmp_path / "new.npz", **options)
    assert (summary["rival"], summary["test"]["trials"]) == ("Strikers", 12)
    assert summary["changes"] == changes_between(open_policy("champion"), open_policy(tmp_path / "new.npz"))
    assert 0 < summary["changes"]["guard"]["share"] < 0.6
    with pytest.raises(GoalieError, match="exists"):
        goalie.train(from_="champion", out=tmp_path / "new.npz", **options)


@pytest.mark.rcssserver
@pytest.mark.helios
def test_a_preparation_watches_a_program(tmp_path):
    rival = "helios: $HELIOS_BASE/sample_player --player-config $HELIOS_BASE/player.conf "
    rival += "--config_dir $HELIOS_BASE/formations-dt -h {host} -p {port} -t {team}"
    summary = goalie.train(from_="champion", rival=rival, trials=20, episodes=6000, out=tmp_path / "new.npz")
    assert (summary["rival"], summary["test"]["of"]) == ("helios", "attacks by helios")
    assert summary["kicks"] > 40


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"from_": None, "team": "Strikers"}, "add --from champion"),
        ({}, "say with --team which is the rival; the game logs have"),
        ({"team": "Strikkers"}, "did you mean 'Strikers'"),
        ({"games": None, "team": "Strikers"}, "--team names the rival in the logs"),
        ({"games": DATA / "v1", "team": "Strikers"}, "holds no game log"),
        ({"games": DATA / "none.rcg"}, "cannot read"),
    ],
)
def test_a_mistake_is_named_before_the_training(logs, tmp_path, options, message):
    with pytest.raises(GoalieError, match=message):
        goalie.train(**{"from_": "champion", "games": logs, "server": "mock", "out": tmp_path / "new.npz"} | options)
    assert not (tmp_path / "new.npz").exists()


def test_changes_are_counted_by_cell_and_weighed_by_use():
    before = open_policy("paper")
    table = before.tables["intercept"]
    busiest = table.visits.sum(axis=1).argmax()
    q = table.q.copy()
    worst = q[busiest].argmin()
    q[busiest, worst] = 9.0
    (changes,) = changes_between(before, replace(before, tables={"intercept": replace(table, q=q)})).values()
    share = pytest.approx(table.visits[busiest].sum() / table.visits.sum())
    assert (changes["changed_cells"], changes["share"]) == (1, share)
    assert changes["switches"] == [
        {"from": table.actions[table.q[busiest].argmax()], "to": table.actions[worst], "share": share}
    ]


def test_a_comparison_is_paired():
    before = np.arange(1000) < 500
    figures = comparison(before, np.arange(1000) < 520)
    assert (figures["before"], figures["after"]) == (0.5, 0.52)
    assert 0 < figures["ci95"][0] < 0.02 < figures["ci95"][1] < 0.04
