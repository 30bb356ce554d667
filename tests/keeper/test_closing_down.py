import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from goalie.keeper.belief import Belief
from goalie.keeper.belief.others import remember
from goalie.keeper.belief.state import commit, predict
from goalie.keeper.skills.closing_down import Post, cover, glance, pass_danger, take_post
from goalie.keeper.skills.sweeping import race_for_ball, run_at
from goalie.physics.geometry import bearing, polar, wrap
from goalie.physics.pitch import OWN_GOAL


def belief_with(*others, ball=-40 + 0j):
    belief = Belief(pos=OWN_GOAL + 3, variance=0.01)
    belief.ball.pos, belief.ball.misses = ball, 0
    for place, is_mate in others:
        remember(belief.others, place, is_mate, 0, 0)
    return belief


@pytest.mark.parametrize(
    ("ball", "post", "place"),
    [
        (-40, Post(2.0, 2.7, 0.0, 0.0), -42.7),
        (-40, Post(3.5, math.inf, 1.7, 0.0), -49 + 1.7j),
        (-25, Post(2.0, 2.7, 0.0, 0.0), -37.5),  # no further, so that it may still use its hands
    ],
)
def test_the_goalie_comes_to_rest_at_its_post(ball, post, place):
    belief = belief_with(ball=complex(ball))
    for _ in range(30):
        commit(belief, take_post(belief, belief.ball.pos, post))
        predict(belief)
    assert belief.pos == pytest.approx(place, abs=0.3)


def test_it_does_not_go_out_to_a_winger():
    belief = belief_with(ball=-47 + 18j)
    for _ in range(30):
        commit(belief, take_post(belief, belief.ball.pos, Post(2.0, 0.8, 0.0, 0.0)))
        predict(belief)
    assert belief.pos.imag == pytest.approx(7, abs=0.4)


def test_it_sweeps_up_a_through_ball_outside_the_area():
    belief = belief_with(ball=-22 + 6j)
    belief.pos, belief.ball.vel = -39 + 0j, -1 + 0j
    race = race_for_ball(belief)
    for _ in range(race.cycles):
        commit(belief, run_at(belief, race_for_ball(belief).ball))
        predict(belief)
    assert abs(belief.pos - belief.ball.pos) < 1.085
    assert belief.pos.real > -34


def test_only_a_team_mate_in_the_lane_covers_a_corner():
    in_lane = -40 + (OWN_GOAL + 5.8j + 40) / 3
    assert [cover(belief_with((in_lane, True)), -40 + 0j, side) for side in (1, -1)] == [1.0, 0.0]
    assert cover(belief_with((in_lane, False)), -40 + 0j, 1) == 0.0
    assert cover(belief_with((-38 - 1j, True)), -40 + 0j, 1) == 0.0


def test_a_second_attacker_is_a_danger_on_its_own_side_only():
    belief = belief_with((-40 + 0.5j, False), (-43 + 7j, False), (-43 - 7j, True))
    assert [pass_danger(belief, -40 + 0j, across) for across in (1j, -1j)] == [1.0, 0.0]


@given(st.floats(4, 30), st.floats(-180, 180))
def test_glances_take_turns_and_a_kick_stays_in_view(distance, direction):
    belief = belief_with(ball=OWN_GOAL + 3 + distance)
    glances = []
    for _ in range(2):
        glance(belief, 0)
        glances.append(belief.glance)
    assert glances[0] == -glances[1]
    if glances[0]:
        assert abs(wrap(bearing(distance + polar(2.7, direction)) - glances[0])) < 30
