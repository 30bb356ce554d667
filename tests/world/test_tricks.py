import random

import pytest

from goalie.physics.geometry import bearing, polar
from goalie.physics.params import ServerParams
from goalie.physics.pitch import OWN_GOAL, crossing_y
from goalie.trials.scenario import open_scenario
from goalie.world.shots import Cue, Drill, next_cue
from goalie.world.tricks import Trick, corner_to_shoot_at, draw_trick, draw_trick_shot, tap

RULES = open_scenario("tricks").kind
CORNER = OWN_GOAL + 6j


def cues_from_the_tap(speeds):
    drill = Drill(cycle=24, has_tap=True)
    return [next_cue(drill, ServerParams(), RULES, 12, -49.5 + 0j, -40 + 0j, -speed + 0j) for speed in speeds]


def test_set_ups_fill_their_ranges():
    dice = random.Random(1)
    shots = [draw_trick_shot(RULES, dice) for _ in range(2000)]
    for values, low, high in (
        ([abs(shot.shooter - OWN_GOAL) for shot in shots], 12, 20),
        ([bearing(shot.shooter - OWN_GOAL) for shot in shots], -45, 45),
        ([abs(shot.corner.imag) for shot in shots], 5.5, 6.3),
        ([shot.free_cycles for shot in shots], 12, 24),
    ):
        assert (min(values), max(values)) == pytest.approx((low, high), abs=(high - low) / 100)
    for shot in shots:
        assert abs(shot.ball - OWN_GOAL) - abs(shot.shooter - OWN_GOAL) == pytest.approx(0.45, abs=0.001)


@pytest.mark.parametrize(
    ("trick", "goalie_body", "tap_y", "shot_y"),
    [
        (Trick.TEED, -90, 6, 6),
        (Trick.FEINT, -90, 6, -6),
        (Trick.BEHIND, 60, 0, -6),
        (Trick.BEHIND, -120, 0, 6),
        (Trick.AHEAD, 120, 0, 6),
        (Trick.AHEAD, -60, 0, -6),
        (Trick.BEHIND, 180, 0, 6),  # it faces neither corner, so the draw decides
        (Trick.AHEAD, 0, 0, 6),
    ],
)
def test_where_the_tap_and_the_shot_go(trick, goalie_body, tap_y, shot_y):
    ball = -38 + 4j
    act = tap(trick, CORNER, 170.0, ball)
    assert (act.power, crossing_y(ball, polar(1, 170.0 + act.direction), -52.5)) == pytest.approx((48, tap_y))
    assert corner_to_shoot_at(trick, CORNER, goalie_body) == OWN_GOAL + shot_y * 1j


def test_only_the_chosen_tricks_are_drawn():
    dice = random.Random(1)
    assert {draw_trick(0b1010, dice) for _ in range(50)} == {Trick.FEINT, Trick.AHEAD}


def test_the_shot_follows_the_tap_at_once():
    assert cues_from_the_tap([0, 0.9, 2.8, 2.6]) == [Cue.TAP, Cue.KICK, Cue.WATCH, Cue.WATCH]


def test_a_late_tap_is_waited_for_and_a_lost_one_is_drawn_again():
    assert cues_from_the_tap([0, 0, 0.9]) == [Cue.TAP, Cue.WATCH, Cue.KICK]
    assert cues_from_the_tap([0, 0, 0, 0])[-1] == Cue.REDRAW


def test_a_shot_that_hits_a_rushing_goalie_at_once_counts():
    drill = Drill(cycle=26, kicked_at=26, has_tap=True, tapped_at=25, tap_speed=0.9)
    assert next_cue(drill, ServerParams(), RULES, 12, -43 + 0j, -42.615 + 0j, 0.28 + 0j) == Cue.WATCH
    assert drill.is_on_target


def test_a_tap_that_rolls_on_toward_the_goal_is_no_shot():
    assert cues_from_the_tap([0, 0.99, 0.93, 0.87, 0.82])[-1] == Cue.REDRAW
