"""A whole game on the mock: halves, offside, the shoot-out, coaches, monitors and the log."""

import re

import pytest

from goalie.protocol.messages import ChangePlayerType, Hear
from goalie.trials.logged_shots import describe_game
from tools.lockstep import NOISE_FREE, TRAINER, Mock

TEAMS = {
    "goalie": "A (version 19) (goalie)",
    "back": "A (version 19)",
    "other_goalie": "B (version 19) (goalie)",
    "striker": "B (version 19)",
}


def calls(mock):
    return [message.text for message in mock.take(TRAINER) if isinstance(message, Hear)]


def run(mock, cycles):
    for _ in range(cycles):
        mock.step()


def shoot_at_left_goal(mock):
    for command in ("change_mode play_on", "move (player B 2) -45.5 0 180", "move (ball) -46 0"):
        mock.send(TRAINER, f"({command})")
    mock.step()
    mock.send("striker", "(kick 100 0)")
    run(mock, 4)


def test_an_unattended_match_has_two_halves_and_ends():
    waits = [f"server::{name}_wait=2" for name in ("connect", "kick_off", "game_over")]
    mock = Mock("server::half_time=1", "server::auto_mode=on", "server::start_goal_l=1", *waits)
    mock.send(TRAINER, "(init (version 19))")
    mock.send(TRAINER, "(ear on)")
    mock.send("a", "(init A (version 19))")
    mock.send("b", "(init B (version 19))")
    with pytest.raises(StopIteration):
        run(mock, 40)
    assert calls(mock) == ["kick_off_l", "half_time", "before_kick_off", "kick_off_r", "time_up", "time_over"]
    assert mock.world.time == 20


def test_the_kick_off_hands_out_player_types():
    mock = Mock().join(**TEAMS)
    mock.send(TRAINER, "(start)")
    changes = [message for message in mock.take("goalie") if isinstance(message, ChangePlayerType)]
    assert changes == [ChangePlayerType(2, 1), ChangePlayerType(2)]


@pytest.mark.parametrize(("receiver_x", "call"), [(-40, ["offside_r"]), (-30, [])])
def test_offside(receiver_x, call):
    mock = Mock(*NOISE_FREE).join(**TEAMS)
    places = "A 1) -50 0", "A 2) -35 20", "B 1) -19.5 0 180", f"B 2) {receiver_x} 9"
    for command in ("change_mode play_on", *(f"move (player {place}" for place in places), "move (ball) -20 0"):
        mock.send(TRAINER, f"({command})")
    mock.send("other_goalie", "(kick 50 0)")
    mock.step()
    mock.send(TRAINER, f"(move (ball) {receiver_x - 0.6} 9)")
    mock.send("striker", "(kick 50 0)")
    mock.step()
    assert calls(mock) == ["play_on", *call]


def test_a_coach_may_not_substitute_in_a_shoot_out():
    mock = Mock("server::half_time=300", "server::nr_normal_halfs=0", "server::nr_extra_halfs=0").join(**TEAMS)
    mock.send(TRAINER, "(start)")
    mock.step()
    for command in ("init B (version 18)", "change_player_type 2 5"):
        mock.send("coach", f"({command})")
    assert mock.inbox["coach"][-1] == "(warning cannot_sub_while_penalty_shootouts)"


def test_an_online_coach_watches_and_substitutes_while_play_is_stopped():
    mock = Mock().join(**TEAMS)
    for command in ("init B Boss (version 18)", "eye on", "change_player_type 2 5", "change_player_type 1 5"):
        mock.send("coach", f"({command})")
    mock.send(TRAINER, "(change_mode play_on)")
    mock.send("coach", "(change_player_type 1 6)")
    mock.step()
    replies = [text.split(" 1 ((")[0] for text in mock.inbox["coach"] if not re.match(r"\(\w+_(param|type) \(", text)]
    assert replies == [
        *("(init r ok)", "(ok eye on)", "(change_player_type 2 5)", "(ok change_player_type 2 5)"),
        *("(warning no_left_of_that_type)", "(hear 0 referee play_on)", "(warning cannot_sub_while_playon)"),
        *("(see_global", "(think)"),
    ]


@pytest.mark.parametrize(("version", "rest"), [(4, "(s 8000 1 1 130600) (c 0"), (5, "(fp 0 0) (s 8000")])
def test_a_monitor_is_shown_all_22_places_and_kicks_off(version, rest):
    mock = Mock().join(goalie=TEAMS["goalie"])
    mock.send("monitor", f"(dispinit version {version})")
    mock.send("monitor", "(dispstart)")
    mock.step()
    show = mock.inbox["monitor"][-1]
    assert show.startswith(f"(show 1 (pm 4) (tm A null 0 0) ((b) 0 0 0 0) ((l 1) 0 0x9 -3 -37 0 0 0 0 (v h 120) {rest}")
    assert len(re.findall(r"\(\([lr] \d+\)", show)) == 22


@pytest.mark.parametrize(("compression", "suffix"), [(0, ".rcg"), (1, ".rcg.gz")])
def test_the_log_is_named_after_the_result_and_holds_the_goal(tmp_path, compression, suffix):
    logging = "game_logging=on", f"game_log_dir={tmp_path}", f"game_log_compression={compression}", "game_log_dated=off"
    mock = Mock(*NOISE_FREE, *(f"server::{option}" for option in logging)).join(**TEAMS | {"goalie": "A (version 19)"})
    shoot_at_left_goal(mock)
    mock.server.close()
    game = describe_game(tmp_path / f"A_0-vs-B_1{suffix}")
    assert (game["score"], game["goals"], game["cut_short"]) == ({"l": 0, "r": 1}, [{"time": 4, "side": "r"}], None)
    assert [(shot["x"], shot["is_goal"]) for shot in game["shots"]] == [(-46, True)]
