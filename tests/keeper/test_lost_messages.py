"""What the referee says once, the goalie can also see."""

import pytest

from goalie.keeper.belief.from_messages import Senses
from goalie.physics.modes import Mode
from goalie.protocol.messages import Hear, Init, See
from tools.keeper_on_mock import Game
from tools.lockstep import TRAINER


def without(word):
    return lambda message: not (isinstance(message, Hear) and message.text == word)


def standing(mode, ball):
    game = Game(policy="champion")
    game.place(-50, 0, ball)
    game.mock.send(TRAINER, f"(change_mode {mode})")
    for _ in range(15):
        game.cycle()
    return game


def test_a_free_kick_is_over_once_the_ball_rolls():
    game = standing("free_kick_r", -25 + 0j)
    assert game.keeper.senses.mode == Mode.FREE_KICK
    game.mock.send(TRAINER, "(change_mode play_on)")
    game.mock.send(TRAINER, "(move (ball) -25 0 0 -2.2 0)")
    for _ in range(25):
        game.cycle(without("play_on"))
    assert game.goalie.counts.catch + game.goalie.counts.kick == 1


def test_a_goal_kick_lasts_while_the_ball_rolls_in_the_area():
    game = standing("goal_kick_r", 47 + 0j)
    game.mock.send(TRAINER, "(change_mode goal_kick_l)")
    for _ in range(6):
        game.place(-50, 0, -47 + 0j, 1.0)
        game.cycle()
    assert game.keeper.senses.mode == Mode.GOAL_KICK


def test_after_its_catch_it_holds_the_ball_without_being_told():
    game = standing("play_on", -25 + 0j)
    game.place(game.goalie.pos, 0, game.goalie.pos + 0.7)
    for _ in range(8):
        game.cycle(without("free_kick_l"))
    assert game.keeper.senses.play_mode.holds_ball


def test_a_lost_catch_bans_nothing():
    game = standing("play_on", -25 + 0j)
    game.place(game.goalie.pos, 0, game.goalie.pos + 0.7)
    while "catch" not in str(game.cycle(obeys=False).commands[0]):
        assert game.mock.world.time < 25
    assert "catch" in str(game.cycle().commands[0])


@pytest.mark.parametrize("side", [1, -1])
def test_its_place_on_the_bench_tells_its_side_and_number(side):
    game = Game(side)
    for number in range(2, 6):
        game.mock.send(f"player {number}", "(init A (version 19))")
    senses = Senses("A")
    for _ in range(3):
        game.mock.step()
        for message in game.mock.take("player 5"):
            if not isinstance(message, Init):
                senses.receive(message)
        senses.update()
    assert (senses.side, senses.number) == (side, 5)


def test_a_repeated_call_is_one_call():
    senses = Senses("A")
    for word in ("goalie_catch_ball_l", "free_kick_l", "free_kick_l"):
        senses.receive(Hear(7, "referee", word))
    assert senses.play_mode.holds_ball


def test_one_message_from_the_far_future_does_not_blind_it():
    game = standing("play_on", -25 + 0j)
    game.keeper.receive(See(999_999, ()))
    game.keeper.decide()
    assert game.cycle().time == game.mock.world.time


@pytest.mark.parametrize("words", ["drop_ball", "play_on drop_ball", "drop_ball play_on"])
def test_after_a_drop_ball_play_is_on(words):
    senses = Senses("A")
    for time, word in ((1, "kick_in_l"), *((101, word) for word in words.split())):
        senses.receive(Hear(time, "referee", word))
    assert (senses.mode, senses.belief.is_back_pass) == (Mode.PLAY_ON, False)


def test_a_call_that_it_has_already_inferred_changes_nothing():
    game = standing("kick_in_l", -30 + 0j)
    game.mock.send(TRAINER, "(move (ball) -30 0 0 1.5 0)")
    for _ in range(3):
        game.cycle(without("play_on"))
    assert game.keeper.senses.mode == Mode.PLAY_ON
    game.keeper.receive(Hear(game.mock.world.time, "referee", "play_on"))
    assert game.keeper.senses.belief.is_back_pass
