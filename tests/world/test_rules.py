import random

import pytest

from goalie.physics import acts
from goalie.physics.modes import Mode
from goalie.physics.params import ServerParams
from goalie.physics.pitch import LEFT, NEITHER, RIGHT
from goalie.world.commands import move, obey, place_ball, place_player
from goalie.world.referee_calls import set_mode
from goalie.world.state import World, add_player
from goalie.world.step import step


@pytest.fixture
def world():
    world = World(ServerParams(ball_rand=0.0, player_rand=0.0, kick_rand=0.0), random.Random(0), random.Random(0))
    place_ball(world, 20j, 0j)
    place_player(world, add_player(world, LEFT, is_goalie=True), -49 + 0j, 0.0, 0j)
    place_player(world, add_player(world, RIGHT), -30 + 0j, 180.0, 0j)
    set_mode(world, Mode.PLAY_ON, NEITHER)
    return world


def cycles_until(world, mode):
    for cycle in range(1, 200):
        step(world)
        if world.mode == mode:
            return cycle
    return None


def test_the_first_body_command_wins(world):
    goalie = world.players[0]
    obey(world, goalie, acts.turn(90.0))
    obey(world, goalie, acts.dash(100.0, 0.0))
    step(world)
    assert (goalie.body, goalie.pos) == (90, -49)


def test_a_missed_catch_bans_the_next_for_five_cycles(world):
    goalie = world.players[0]
    obey(world, goalie, acts.catch(0.0))
    place_ball(world, -48.2 + 0j, 0j)
    while world.mode == Mode.PLAY_ON:
        step(world)
        obey(world, goalie, acts.catch(0.0))
    assert (world.time, world.mode, world.holder) == (5, Mode.FREE_KICK, 0)


def test_a_goalie_with_the_ball_moves_twice(world):
    goalie = world.players[0]
    place_ball(world, -48.2 + 0j, 0j)
    obey(world, goalie, acts.catch(0.0))
    allowed = []
    for x in (-45, -44, -43):
        step(world)
        allowed.append(move(world, goalie, complex(x, 5)))
    assert (allowed, world.ball.pos) == ([True, True, False], pytest.approx(-43.615 + 5j))


def test_a_tackle_freezes_for_ten_cycles(world):
    goalie = world.players[0]
    obey(world, goalie, acts.tackle(0.0))
    while goalie.counts.turn == 0:
        step(world)
        obey(world, goalie, acts.turn(10.0))
    assert world.time == 10


def test_the_clock_stands_for_the_wait_after_a_goal(world):
    place_ball(world, -51 + 3j, -2.5 + 0j)
    assert (cycles_until(world, Mode.GOAL), world.right_goals) == (1, 1)
    assert (cycles_until(world, Mode.KICK_OFF), world.mode_side, world.time) == (51, LEFT, 2)


def test_a_ball_left_lying_is_dropped(world):
    place_ball(world, -45 + 10j, 0j)
    for _ in range(101):
        step(world)
    assert world.ball.pos == pytest.approx(-36 + 20.16j)


def test_a_parried_shot_may_be_caught_but_ones_own_pass_may_not(world):
    goalie, striker = world.players
    for kickers, call in (((striker, goalie), Mode.FREE_KICK), ((goalie,), Mode.BACK_PASS)):
        set_mode(world, Mode.BEFORE_KICK_OFF, NEITHER)
        set_mode(world, Mode.PLAY_ON, NEITHER)
        for kicker in kickers:
            place_ball(world, kicker.pos + 0.6, 0j)
            step(world)
            obey(world, kicker, acts.kick(1.0, 0.0))
            step(world)
        goalie.catch_ban = 0
        obey(world, goalie, acts.catch(0.0))
        assert world.mode == call


def test_the_taker_of_a_free_kick_may_not_dribble(world):
    striker = world.players[1]
    place_ball(world, -30.6 + 0j, 0j)
    set_mode(world, Mode.FREE_KICK, RIGHT)
    for act in (acts.kick(5.0, 0.0), acts.dash(10.0, 0.0), acts.kick(50.0, 0.0)):
        obey(world, striker, act)
        step(world)
    assert (world.mode, world.mode_side) == (Mode.FREE_KICK_FAULT, RIGHT)
