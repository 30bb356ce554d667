import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from goalie.protocol import commands
from goalie.protocol.messages import (
    Caution,
    ChangePlayerType,
    Error,
    Hear,
    Init,
    Ok,
    Params,
    Score,
    Seen,
    TeamNames,
    Think,
    TruePlayer,
)
from goalie.protocol.parse import parse
from goalie.protocol.sexpr import MalformedError

BODY_3 = "(sense_body 7 (view_mode high normal) (stamina 7900 1) (speed 0.3) (kick 1) (dash 2) (turn 3) (say 4))"
BODY_19 = (
    "(sense_body 12 (view_mode high narrow) (stamina 7945.5 0.9 130555) (speed 0.24 -10) (head_angle -45) (kick 1)"
    " (dash 2) (turn 3) (say 4) (turn_neck 5) (catch 6) (move 7) (change_view 8) (change_focus 9) (arm (movable 1)"
    " (expires 17) (target 3 4) (count 11)) (focus (target r 1) (count 12)) (tackle (expires 6) (count 13))"
    " (collision (ball)(post)) (foul (charged 2) (card yellow)) (focus_point 0 0))"
)
SEE = '(see 3 ((f c) 51.4 -4) ((b) 8.2 3 -0.82 -0.4) ((p "A" 4) 18.2 -6 0 0 14 15 k) ((l r) 104.6 80))'
GOALS = "((g r) 52.5 0) ((g l) -52.5 0)"
VIEW = f'(see_global 9 {GOALS} ((b) 1 2 3 1.4e-17) ((p "7" 2 goalie) 5 6 7 8 90 -30 t y))'
FULL = (
    "(fullstate 2 (pmode play_on) (vmode high narrow) (score 0 1) ((b) 1 2 3 4)"
    " ((p r 1 g 0) 5 6 7 8 180 0 (focus_point 0 0) (stamina 7815 1 1 130285) k))"
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("(init r 11 before_kick_off)\0", Init("r", 11, "before_kick_off")),
        ("(init ok)", Init()),
        ("(reconnect l free_kick_l)", Init("l", None, "free_kick_l")),
        ("(think)\0", Think()),
        ("(ok recover)\n\0", Ok("recover")),
        ("(ok eye on)", Ok("eye", "on")),
        ("(ok team_names (team l 1e5) (team r <b>=1))\n", TeamNames({"l": "1e5", "r": "<b>=1"})),
        ("(error no team with name X)", Error("no team with name X")),
        ("(warning no_such_player)", Caution("no_such_player")),
        ("(score 5 1 2)", Score(5, 1, 2)),
        ("(change_player_type 3 7)", ChangePlayerType(3, 7)),
        ("(change_player_type 3)", ChangePlayerType(3)),
        ("(change_player_type r 3 goalie)", ChangePlayerType(3, side="r")),
        ('(server_param (a 1)(b "")(c "x (y)"))', Params("server_param", {"a": 1.0, "b": "", "c": "x (y)"})),
        ("(player_type 0 1.05 45)", Params("player_type", {})),
        ("(hear 4 referee goal_r_12)", Hear(4, "referee", "goal_r_12")),
        ("(hear referee 4 play_on)", Hear(4, "referee", "play_on")),
        ('(hear 4 -39 opp "a)b(")', Hear(4, "opp", "a)b(", -39.0)),
        ('(hear 4 21 our 3 "x y")', Hear(4, "our", "x y", 21.0, 3)),
        ("(hear 4 our 3)", Hear(4, "our", "", None, 3)),
        ("(hear 4 30 referee_fan)", Hear(4, "player", "referee_fan", 30.0)),
        ('(hear 4 30 "referee")', Hear(4, "player", "referee", 30.0)),
        ('(hear 4 (p "A" 2 goalie) "hi")', Hear(4, "player", "hi", None, 2, "A")),
        ("(hear (player A 2) 4 hi)", Hear(4, "player", "hi", None, 2, "A")),
    ],
)
def test_short_messages(text, message):
    assert parse(text) == message


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("(b) 28", Seen("b", None, 28)),
        ("(ball) 5 -0 0.1 2", Seen("b", 5, 0, 0.1, 2)),
        ("(flag t r 10) 13.2 -8", Seen("f t r 10", 13.2, -8)),
        ("(Flag) 2.1 -145", Seen("F", 2.1, -145)),
        ("(line r) 99 89", Seen("l r", 99, 89)),
        ("(p) 60 1", Seen("p", 60, 1)),
        ('(p "A") 44.7 6 7 t', Seen("p", 44.7, 6, team="A", point_direction=7, mark="t")),
        ("(player A 1) 10 -5 0 1 179", Seen("p", 10, -5, 0, 1, "A", 1, body_direction=179)),
        ('(p "goalie" 2) 6 1 2 3 4 5', Seen("p", 6, 1, 2, 3, "goalie", 2, False, 4, 5)),
        ('(p "A" 2 goalie) 6 1 2 3 4 5 7 k', Seen("p", 6, 1, 2, 3, "A", 2, True, 4, 5, 7, "k")),
    ],
)
def test_seen_objects_of_every_version(text, seen):
    assert parse(f"(see 0 ({text}))").objects == (seen,)


