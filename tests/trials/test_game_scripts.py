"""How a match's and an attack's calls are counted, from made-up cycles."""

import random
from dataclasses import replace
from types import SimpleNamespace

import pytest

from goalie.client.trainer import Cycle
from goalie.physics.params import ServerParams
from goalie.protocol.commands import MovePlayer
from goalie.protocol.messages import Hear, SeeGlobal, TruePlayer
from goalie.trials.kinds.attack import Attacks, AttackScript
from goalie.trials.kinds.match import MatchScript
from goalie.trials.scoring.attempt import Attempt
from goalie.trials.scoring.outcome_of_play import OpenPlay
from goalie.trials.trainer import LINE_UP_CYCLES, DropoutError, Shirt, Trainer

GOALIE, BACK = TruePlayer("A", 1, True, -48 + 0j, 0j, 0, 0), TruePlayer("A", 2, False, -22 + 0j, 0j, 0, 0)
STRIKER = TruePlayer("B", 1, False, 0j, 0j, 0, 0)
PLAYERS = GOALIE, BACK, STRIKER


def new_stage():
    params = {"half_time": 300, "simulator_step": 100}
    trainer = SimpleNamespace(
        time=0, stalls=0, is_synchronous=True, server_params=params, team_names={"l": "A", "r": "B"}
    )
    return Trainer(trainer, ServerParams(), Shirt("A", 1), 1, {Shirt(*player[:2]) for player in PLAYERS})


def result_of(script, cycles):
    next(script)
    with pytest.raises(StopIteration) as end:
        for cycle in cycles:
            script.send(cycle)
    return end.value.value


def half(calls, ball, players=PLAYERS):
    line_up = [Cycle(SeeGlobal(0, 0j, 0j, PLAYERS), [])] * LINE_UP_CYCLES
    play = [
        Cycle(SeeGlobal(time, ball, 0j, () if call == "time_up" else players), [Hear(time, "referee", call)])
        for time, call in enumerate(calls.split(), start=1)
    ]
    return result_of(MatchScript(new_stage()).attempt(0, random.Random()), line_up + play)


@pytest.mark.parametrize(
    ("calls", "ball", "goals", "faults"),
    [
        ("goal_r_1 goal_l_1 back_pass_r catch_fault_r", -47, 1, 0),
        ("back_pass_l catch_fault_l free_kick_fault_l foul_charge_l", -47, 0, 4),
        ("free_kick_fault_l foul_charge_l", -21, 0, 0),
        ("goal_kick_l drop_ball play_on", -47, 0, 1),
        ("kick_in_l drop_ball play_on", -21, 0, 0),
        ("goal_kick_l play_on drop_ball play_on", -47, 0, 0),
    ],
)
def test_a_half_counts_only_the_goalies_own_faults(calls, ball, goals, faults):
    played = half(f"{calls} half_time", ball)
    assert (played.goals, played.faults) == (goals, faults)


def test_a_half_without_its_attackers_is_no_clean_sheet_unless_they_were_sent_off():
    with pytest.raises(DropoutError, match="player 1 of B has left"):
        half("play_on half_time", 0, (GOALIE, BACK))
    assert half("red_card_r_1 play_on half_time", 0, (GOALIE, BACK)).outcome == "played"


def test_players_may_leave_as_soon_as_time_is_up():
    assert half("goal_r_1 time_up", -47).goals == 1


@pytest.mark.parametrize(
    ("call", "ball", "tackler", "outcome", "goals"),
    [
        ("foul_charge_l", -21, BACK, "cleared", 0),
        ("foul_charge_l", -47, GOALIE, "fault", 1),
        ("offside_l", -21, None, "cleared", 0),
        ("foul_charge_r", -21, STRIKER, "out", 0),
        ("back_pass_l", -47, None, "fault", 1),
    ],
)
def test_an_offence_is_the_goalies_fault_only_if_it_is_its_own(call, ball, tackler, outcome, goals):
    play = OpenPlay(new_stage(), SeeGlobal(5, complex(ball), -0.5 + 0j, PLAYERS))
    after = SeeGlobal(5, complex(ball), 0j, tuple(p._replace(mark="t" if p == tackler else None) for p in PLAYERS))
    attempt = play.score(Attempt(None), result_of(play.advance(), [Cycle(after, [Hear(5, "referee", call)])]))
    assert (attempt.outcome, attempt.goals, attempt.stops) == (outcome, goals, 0)


@pytest.mark.parametrize("side", [1, -1])
def test_an_attacks_hold_puts_a_goalie_back_only_if_it_strays_and_keeps_its_body_angle(side):
    trainer = replace(new_stage(), side=side)
    places = [trainer.place(Shirt(*player[:2]), player.pos, 0.0) for player in PLAYERS]

    def put_back_after(drift):
        players = (p._replace(pos=p.pos * side + drift, body=70) for p in PLAYERS)
        view = SeeGlobal(1, 0j, 0j, tuple(players))
        commands = next(AttackScript(trainer, Attacks(4.5), {})._hold(view, places, -1 + 0j))
        return [command for command in commands if isinstance(command, MovePlayer)]

    assert put_back_after(0.4j) == []
    assert put_back_after(0.6j) == [MovePlayer("A", 1, GOALIE.pos * side, 70), *places[1:]]
