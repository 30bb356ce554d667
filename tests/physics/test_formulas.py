import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from goalie.physics.body import Fitness, Leg, breathe, dash_rate, stride
from goalie.physics.dice import scatter
from goalie.physics.geometry import bearing, polar, wrap
from goalie.physics.modes import CALLS, Mode, call_word, read_call
from goalie.physics.motion import travel
from goalie.physics.params import ServerParams, default_type, updated
from goalie.physics.pitch import LANDMARKS, RIGHT
from goalie.physics.touch import catch_chance, kick_impulse, tackle_chance
from goalie.physics.vision import blur_distance, line_direction, line_normal

PARAMS = ServerParams()
KIND = default_type(PARAMS)


@given(st.floats(-1e4, 1e4))
def test_wrap_keeps_the_direction(degrees):
    assert abs(wrap(degrees)) <= 180
    assert polar(1, wrap(degrees)) == pytest.approx(polar(1, degrees))


def test_dash_rate_and_two_leg_turn():
    assert [dash_rate(PARAMS, direction) for direction in (0, 45, -90, 180)] == pytest.approx([1, 0.7, 0.4, 0.7])
    assert stride(PARAMS, KIND, 8000, 1, Leg(100, 0), Leg(0, 0)) == pytest.approx((0.3, 57.2958, 50))
    assert stride(PARAMS, KIND, 8000, 1, Leg(-100, 0), Leg(-100, 0)) == (0, 0, 0)


def test_a_spent_player_is_slow_and_veers():
    accel, turn, cost = stride(PARAMS, KIND, 0, 1, Leg(100, 0), Leg(100, 0))
    assert (cost, accel.real < 0.4, turn < 0) == (50, True, True)
    assert breathe(PARAMS, KIND, Fitness(0, 1, 1, 20)) == pytest.approx((20, 0.995, 0.998, 0))


def test_kick_weakens_with_distance_and_angle():
    assert kick_impulse(PARAMS, KIND, 0.385, 0, 100, 0) == pytest.approx((2.7, 0.1))
    assert kick_impulse(PARAMS, KIND, -1.085, 2.82, 200, 90) == pytest.approx((1.35j, 0.2))


def test_catch_covers_a_rectangle_in_front():
    assert catch_chance(PARAMS, KIND, 1.19 + 0.49j, 0) == 1
    assert catch_chance(PARAMS, KIND, 1.21, 0) == catch_chance(PARAMS, KIND, -0.8, 180) == -1
    stretched = updated(KIND, {"catchable_area_l_stretch": 1.25})
    assert catch_chance(PARAMS, stretched, 1.2, 0) == pytest.approx(0.5)


def test_tackle_chance():
    assert tackle_chance(PARAMS, 1 + 0j) == 1 - 1 / 64
    assert tackle_chance(PARAMS, -0.1 + 0j) == tackle_chance(PARAMS, 1.9 + 1.2j) == 0


def test_a_post_sends_the_ball_back_at_the_same_speed():
    pos, vel, hit = travel(PARAMS, -51 + 7j, -2 + 0.1j, PARAMS.ball_size)
    assert (hit, pos.real > -52.3, abs(vel)) == (True, True, pytest.approx(abs(-2 + 0.1j)))


@given(st.floats(0.5, 120))
def test_seen_distance_is_within_its_step(distance):
    assert blur_distance(distance, distance, 0.1) == pytest.approx(distance, abs=0.0513 * distance + 0.05)


@given(st.floats(-89, 89))
def test_line_direction_can_be_undone(normal):
    assert line_normal(line_direction(normal)) == pytest.approx(normal, abs=1e-9)


def test_noise_is_uniform_in_length_and_direction():
    dice = random.Random(1)
    draws = [scatter(dice, 2.0) for _ in range(4000)]
    assert sum(abs(draw) < 1 for draw in draws) == pytest.approx(2000, abs=120)
    assert sum(0 < bearing(draw) < 90 for draw in draws) == pytest.approx(1000, abs=100)


def test_landmarks():
    assert len(set(LANDMARKS.values())) == 55
    assert [LANDMARKS[name] for name in ("f t l 40", "f p r b", "f l b 20")] == [-40 - 39j, 36 + 20.16j, -57.5 + 20j]


def test_referee_words():
    assert all(call_word(*call) == word for word, call in CALLS.items())
    assert (read_call("goal_r_12"), read_call("yellow_card_r_3")) == ((Mode.GOAL, RIGHT), None)


def test_parameters_from_a_greeting():
    assert updated(PARAMS, {"tackle_cycles": 7.0, "from_the_future": 1.0}) == ServerParams(tackle_cycles=7)
    with pytest.raises(ValueError, match="player_decay must be between 0 and 1"):
        updated(PARAMS, {"player_decay": 0.0})
