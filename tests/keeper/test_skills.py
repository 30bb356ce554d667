"""The champion's senses and footwork, against the physics."""

import random

import pytest

from goalie.keeper.belief import Belief, motion_of
from goalie.keeper.belief.ball import BallTrack
from goalie.keeper.belief.others import (
    MAX_REMEMBERED,
    NEVER,
    Others,
    cycles_to_ball,
    forget_in_view,
    is_back_pass,
    remember,
)
from goalie.keeper.belief.ranging import gauge
from goalie.keeper.skills import aim_catch, catch_room
from goalie.keeper.skills.footwork import manoeuvre
from goalie.keeper.skills.lunge import plan_lunge
from goalie.keeper.skills.passing import free_mate
from goalie.keeper.skills.stance import turn_round
from goalie.physics.geometry import polar, rotate
from goalie.physics.params import ServerParams
from goalie.physics.percepts import Mark, Sight
from goalie.physics.vision import blur_distance
from tools.keeper_on_mock import Game

PARAMS = ServerParams()


def others(*players):
    known = Others()
    for player in players:
        remember(known, *player)
    return known


def test_the_focus_point_gives_away_the_true_distance():
    dice = random.Random(1)
    for _ in range(2000):
        distance = dice.uniform(0.4, 40)
        focus = dice.choice([0.0, dice.uniform(0, 40), max(0.0, distance + dice.uniform(-3, 3))])
        sight = Sight(True, blur_distance(distance, abs(distance - focus), 0.1), 0.0, False, 0.0, 0.0)
        found, variance = gauge(PARAMS, sight, focus)
        assert abs(found - distance) < 3 * variance**0.5
        if distance > 8 and abs(distance - focus) < 3:
            assert abs(found - distance) < 0.27


@pytest.mark.parametrize(("version", "focus"), [(19, 30), (17, 0)])
def test_it_focuses_on_the_ball_where_the_protocol_allows(version, focus):
    game = Game(1, "champion", version)
    game.place(-50, 0, -20 + 0j)
    for _ in range(20):
        game.cycle()
    assert game.goalie.eyes.focus_distance == pytest.approx(focus, abs=0.1 + 0.4 * focus)


def test_a_manoeuvre_turns_as_asked_and_spends_the_rest_on_speed():
    belief, dice = Belief(), random.Random(2)
    for _ in range(300):
        accel, turn = polar(dice.uniform(0, 1), dice.uniform(-180, 180)), dice.uniform(-35, 35)
        step, turned = motion_of(belief, manoeuvre(belief, accel, turn))
        assert turned == pytest.approx(turn, abs=5)
        if abs(accel) < 0.15 and abs(turn) < 15:
            assert step == pytest.approx(accel, abs=0.01)


@pytest.mark.parametrize("arrives_at", [1.7, 1.4j, -1.1, 1.1 - 1.1j])
def test_a_lunge_brings_a_passing_ball_within_a_catch(arrives_at):
    belief = Belief(pos=-49 + 0j, ball=BallTrack(pos=-47 + arrives_at, vel=-2 + 0j, misses=0))
    step, turn = motion_of(belief, plan_lunge(belief).act)
    assert aim_catch(belief, rotate(arrives_at - step, -turn))[1] > 0


@pytest.mark.parametrize(("ball", "is_allowed"), [(-37 + 0j, True), (-36.1 + 0j, False), (-45 - 20.1j, False)])
def test_it_leaves_a_margin_at_the_edge_of_its_area(ball, is_allowed):
    assert (catch_room(Belief(pos=ball - 0.6, ball=BallTrack(pos=ball, misses=0))) > 0) == is_allowed


@pytest.mark.parametrize(
    ("mate", "rival", "mate_age", "was", "verdict"),
    [
        (Mark.KICK, Mark.TACKLE, 0, False, True),
        (Mark.TACKLE, Mark.TACKLE, 0, False, True),
        (Mark.NONE, Mark.NONE, 3, False, True),
        (Mark.TACKLE, Mark.KICK, 0, False, True),
        (Mark.NONE, Mark.KICK, 0, True, False),
        (Mark.KICK, Mark.KICK, 0, False, True),
        (Mark.NONE, Mark.TACKLE, 0, True, True),
        (Mark.NONE, Mark.NONE, 0, True, True),
        (Mark.NONE, Mark.NONE, 0, False, False),
    ],
)
def test_any_doubt_about_the_last_touch_makes_it_a_back_pass(mate, rival, mate_age, was, verdict):
    known = others((-40 + 1j, True, mate, mate_age), (-39 + 0j, False, rival, 0))
    ball = BallTrack(pos=-41.5 + 0j, vel=-1.4 + 0j, has_changed=True)
    assert is_back_pass(known, PARAMS, ball, -50, was) == verdict


