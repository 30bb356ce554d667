"""What happens at the very end of a half, and the other fine points of a match."""

import re

import pytest

from goalie.trials.logged_shots import describe_game
from tests.mock.both_servers import calls, kicked_off, move, on_both_servers
from tools.lockstep import TRAINER


def shoot(server):
    """The ball crosses the left goal's line in the second step after this one."""
    server.send(TRAINER, "(change_mode play_on)")
    move(server, "B 2", -48.3 + 4j, 180)
    move(server, "ball", -49 + 4j)
    server.step()
    server.send("B 2", "(kick 100 0)")


@on_both_servers
@pytest.mark.parametrize(
    ("options", "crosses_at", "called"),
    [
        ([], 9, ["goal_r_1"]),
        ([], 10, ["half_time", "before_kick_off"]),
        (["nr_normal_halfs=1"], 10, ["time_extended", "before_kick_off"]),
        (["nr_normal_halfs=1", "nr_extra_halfs=0", "start_goal_l=1"], 10, ["time_up", "time_over"]),
        (["nr_normal_halfs=1", "nr_extra_halfs=0"], 10, ["goal_r_1"]),  # a level game is not the timekeeper's to end
    ],
)
def test_a_goal_as_the_half_ends(start, options, crosses_at, called):
    with kicked_off(start, *(f"server::{option}" for option in ["half_time=1", *options])) as server:
        calls(server, crosses_at - 3)
        shoot(server)
        assert calls(server, 4) == ["play_on", *called]


@on_both_servers
def test_a_golden_goal_ends_the_game_at_once_and_is_in_the_log(start, tmp_path):
    options = "half_time=1", "nr_normal_halfs=1", "golden_goal=on", "game_logging=on", f"game_log_dir='{tmp_path}'"
    with kicked_off(start, *(f"server::{option}" for option in options)) as server:
        calls(server, 11)
        server.send(TRAINER, "(start)")
        calls(server)
        shoot(server)
        assert calls(server, 3) == ["play_on", "goal_r_1", "time_over"]
    game = describe_game(*tmp_path.iterdir())
    assert (game["goals"], [shot["is_goal"] for shot in game["shots"]]) == ([{"time": 13, "side": "r"}], [True])


@on_both_servers
@pytest.mark.parametrize(("ball", "called"), [(-42.2, ["offside_r"]), (-43, []), (-38, [])])
def test_an_offside_players_missed_tackle_counts_if_the_ball_is_near_and_ahead(start, ball, called):
    with kicked_off(start) as server:
        server.send(TRAINER, "(change_mode play_on)")
        move(server, "B 2", -19.3 + 0j, 180)
        move(server, "B 3", -40 + 9j, 180)
        move(server, "ball", -20 + 0j)
        server.send("B 2", "(kick 50 0)")
        calls(server, 1)
        move(server, "ball", ball + 9j)
        server.send("B 3", "(tackle 0)")
        assert calls(server, 1) == called


@on_both_servers
def test_whole_number_parameters_are_announced_in_full(start):
    with start("server::drop_ball_time=1000000", "player::random_seed=123456789", "server::stamina_max=1e6") as server:
        server.send(TRAINER, "(init (version 19))")
        announced = re.findall(r"\((?:drop_ball_time|random_seed|stamina_max) (.*?)\)", "".join(server.inbox[TRAINER]))
    assert announced == ["1000000", "1e+06", "123456789"]
