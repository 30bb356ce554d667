"""A goalie gets the credit and the blame for what it did itself, and for nothing else."""

import json
import sys
from dataclasses import replace

import pytest

from goalie.errors import GoalieError
from goalie.protocol.messages import SeeGlobal, TruePlayer
from goalie.records.results import read_results
from goalie.records.save_rates import BiasError
from goalie.reports.page import write_report
from goalie.trials import trials_on_one_server
from goalie.trials.contestants import from_command, from_policy
from goalie.trials.kinds import Attacks, Halves
from goalie.trials.other_players import OtherPlayers
from goalie.trials.plan import Plan
from goalie.trials.run import Run, run_trials
from goalie.trials.scenario import Scenario, open_scenario
from goalie.trials.scoring.activity import Activity
from goalie.world.span import Span
from tools.programs import PLAY, ROOT, SERVERS, run

CORNERS = Plan(open_scenario("corners"), (from_policy("champion"),), trials=40)
DUMMY = f"{sys.executable} {ROOT}/tests/trials/dummy.py {{port}} {{team}}"


def with_options(plan, *options):
    return replace(plan, scenario=replace(plan.scenario, server_options=options))


@pytest.mark.parametrize("server", SERVERS)
def test_a_goalie_that_brings_a_team_mate_is_an_error(server):
    with pytest.raises(GoalieError, match="player 2 of Keepers is on the pitch, but has no part"):
        run_trials(replace(CORNERS, server=server, goalies=(from_command(f"{DUMMY} --goalie --mates 1"),)))


@pytest.mark.parametrize("server", SERVERS)
def test_a_goalie_far_from_its_goal_stops_nothing(server):
    far = replace(CORNERS.scenario, kind=replace(CORNERS.scenario.kind, goalie_off_line=45, aim_y=Span(6.5, 7)))
    summary = run_trials(Plan(far, (from_command(f"{DUMMY} --goalie"),), 60, server=server))
    outcomes = summary["outcomes"]
    assert (summary["stops"], outcomes["cleared"], outcomes["caught"]) == (0, 0, 0)
    assert summary["save_rate"] == outcomes["out"] / 60 > 0


@pytest.mark.parametrize("server", SERVERS)
def test_the_champions_catches_and_tackles_are_its_own_stops(server):
    summary = run_trials(replace(CORNERS, scenario=open_scenario("close"), server=server, trials=100))
    outcomes = summary["outcomes"]
    assert outcomes["cleared"] > 5
    assert summary["stops"] == pytest.approx(
        outcomes["caught"] + outcomes["cleared"] + 1, abs=1
    )  # or a rebound went out


@pytest.mark.helios
@pytest.mark.parametrize("server", SERVERS)
def test_a_penalty_that_is_tackled_is_cleared_and_one_that_is_caught_is_caught(server, tmp_path):
    run_trials(Plan(open_scenario("penalties"), CORNERS.goalies, 10, server=server), out=tmp_path)
    traces = map(json.loads, (tmp_path / "traces.jsonl").read_text().splitlines())
    last_commands = {trace["trial"]: trace["frames"][-2]["commands"].split()[0] for trace in traces}
    endings = {(result.outcome, last_commands[result.trial]) for result in read_results(tmp_path) if result.stops}
    assert endings <= {("caught", "(catch"), ("cleared", "(tackle"), ("cleared", "(kick")}
    assert endings


@pytest.mark.parametrize("server", SERVERS)
def test_a_referee_who_drops_the_ball_early_gets_no_rate(server, tmp_path):
    with pytest.raises(BiasError, match=r"void.*the referee dropped the ball.*drop_ball_time"):
        run_trials(with_options(replace(CORNERS, server=server), "server::drop_ball_time=20"), out=tmp_path)
    with pytest.raises(GoalieError, match="biased"):
        write_report([tmp_path])


def test_void_draws_are_counted_and_a_biased_run_is_shown_nowhere(tmp_path):
    (tmp_path / "s.toml").write_text(
        "server_options = ['server::drop_ball_time=31']\n[shots]\ngoalie_off_line = 3\ndistance = [12, 24]\nangle = 0"
    )
    options = "trial", "--scenario", tmp_path / "s.toml", "--out", tmp_path / "run", "--json"
    few = json.loads(run(*options, "-n", 5).stdout)
    assert few["void"] == sum(result.void for result in read_results(tmp_path / "run")) > 0
    for _ in range(2):
        many = run(*options, "-n", 99)
        assert (many.returncode, many.stdout, "biased" in many.stderr) == (1, "", True)
    with pytest.raises(GoalieError, match="biased"):
        write_report([tmp_path / "run"])


