"""How a match's and a shoot-out's calls are counted, from made-up cycles."""

import pytest

from goalie.client.trainer import Cycle
from goalie.errors import GoalieError
from goalie.physics.params import ServerParams
from goalie.protocol.messages import SeeGlobal, TruePlayer
from goalie.trials.match import LINE_UP_CYCLES, MatchScript
from goalie.trials.penalties import PenaltyScript
from goalie.trials.stage import Shirt, Stage

DEFENDERS = TruePlayer("A", 1, True, -48 + 0j, 0j, 0, 0), TruePlayer("A", 2, False, -20 + 0j, 0j, 0, 0)
PLAYERS = *DEFENDERS, TruePlayer("B", 1, False, 0j, 0j, 0, 0)


def watch(kind, calls, ball, players=PLAYERS):
    script = kind(Stage(None, ServerParams(), Shirt("A", 1), 1)).attempt(0, None)
    next(script)
    with pytest.raises(StopIteration) as end:
        for time, call in enumerate([""] * (LINE_UP_CYCLES + 1) + calls.split()):
            script.send(Cycle(SeeGlobal(time, ball, 0j, () if call == "time_up" else players), call.split()))
    return end.value.value


@pytest.mark.parametrize(
    ("calls", "ball", "goals", "faults"),
    [
        ("goal_r_1 goal_l_1 back_pass_r catch_fault_r", -47, 1, 0),
        ("back_pass_l catch_fault_l free_kick_fault_l", -47, 0, 3),
        ("free_kick_fault_l", -21, 0, 0),
        ("goal_kick_l drop_ball play_on", -47, 0, 1),
        ("kick_in_l drop_ball play_on", -21, 0, 0),
        ("goal_kick_l play_on drop_ball play_on", -47, 0, 0),
    ],
)
def test_a_half_counts_only_the_goalies_own_faults(calls, ball, goals, faults):
    half = watch(MatchScript, f"{calls} half_time", ball)
    assert (half.goals, half.faults) == (goals, faults)


def test_a_half_without_attackers_is_no_clean_sheet():
    with pytest.raises(GoalieError, match="every attacker has left"):
        watch(MatchScript, "play_on half_time", 0, DEFENDERS)


def test_players_may_leave_as_soon_as_time_is_up():
    assert watch(MatchScript, "goal_r_1 time_up", -47).goals == 1


@pytest.mark.parametrize(
    ("calls", "ball", "outcome"),
    [
        ("penalty_taken_l penalty_score_l penalty_taken_r penalty_miss_r", -47.5, "caught"),
        ("penalty_taken_r penalty_miss_r", -53 + 9j, "out"),
        ("penalty_taken_r penalty_foul_r penalty_miss_r", -30, "cleared"),
        ("penalty_foul_l penalty_miss_l penalty_taken_r penalty_score_r", -53, "goal"),
        ("penalty_taken_r penalty_foul_l penalty_score_r", -30, "fault"),
        ("penalty_ready_r penalty_miss_r", -10, None),
    ],
)
def test_a_penalty_is_the_other_teams_kick_at_either_goal(calls, ball, outcome):
    assert watch(PenaltyScript, f"penalty_onfield_r {calls}", ball).outcome == outcome
