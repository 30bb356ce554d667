"""In a shoot-out nothing is a back pass, and any kick, tackle or punch is a save."""

from dataclasses import replace

import pytest

from goalie.keeper.belief import Belief
from goalie.keeper.belief.ball import BallTrack
from goalie.keeper.belief.others import remember
from goalie.keeper.keeper import Keeper
from goalie.keeper.playbooks.champion.actions import carry_on
from goalie.keeper.playbooks.champion.features import tackle_now
from goalie.keeper.playbooks.champion.situation import Situation, assess
from goalie.keeper.policies import open_policy
from goalie.keeper.skills import catch_room
from goalie.keeper.skills.lunge import plan_lunge
from goalie.physics.acts import Verb
from goalie.physics.percepts import Mark
from goalie.protocol.parse import parse


def belief_after(call, ball, vel=0j, pos=-48 + 0j, body=0.0) -> Belief:
    keeper = Keeper(open_policy("champion"), "A")
    keeper.receive(parse(f"(hear 1 referee {call})"))
    keeper.start_afresh()
    track = BallTrack(pos=pos + ball, vel=vel, misses=0)
    return replace(keeper.senses.belief, pos=pos, body=body, variance=0.01, ball=track)


in_play_and_in_a_shoot_out = pytest.mark.parametrize(
    ("call", "is_shoot_out"), [("play_on", False), ("penalty_taken_r", True)]
)


@in_play_and_in_a_shoot_out
def test_a_back_pass_may_be_caught(call, is_shoot_out):
    belief = belief_after(call, 1.1)
    belief.is_back_pass = True
    assert (catch_room(belief) > 0) == is_shoot_out
    belief.is_back_pass = False
    for offset in (1j, -1j):
        remember(belief.others, belief.ball.pos + offset, True, Mark.NONE, 0)
    assert (catch_room(belief) > 0) == is_shoot_out


@in_play_and_in_a_shoot_out
def test_a_sure_kick_beats_a_doubtful_catch(call, is_shoot_out):
    belief, plan = belief_after(call, -0.5 + 0.6j), Situation()
    assert abs(catch_room(belief)) < 0.08
    is_sure = not assess(belief, plan) and carry_on(belief, plan).verb == Verb.KICK
    assert is_sure == is_shoot_out


@in_play_and_in_a_shoot_out
def test_a_tackle_need_not_clear_the_goal(call, is_shoot_out):
    belief = belief_after(call, -1.4, vel=-2.8 + 0j, body=180.0)
    assert (tackle_now(belief, Situation()) > 0.8) == is_shoot_out


@in_play_and_in_a_shoot_out
def test_a_lunge_may_end_in_a_kick(call, is_shoot_out):
    belief = belief_after(call, 1.0, vel=-2 + 0j)
    belief.catch_ban = 4
    belief.has_two_legs = False
    assert (plan_lunge(belief).chance >= 1) == is_shoot_out


@in_play_and_in_a_shoot_out
def test_long_arms_need_only_touch_the_ball(call, is_shoot_out):
    belief = belief_after(call, 1.4)
    belief.kind = replace(belief.kind, catchable_area_l_stretch=1.3)
    assert (catch_room(belief) > 0) == is_shoot_out