@pytest.mark.parametrize("server", SERVERS)
def test_a_trial_in_which_the_goalie_hangs_is_not_stored(server, monkeypatch):
    monkeypatch.setattr(trials_on_one_server, "MAX_VOID_DRAWS", 1)
    results = []
    with pytest.raises(GoalieError, match="stopped answering `think`"):
        Run(replace(CORNERS, server=server, goalies=(from_command(f"{DUMMY} --goalie --hang-at 24"),))).play(
            results.append
        )
    assert results == []


@pytest.mark.parametrize("server", SERVERS)
def test_in_real_time_a_sleeping_goalie_is_an_error_and_a_lazy_one_is_not(server):
    plan = with_options(replace(CORNERS, server=server, trials=1, realtime=True), *FAST_CLOCK)
    with pytest.raises(GoalieError, match="has not moved, turned or looked round"):
        run_trials(replace(plan, goalies=(from_command(f"{DUMMY} --goalie"),)))
    assert run_trials(replace(plan, goalies=(from_command(f"{DUMMY} --goalie --catch"),)))["trials"] == 1


FAST_CLOCK = [f"server::{step}_step=20" for step in ("simulator", "sense_body", "send_vi")]


def attack_by(command, **changes):
    players = (OtherPlayers("attackers", Span(1, 1), command, Span(-30, -30), Span(0, 0)),)
    return Plan(Scenario(Attacks(3.0, max_cycles=8), players=players), (from_policy("still"),), **changes)


@pytest.mark.parametrize("server", SERVERS)
def test_a_game_whose_attacker_crashes_is_started_again(server, tmp_path):
    summary = run_trials(attack_by(f"{DUMMY} --crash-at 50", trials=5, server=server), out=tmp_path)
    assert [(result.trial, result.restarts) for result in read_results(tmp_path)] == list(enumerate([0, 0, 1, 0, 1]))
    assert summary["restarts"] == 2
    assert "started again 2 times" in write_report([tmp_path]).read_text()


def test_a_game_whose_attacker_hangs_is_started_again():
    summary = run_trials(attack_by(f"{DUMMY} --hang-at 30", trials=2))
    assert (summary["trials"], summary["restarts"], summary["void"]) == (2, 1, 0)


def test_in_real_time_a_busy_player_who_stops_dead_is_noticed_and_a_lazy_one_is_not():
    activity = Activity()
    for time in range(70):
        busy = TruePlayer("B", 1, False, 0j, 0j, 0, min(time, 39))
        lazy = TruePlayer("B", 2, False, 0j, 0j, 0, min(time, 39) // 5)
        activity.note(SeeGlobal(time, 0j, 1 + 0j, (busy, lazy, lazy._replace(number=3, neck=0))))
    assert [activity.has_seized_up(("B", number)) for number in (1, 2, 3)] == [True, False, False]
    assert [activity.is_goalie_asleep(("B", number)) for number in (1, 2, 3)] == [False, False, True]


def test_in_real_time_a_goalie_program_may_stand_still_at_half_time():
    players = (OtherPlayers("attackers", Span(1, 1), DUMMY),)
    match = Scenario(Halves(half_seconds=1), players=players, server_options=tuple(FAST_CLOCK))
    assert run_trials(Plan(match, (from_command(PLAY),), 2, realtime=True))["trials"] == 2


def test_an_attacker_that_always_crashes_ends_the_run():
    with pytest.raises(GoalieError, match=r"player 1 of Strikers exited with status 1.*5 times in vain"):
        run_trials(attack_by("false {port}"))


def test_one_logged_shot_fired_again_and_again_is_one_shot(tmp_path):
    log = open_scenario(ROOT / "tests/data/shots_v6.rcg.gz")
    plan = Plan(replace(log, kind=replace(log.kind, logged=log.kind.logged[:1])), CORNERS.goalies, 40)
    summary = run_trials(plan, out=tmp_path)
    assert (summary["trials"], summary["independent"], summary["ci95"][0] < 0.25) == (40, 1, True)
    page = write_report([tmp_path]).read_text()
    assert "{:.1%}-{:.1%}".format(*summary["ci95"]) in page
    assert "come in 1 independent group" in page