def test_see_may_be_empty_or_long():
    assert parse("(see 8)") == (8, ())
    assert [seen.name for seen in parse(SEE).objects] == ["f c", "b", "p", "l r"]


def test_sense_body_of_the_oldest_and_newest_version():
    old, new = parse(BODY_3), parse(BODY_19)
    assert old[:9] == (7, "high", "normal", 7900, 1, None, 0.3, None, None)
    assert old.counts == (1, 2, 3, 4, 0, 0, 0, 0, 0)
    assert new[:9] == (12, "high", "narrow", 7945.5, 0.9, 130555, 0.24, -10, -45)
    assert new[9:] == ((1, 2, 3, 4, 5, 6, 7, 8, 13), 6, ("ball", "post"), 2, "yellow", 0)


def test_exact_views():
    player = TruePlayer("7", 2, True, 5 + 6j, 7 + 8j, 90, -30, "t")
    assert parse(VIEW) == (9, 1 + 2j, complex(3, 1.4e-17), (player,))
    assert parse(VIEW.replace("see_global", "ok look")).view.players == (player,)
    old = "(see 1 ((goal r) 52.5 0) ((goal l) -52.5 0) ((ball) 0 0 0 0) ((player A 1) 1 2 90 10 3 4))"
    assert parse(old).players == (TruePlayer("A", 1, False, 1 + 2j, 3 + 4j, 90, 10),)
    assert parse(FULL).view.players == (TruePlayer("r", 1, True, 5 + 6j, 7 + 8j, 180, 0, "k"),)


@pytest.mark.parametrize("text", [BODY_19, SEE, VIEW, FULL, "(init l 1 play_on)", "(server_param (a 1)(b 2))"])
def test_a_truncated_message_is_never_taken_for_a_whole_one(text):
    for end in range(len(text)):
        with pytest.raises(MalformedError):
            parse(text[:end])


@pytest.mark.parametrize("text", ["(see 1 ((b) nan 0))", "(see 1 ((b) 1e999 0))", "(" * 5000, "(news 1)", "x" * 9000])
def test_nonsense_is_malformed(text):
    with pytest.raises(MalformedError):
        parse(text)


@given(st.sampled_from([BODY_19, SEE, VIEW, FULL, '(hear 4 (p "A" 2) "x")']), st.data())
def test_damage_raises_nothing_but_malformed(text, data):
    at = data.draw(st.integers(0, len(text)))
    length = data.draw(st.integers(0, 9))
    with contextlib.suppress(MalformedError):
        assert parse(text[:at] + data.draw(st.text('() "-.e019pb²', max_size=4)) + text[at + length :]) is not None


@pytest.mark.parametrize(
    ("command", "text"),
    [
        (commands.Join(19, "A", is_goalie=True), "(init A (version 19) (goalie))"),
        (commands.Join(18), "(init (version 18))"),
        (commands.Turn(1e-5), "(turn 1e-05)"),
        (commands.TwoLegDash(commands.Dash(100), commands.Dash(5.0, -90)), "(dash (l 100 0) (r 5 -90))"),
        (commands.MoveBall(1 - 2j, 3j), "(move (ball) 1 -2 0 0 3)"),
        (commands.MovePlayer("A", 2, -48.5, 180), "(move (player A 2) -48.5 0 180 0 0)"),
    ],
)
def test_command_text(command, text):
    assert str(command) == text
