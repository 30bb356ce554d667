"""The keeper, on the mock's messages, against the mock's truth."""

import random
import statistics

import pytest

from goalie.keeper.belief import Belief
from goalie.keeper.keeper import Keeper
from goalie.keeper.policies import open_policy
from goalie.keeper.skills import aim_catch
from goalie.physics.geometry import polar, wrap
from goalie.physics.modes import Mode
from goalie.physics.touch import catch_chance
from goalie.protocol.messages import Hear, See, SenseBody
from goalie.protocol.parse import parse
from tests.lockstep import TRAINER, Mock


class Game:
    def __init__(self, side=1, policy="chase", version=19, options=()):
        self.mock, self.side, self.keeper = Mock(*options), side, Keeper(open_policy(policy))
        self.mock.seat(**({"other": "B (version 19)"} if side < 0 else {}))
        self.mock.send("goalie", f"(init A (version {version}) (goalie))")
        self.mock.send(TRAINER, "(change_mode play_on)")
        self.goalie = self.mock.world.players[-1]

    def place(self, goalie, body, ball, vel=0j):
        goalie, ball, vel = (point * self.side for point in (goalie, ball, vel))
        self.mock.send(TRAINER, f"(move (player A 1) {goalie.real} {goalie.imag} {wrap(body + 90 - 90 * self.side)})")
        self.mock.send(TRAINER, f"(move (ball) {ball.real} {ball.imag} 0 {vel.real} {vel.imag})")

    def cycle(self, keeps=lambda message: True, obeys=True):
        self.mock.step()
        for message in filter(keeps, self.mock.take("goalie")):
            self.keeper.receive(message)
        decision = self.keeper.decide()
        if obeys:
            self.mock.send("goalie", "".join(map(str, decision.commands)))
        return decision

    def errors(self, decision):
        return abs(decision.pos - self.goalie.pos * self.side), abs(
            decision.ball_pos - self.mock.world.ball.pos * self.side
        )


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