@pytest.mark.parametrize("rival", [(-40 + 2.5j, False, Mark.KICK, 0), (-40 + 1j, False, Mark.NONE, 3)])
def test_an_opponent_who_kicks_the_air_or_is_out_of_sight_does_not_undo_a_back_pass(rival):
    assert is_back_pass(others(rival), PARAMS, BallTrack(pos=-40 + 0j, has_changed=True), -41, True)


def test_a_kick_that_leaves_the_ball_as_it_was_does_not_undo_a_back_pass():
    rival = others((-39.5 + 0j, False, Mark.KICK, 0))
    assert is_back_pass(rival, PARAMS, BallTrack(pos=-40.5 + 0j, vel=-0.5 + 0j), -50, True)


@pytest.mark.parametrize(
    ("mate", "mates_gap", "rivals_gap", "verdict"),
    [(Mark.TACKLE, 1.0, 0.7, False), (Mark.TACKLE, 1.0, 1.5, True), (Mark.KICK, 2.4, 0.7, False)],
)
def test_a_fast_ball_from_a_duel_goes_by_who_could_reach_it(mate, mates_gap, rivals_gap, verdict):
    known = others((-40 + mates_gap * 1j, True, mate, 0), (-40 + rivals_gap, False, Mark.KICK, 0))
    ball = BallTrack(pos=-42.7 + 0j, vel=-2.7 * PARAMS.ball_decay + 0j, has_changed=True)
    assert is_back_pass(known, PARAMS, ball, -50, False) == verdict


@pytest.mark.parametrize(("mates", "is_allowed"), [(1, True), (2, False)])
def test_it_does_not_catch_a_ball_that_two_team_mates_may_be_playing(mates, is_allowed):
    near = others((-50 + 0.5j, False, 0, 0), *[(-49.5 + 0j, True, 0, 0)] * mates)
    assert (catch_room(Belief(pos=-50.6 + 0j, ball=BallTrack(pos=-50 + 0j, misses=0), others=near)) > 0) == is_allowed


def test_a_restart_is_not_passed_to_a_team_mate_inside_the_area():
    assert free_mate(PARAMS, others((-38 + 18j, True, 0, 0)), -47 + 9j) is None
    assert free_mate(PARAMS, others((-34 + 18j, True, 0, 0)), -47 + 9j) == -34 + 18j


@pytest.mark.parametrize("speed", [0.0, 0.15, 0.4])
@pytest.mark.parametrize("body", [-100.0, -75.0, 85.0, 95.0])
def test_turning_round_keeps_the_ball_in_view(body, speed):
    belief = Belief(pos=-50 + 0j, vel=speed * 1j, body=body, ball=BallTrack(pos=-38 + 0j, misses=0))
    turn = motion_of(belief, turn_round(belief))[1]
    assert turn * body < 0
    assert abs(body + turn) <= 90


def test_the_receiver_of_a_pass_is_found_and_team_mates_are_not():
    ball = BallTrack(pos=-40 + 0j, vel=2j)
    assert cycles_to_ball(others((-40 + 2j, True, 0, 0), (-39 + 10j, False, 0, 0)), PARAMS, ball, False) == 4
    assert cycles_to_ball(others((-40 + 2j, True, 0, 0)), PARAMS, ball, False) == NEVER


def test_players_are_remembered_until_it_looks_there_again():
    known = others((10 + 0j, False, Mark.KICK, 0), *[(10j, True, Mark.KICK, 0)] * 40)
    assert known.count == MAX_REMEMBERED
    forget_in_view(known, 0j, 1 + 0j)
    assert {(each.pos, each.mark, each.age) for each in known.players[: known.count]} == {(10j, Mark.NONE, 1)}
