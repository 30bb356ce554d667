import cmath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from goalie.physics.geometry import rotate
from goalie.physics.kicking import aim_kick
from goalie.physics.params import ServerParams, default_type
from goalie.physics.touch import kick_impulse

PARAMS = ServerParams()
KIND = default_type(PARAMS)


def after_kick(body, ball, ball_vel, wanted):
    act = aim_kick(PARAMS, KIND, body, ball, ball_vel, wanted)
    return ball_vel + rotate(kick_impulse(PARAMS, KIND, ball, 0.0, act.power, act.direction).accel, body)


def vectors(shortest, longest):
    return st.builds(cmath.rect, st.floats(shortest, longest), st.floats(-cmath.pi, cmath.pi))


@given(st.floats(-180, 180), vectors(0.4, 1.05), vectors(0, 0.6), vectors(0.1, 0.7))
def test_a_gentle_kick_gives_the_wanted_velocity(body, ball, ball_vel, wanted):
    assert after_kick(body, ball, ball_vel, wanted) == pytest.approx(wanted, abs=1e-6)


@pytest.mark.parametrize(
    ("ball_vel", "expected"),
    [(0j, 2.7), (1 + 0j, 3.0), (-1 + 0j, 1.7), (1.62j, 2.16), (2.8j, 0.1j)],
)
def test_a_full_shot_is_as_fast_as_the_rolling_ball_allows(ball_vel, expected):
    assert after_kick(30.0, 0.385 + 0j, ball_vel, 9 + 0j) == pytest.approx(expected, abs=1e-6)
