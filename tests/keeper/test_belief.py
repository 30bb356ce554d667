"""The keeper, on the mock's messages, against the mock's truth."""

import random
import statistics

import pytest

from goalie.keeper.belief import Belief
from goalie.keeper.skills import aim_catch
from goalie.physics.geometry import polar, wrap
from goalie.physics.modes import Mode
from goalie.physics.touch import catch_chance
from goalie.protocol.messages import Hear, See, SenseBody
from goalie.protocol.parse import parse
from tools.keeper_on_mock import Game
from tools.lockstep import TRAINER


@pytest.mark.parametrize("side", [1, -1])
def test_it_knows_where_it_is_wherever_it_is_put(side):
    game, dice, misses = Game(side), random.Random(1), []
    for _ in range(3):
        game.cycle()
    for _ in range(200):
        game.place(complex(dice.uniform(-52, 0), dice.uniform(-30, 30)), dice.uniform(-180, 180), 30j)
        decision = game.cycle()
        misses.append(game.errors(decision)[0])
        assert abs(wrap(decision.body - game.goalie.body + 90 - 90 * side)) < 1
    assert statistics.median(misses) < 0.2
    assert statistics.quantiles(misses, n=20)[-1] < 0.6


@pytest.mark.parametrize(("side", "version"), [(1, 19), (-1, 14)])
def test_it_finds_a_ball_behind_it_and_follows_a_shot(side, version):
    game = Game(side, "still", version)
    game.place(-48.5, 170, -30 + 6j)
    for _ in range(14):
        game.cycle()
    game.place(-48.5, 0, -30 + 6j, -2.4 - 0.5j)
    for _ in range(6):
        decision = game.cycle()
    assert game.errors(decision)[1] < 0.35
    assert decision.ball_vel == pytest.approx(game.mock.world.ball.vel * side, abs=0.15)


def test_it_carries_on_by_prediction_when_messages_are_lost():
    game = Game(options=["server::ball_rand=0", "server::player_rand=0"])
    game.place(-48.5, 0, -25 + 3j)
    for _ in range(10):
        game.cycle()
    game.place(-48.5, 0, -33 + 3j, -1.5 + 0j)
    for _ in range(6):
        game.cycle()
    for lost in (See, SenseBody, See | SenseBody, See | SenseBody):
        decision = game.cycle(keeps=lambda message, lost=lost: not isinstance(message, lost))
        assert max(game.errors(decision)) < 0.6
    assert max(game.errors(game.cycle())) < 0.4


def test_lost_commands_are_counted_from_the_counters():
    game = Game()
    for cycle in range(10):
        game.cycle(obeys=cycle not in (3, 4, 7))
    assert game.keeper.senses.missed_cycles == 3


def test_a_running_clock_makes_up_for_a_lost_call():
    game = Game()
    for _ in range(4):
        game.cycle(keeps=lambda message: not isinstance(message, Hear))
    assert game.keeper.senses.mode == Mode.PLAY_ON


def test_parameters_and_type_come_from_the_server():
    game = Game(options=["server::ball_decay=0.9", "player::random_seed=3"])
    game.mock.send(TRAINER, "(change_player_type A 1 5)")
    game.cycle()
    game.keeper.receive(parse("(server_param (ball_decay 7)(novelty 1))"))
    belief = game.keeper.senses.belief
    assert belief.params.ball_decay == 0.9
    assert belief.kind.player_decay == pytest.approx(game.goalie.kind.player_decay, rel=1e-5)


def test_the_catch_is_aimed_so_that_it_works_whenever_any_would():
    belief, dice = Belief(), random.Random(2)
    for _ in range(400):
        ball = polar(dice.uniform(0.4, 1.4), dice.uniform(-180, 180))
        direction, room = aim_catch(belief, ball)
        assert (catch_chance(belief.params, belief.kind, ball, direction) == 1) == (room >= 0)
        assert room >= 0 or all(catch_chance(belief.params, belief.kind, ball, other) < 0 for other in range(-90, 91))
