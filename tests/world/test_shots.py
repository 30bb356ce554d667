import random

import pytest

from goalie.outcomes import Outcome
from goalie.physics.geometry import bearing, polar
from goalie.physics.modes import Mode
from goalie.physics.params import ServerParams
from goalie.physics.pitch import crossing_y
from goalie.trials.scenario import open_scenario
from goalie.world.endings import outcome_of
from goalie.world.shots import Cue, Drill, Shot, draw_shot, next_cue

RULES = open_scenario("corners").kind
SHOT = Shot(ball=-35 + 0j, aim=180.0, power=100.0, free_cycles=8)


def cues(goalie, vel_after_kick, count):
    drill = Drill()
    return [
        next_cue(
            drill, ServerParams(), RULES, SHOT.free_cycles, goalie, SHOT.ball, vel_after_kick if drill.kicked_at else 0j
        )
        for _ in range(count)
    ]


def test_corner_shots_fill_their_ranges():
    dice = random.Random(1)
    shots = [draw_shot(RULES, dice) for _ in range(2000)]
    for values, low, high in (
        ([abs(shot.ball + 52.5) for shot in shots], 12, 24),
        ([bearing(shot.ball + 52.5) for shot in shots], -50, 50),
        ([abs(crossing_y(shot.ball, polar(1, shot.aim), -52.5)) for shot in shots], 4, 6.5),
        ([shot.free_cycles for shot in shots], 8, 20),
    ):
        assert (min(values), max(values)) == pytest.approx((low, high), abs=(high - low) / 100)


def test_the_goalie_is_held_then_free_then_shot_at():
    expected = [Cue.PUT_BACK] * 12 + [Cue.WATCH] * 8 + [Cue.KICK] + [Cue.WATCH] * 59 + [Cue.TIME_UP]
    assert cues(-48.9 + 0j, -2.5 + 0j, 81) == expected
    assert Cue.PUT_BACK not in cues(-49.1 + 0j, -2.5 + 0j, 81)


def test_rushing_out_brings_the_shot_at_once():
    assert cues(-39 + 0j, -2.5 + 0j, 13)[-1] == Cue.KICK


@pytest.mark.parametrize("vel", [-2.3 + 1j, 2 + 0j, -0.5 + 0j])
def test_a_shot_that_is_wide_or_weak_is_redrawn(vel):
    assert cues(-49.5 + 0j, vel, 22)[-1] == Cue.REDRAW


@pytest.mark.parametrize(
    ("mode", "is_ours", "outcome"),
    [
        (Mode.FREE_KICK, True, Outcome.CAUGHT),
        (Mode.CORNER_KICK, False, Outcome.CLEARED),
        (Mode.GOAL_KICK, True, Outcome.OUT),
        (Mode.CATCH_FAULT, True, Outcome.FAULT),
        (Mode.BACK_PASS, True, Outcome.FAULT),
        (Mode.FOUL_CHARGE, True, Outcome.CLEARED),
        (Mode.OFFSIDE, False, Outcome.OUT),
        (Mode.GOAL, False, Outcome.GOAL),
    ],
)
def test_outcomes(mode, is_ours, outcome):
    assert outcome_of(mode, is_ours, outcome == Outcome.FAULT) == outcome
