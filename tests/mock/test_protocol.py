import pytest
from hypothesis import given
from hypothesis import strategies as st

from goalie.protocol.messages import Hear, See, SenseBody
from tools.lockstep import TRAINER, Mock

FULL = "(error no_more_player_or_goalie_or_illegal_client_version)"
BAD_FORM = "(error illegal_command_form)"


@pytest.fixture
def mock():
    return Mock("player::player_types=2").join(goalie="A (version 19) (goalie)", other="B (version 19)")


def of_kind(messages, kind):
    return [message for message in messages if isinstance(message, kind)]


@pytest.mark.parametrize(
    ("who", "command", "reply"),
    [
        ("new", "(init A (version 19) (goalie))", FULL),
        ("new", "(init A (version 20))", FULL),
        ("new", "(init A (version 13))", FULL),
        ("new", "(init C (version 19))", "(error no_more_team)"),
        ("new", '(init "A" (version 19))', "(error illegal_teamname)"),
        ("new", "(init 0123456789abcdef (version 19))", "(error illegal_teamname_or_too_long_teamname)"),
        ("new", "(init A (version x))", BAD_FORM),
        ("new", "(dash 100)", "(error unknown_command)"),
        ("new", "(reconnect C 1)", "(error no_such_team_or_player)"),
        ("new", "(reconnect B 1)", "(reconnect r before_kick_off)"),
        ("new", "(init B (version 14))", "(init r 2 before_kick_off)"),
        ("trainer 2", "(init (version 19))", "(error already_have_offline_coach)"),
        ("goalie", "(turn 5.)", BAD_FORM),
        ("goalie", "(turn nan)", BAD_FORM),
        ("goalie", "(kick 100)", BAD_FORM),
        ("goalie", "(dash (l 50) (r 50))", BAD_FORM),
        ("goalie", "(score)", "(score 0 0 0)"),
        ("goalie", "(ear (off C))", "(error no team with name C)"),
        (TRAINER, "(move (b) 0 0)", "(error illegal_object_form)"),
        (TRAINER, "(move (ball) 0 0 1 1)", BAD_FORM),
        (TRAINER, "(change_mode foo)", "(error illegal_mode)"),
        (TRAINER, "(check_ball)", "(ok check_ball 0 in_field)"),
        (TRAINER, "(recover)(look)", "(ok recover)\n"),
        (TRAINER, "(change_player_type A 1 2)", "(error out_of_range_player_type)"),
        (TRAINER, "(bye)", "(error unknown_command)"),
    ],
)
def test_replies(mock, who, command, reply):
    mock.send(who, command)
    assert mock.inbox[who][0] == reply


def test_commands_before_a_bad_one_run_and_those_after_are_lost(mock):
    mock.send_datagram("goalie", "(turn 5)(foo)(turn_neck 5)")
    assert mock.inbox["goalie"] == ["(warning message_not_null_terminated)", BAD_FORM]
    mock.step()
    (body,) = of_kind(mock.take("goalie"), SenseBody)
    assert (body.counts.turn, body.counts.turn_neck) == (1, 0)


@pytest.mark.parametrize(
    ("version", "view", "sees"),
    [
        (19, "narrow", 12),
        (19, "normal", 6),
        (18, "wide", 4),
        (14, "narrow", 16),
        (17, "normal", 8),
        (15, "wide low", 8),
    ],
)
def test_how_often_each_view_sees_in_twelve_cycles(version, view, sees):
    mock = Mock().join(player=f"A (version {version})")
    mock.send("player", f"(change_view {view})")
    for _ in range(12):
        mock.step()
    mock.inbox.clear()
    for _ in range(12):
        mock.step()
    assert len(of_kind(mock.take("player"), See)) == sees


def test_speech_is_heard_in_the_next_cycle(mock):
    mock.send("goalie", '(say "a (b)")(say "far too long")')
    mock.step()
    assert of_kind(mock.take("goalie"), Hear) == [Hear(0, "self", "a (b)")]
    assert of_kind(mock.take("other"), Hear) == [Hear(0, "opp", "a (b)", 180.0)]


def test_synch_mode_gives_one_result_whoever_is_first():
    def final_view(order):
        mock = Mock().join(goalie="A (version 19) (goalie)")
        for who, command in order:
            mock.send(who, command)
        mock.step()
        return mock.inbox[TRAINER][-2]

    race = [("goalie", "(turn 90)"), (TRAINER, "(move (player A 1) -50 0 0)")]
    assert final_view(race) == final_view(race[::-1])


WORDS = st.sampled_from(
    [
        "dash",
        "turn",
        "kick",
        "catch",
        "move",
        "tackle",
        "say",
        "ear",
        "pointto",
        "attentionto",
        "change_view",
        "change_focus",
        "change_mode",
        "ball",
        "player",
        "l",
        "r",
        "A",
        "on",
        "play_on",
        "goal_l",
        "narrow",
        "0",
        "1",
        "-1",
        "1e9",
        "1e-300",
        '"x"',
        "(",
        "(",
        ")",
        ")",
    ]
)


@given(st.lists(st.tuples(st.sampled_from(["goalie", TRAINER, "new"]), st.lists(WORDS, max_size=7)), max_size=8))
def test_no_command_stops_the_game(commands):
    mock = Mock("player::player_types=1").join(goalie="A (version 19) (goalie)")
    for who, words in commands:
        mock.send(who, f"({' '.join(words)})")
        mock.step()
    assert len(of_kind(mock.take("goalie"), SenseBody)) == len(commands)
