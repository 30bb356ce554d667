"""The champion in the parts of a match that are not shots."""

import pytest

from goalie.keeper.belief import Belief
from goalie.keeper.skills.footwork import steer
from goalie.physics.body import Leg, stride
from goalie.physics.modes import Mode
from goalie.protocol.messages import Hear
from tools.keeper_on_mock import Game
from tools.lockstep import TRAINER


def play(game, cycles):
    """The referee's calls in that time, without their sides."""
    game.mock.inbox.pop(TRAINER, None)
    for _ in range(cycles):
        game.cycle()
    return [
        message.text.removesuffix("_l").removesuffix("_r")
        for message in game.mock.take(TRAINER)
        if isinstance(message, Hear)
    ]


def bring(game, who, team, number, pos, body=0):
    game.mock.send(who, f"(init {team} (version 19))")
    game.mock.send(TRAINER, f"(move (player {team} {number}) {pos.real * game.side} {pos.imag * game.side} {body})")


def ready(side=1, ball=-30 + 5j):
    game = Game(side, "champion")
    game.place(-50, 0, ball)
    return game


@pytest.mark.parametrize("side", [1, -1])
def test_after_a_catch_it_passes_to_a_free_team_mate(side):
    game = ready(side, ball=5j)
    bring(game, "mate", "A", 2, -22 - 14j)
    play(game, 10)
    game.place(game.goalie.pos * side, 0, game.goalie.pos * side + 0.7)
    assert play(game, 28) == ["goalie_catch_ball", "free_kick", "play_on"]
    ball, mate, gaps = game.mock.world.ball, game.mock.world.players[-1], []
    for _ in range(20):
        game.cycle()
        gaps.append(abs(ball.pos - mate.pos))
    assert min(gaps) < 3


@pytest.mark.parametrize("side", [1, -1])
def test_it_takes_its_goal_kick_without_a_fault(side):
    game = ready(side, ball=-47 + 9.16j)
    game.mock.send(TRAINER, f"(change_mode goal_kick_{'l' if side > 0 else 'r'})")
    assert play(game, 70) == ["play_on"]
    assert game.mock.world.ball.pos.real * side > -30


@pytest.mark.parametrize(("team", "number", "calls"), [("A", 2, []), ("B", 1, ["goalie_catch_ball", "free_kick"])])
def test_it_catches_an_opponents_ball_but_kicks_a_back_pass(team, number, calls):
    game = ready(ball=-38 + 0j)
    bring(game, "kicker", team, number, -37.5 + 0j, 180)
    play(game, 6)
    game.mock.send("kicker", "(kick 65 0)")
    assert play(game, 14) == calls
    assert game.mock.world.ball.pos.real > -52


def test_it_takes_its_place_for_the_kick_off():
    game = ready()
    game.place(-20 + 20j, 0, 0j)
    game.mock.send(TRAINER, "(change_mode before_kick_off)")
    play(game, 3)
    assert game.goalie.pos == -48.5


@pytest.mark.parametrize("side", [1, -1])
def test_in_a_shoot_out_it_guards_whichever_goal_is_used(side):
    game = Game(side, "champion", options=["server::nr_normal_halfs=0", "server::nr_extra_halfs=0"])
    game.place(-10 + 5j, 0, 0j)
    world = game.mock.world
    while (world.mode, world.mode_side) != (Mode.PENALTY_READY, -side):
        game.cycle()
    goal = 52.5 if world.ball.pos.real > 0 else -52.5
    assert abs(game.goalie.pos - goal) < 14


@pytest.mark.parametrize("direction", [-90.0, -20.0, 0.0, 57.0, 80.0])
def test_steering_turns_by_the_angle_asked_for(direction):
    belief = Belief()
    _, power, way, right_power, right_way = steer(belief, direction)
    turn = stride(belief.params, belief.kind, 8000, 1, Leg(power, way), Leg(right_power, right_way)).turn
    assert turn == pytest.approx(direction)


def test_a_goal_kick_never_crosses_the_front_of_the_goal():
    game = ready(ball=-47 + 9.16j)
    bring(game, "mate", "A", 2, -33 + 0j)
    game.mock.send(TRAINER, "(change_mode goal_kick_l)")
    play(game, 70)
    assert game.mock.world.ball.pos.imag > 10


def test_it_comes_out_for_a_loose_ball():
    game = ready(ball=-42 + 3j)
    assert play(game, 16) == ["goalie_catch_ball", "free_kick"]


def test_it_leaves_a_ball_at_a_team_mates_feet():
    game = ready(ball=-42 + 0j)
    bring(game, "mate", "A", 2, -41.5 + 0j)
    assert play(game, 30) == []


def test_a_team_that_keeps_switching_wings_does_not_wear_it_out():
    game = ready()
    for cycle in range(1200):
        if cycle % 20 == 0:
            game.mock.send(TRAINER, f"(move (ball) -30 {25 if cycle % 40 else -25})")
        game.cycle()
    assert (game.goalie.recovery, game.goalie.effort) == (1, 1)


@pytest.mark.parametrize("lost_moves", [1, 9])
def test_a_lost_move_after_a_catch_at_the_edge_of_the_area_is_no_fault(lost_moves):
    game, modes = ready(), set()
    game.place(-35.9, 180, -36.6 + 0j)
    game.cycle(obeys=False)
    game.mock.send("goalie", "(catch 0)")
    for _ in range(45):
        commands = "".join(map(str, game.cycle(obeys=False).commands))
        lost_moves -= "(move" in commands
        if "(move" not in commands or lost_moves < 0:
            game.mock.send("goalie", commands)
        modes.add(game.mock.world.mode)
    assert Mode.FREE_KICK in modes
    assert modes.isdisjoint({Mode.CATCH_FAULT, Mode.FREE_KICK_FAULT})
    assert game.keeper.senses.kicks >= 1


@pytest.mark.parametrize("side", [1, -1])
def test_it_finds_the_shoot_outs_goal_without_having_heard_it_named(side):
    game = Game(side, "champion", options=["server::nr_normal_halfs=0", "server::nr_extra_halfs=0"])
    game.place(-10 + 5j, 0, 0j)
    for _ in range(100):
        game.cycle(keeps=lambda message: "onfield" not in str(message))
    assert game.keeper.senses.goal_side * game.mock.world.ball.pos.real < 0
