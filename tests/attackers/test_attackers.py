"""Our own attackers as plain Python, against a goalie who stands still."""

import random
from collections import Counter

import numpy as np
import pytest

from goalie.attackers.judge import HIDDEN, INPUTS, Judge, built_in_judge, log_odds
from goalie.attackers.prospects import Glimpse, describe, scene_of
from goalie.attackers.style import Style
from goalie.attackers.team import Tactics, attackers_act, find_chaser
from goalie.learning.network import Network
from goalie.physics.acts import Verb
from goalie.physics.geometry import bearing
from goalie.physics.modes import Mode
from goalie.physics.params import ServerParams
from goalie.physics.pitch import LEFT, OWN_GOAL, RIGHT
from goalie.world.commands import obey, place_ball, place_player
from goalie.world.state import World, add_player
from goalie.world.step import step


def line_up(attackers, defenders=(), seed=0):
    world = World(ServerParams(), random.Random(seed), random.Random(seed + 1), mode=Mode.PLAY_ON)
    place_player(world, add_player(world, LEFT, is_goalie=True), OWN_GOAL + 3, 90.0, 0j)
    for side, places in ((RIGHT, attackers), (LEFT, defenders)):
        for place in places:
            place_player(world, add_player(world, side), place, 180.0, 0j)
    place_ball(world, attackers[0] - 0.6, 0j)
    return world


def prospect_of(world, vel, *, is_shot, wariness=0.0):
    prospect = [0.0] * INPUTS
    seen = Glimpse(world.players[0].pos, 1j)
    scene = scene_of(world, world.players[1], world.players[0], seen, seen)
    return prospect if describe(world, scene, Style(wariness=wariness), vel, is_shot, prospect) else None


def test_they_bring_the_ball_up_and_score_with_real_commands():
    judge, verbs, calls = built_in_judge(), Counter(), Counter()
    for seed in range(12):
        world, tactics, dice = line_up([-24 + 5j, -24 - 7j], seed=seed), Tactics(Style(whim=0.05)), random.Random(seed)
        while world.mode == Mode.PLAY_ON and world.time < 120:
            chaser = find_chaser(world, tactics)
            for player in world.players[1:]:
                act = attackers_act(world, player, world.players[0], chaser, judge, tactics, dice)
                verbs[act.verb] += 1
                obey(world, player, act)
            step(world)
        calls[world.mode] += 1
    assert calls[Mode.GOAL] >= 9
    assert set(verbs) == {Verb.WAIT, Verb.DASH, Verb.TURN, Verb.KICK}


def test_attackers_without_guile_shoot_where_their_tap_went():
    turns = []
    for seed in range(30):
        world, tactics = line_up([-38 + 2j], seed=seed), Tactics(Style(haste=5.0, goalie_delay=3.0, has_guile=False))
        place_ball(world, -37.5 + 2.1j, 0j)
        goalie, striker = world.players
        courses = []
        for _ in range(2):
            chaser = find_chaser(world, tactics)
            obey(world, striker, attackers_act(world, striker, goalie, chaser, built_in_judge(), tactics, world.dice))
            step(world)
            courses.append((world.ball.vel, tactics.kick.aim))
        (tap, aim), (shot, _) = courses
        if aim:
            assert abs(shot) > 2.4 > 2 * abs(tap) - 1
            turns.append(abs(bearing(shot / tap)))
    assert len(turns) > 15
    assert max(turns) < 10


def test_a_shot_that_is_wide_or_straight_at_the_goalie_is_not_considered():
    world = line_up([-41 + 0j])
    assert prospect_of(world, -2.5 + 1.2j, is_shot=True)
    assert not prospect_of(world, -2.0 + 1.8j, is_shot=True)
    assert not prospect_of(world, -2.0 + 0j, is_shot=True)


def test_wary_attackers_do_not_shoot_close_by_a_defender():
    world = line_up([-41 + 0j], [-46 + 3.9j])
    assert prospect_of(world, -2.5 + 1.2j, is_shot=True, wariness=-0.5)
    assert not prospect_of(world, -2.5 + 1.2j, is_shot=True, wariness=1.0)


@pytest.mark.parametrize(("defender", "is_onside"), [(-44 - 15j, True), (-30 - 15j, False)])
def test_they_do_not_pass_to_a_mate_who_is_offside(defender, is_onside):
    world = line_up([-30 + 0j, -36 + 8j], [defender])
    assert bool(prospect_of(world, -1.4 + 2.1j, is_shot=False)) == is_onside


def test_the_judge_is_the_network_that_the_coach_trains():
    dice = np.random.default_rng(3)
    network = Network.untrained((INPUTS, HIDDEN, 1), dice)
    network.parameters[:] = dice.normal(size=len(network.parameters))
    prospect = dice.normal(size=INPUTS) * dice.integers(2, size=INPUTS)
    judged = log_odds(Judge(network.parameters.tolist()), prospect.tolist(), [0.0] * HIDDEN)
    assert judged == pytest.approx(network.activations(prospect[None])[-1].item())
