"""Scenarios with other people's programs in them."""

from dataclasses import replace

import pytest

from goalie.errors import GoalieError
from goalie.trials.contestants import command_words, from_command, from_policy
from goalie.trials.kinds import Halves
from goalie.trials.plan import Plan
from goalie.trials.run import Run, run_trials
from goalie.trials.scenario import open_scenario
from tools.programs import HELIOS_GOALIE, PLAY, SERVERS


def play(tmp_path, rules, trials):
    """Against one opponent who is our own `still` goalie."""
    players = f'[[players]]\nteam = "attackers"\nnumbers = 4\nx = [-36, -28]\ny = 9\ncommand = "{PLAY} --policy still"'
    (tmp_path / "s.toml").write_text(f"{rules}\n{players}")
    results = []
    run = Run(Plan(open_scenario(tmp_path / "s.toml"), (from_policy("paper"),), trials=trials), out=tmp_path / "out")
    run.play(results.append)
    return results, run.summary()


def test_an_attack_that_comes_to_nothing_is_out(tmp_path):
    results, _ = play(tmp_path, "[attack]\ngoalie_off_line = 3\nmax_cycles = 9", 2)
    assert [(result.outcome, len(result.trace), -37 < result.x < -28) for result in results] == [("out", 9, True)] * 2


def test_a_match_is_counted_in_halves(tmp_path):
    results, summary = play(tmp_path, "[match]\nhalf_seconds = 4", 2)
    assert (summary["trials"], summary["goals_per_half"]) == (2, 0)
    assert summary["independent"] == 1  # both halves have the same player types
    assert [result.cycles for result in results] == pytest.approx([81, 81], abs=2)


def test_a_command_is_filled_in_word_by_word(monkeypatch):
    monkeypatch.setenv("PLACE", "two words; rm")
    assert command_words("$PLACE/a -t {team} '{port} x'", "h", 7, "$PLACE") == [
        "two words; rm/a",
        "-t",
        "$PLACE",
        "7 x",
    ]
    monkeypatch.delenv("HELIOS_BASE", raising=False)
    with pytest.raises(GoalieError, match=r"\$HELIOS_BASE is not set"):
        Plan(open_scenario("attack"), (from_policy("paper"),))


@pytest.mark.helios
@pytest.mark.parametrize("server", SERVERS)
def test_helios_bases_goalie_on_corners(server):
    plan = Plan(open_scenario("corners"), (from_command(HELIOS_GOALIE),), trials=250, server=server)
    assert run_trials(plan)["save_rate"] == pytest.approx(0.79, abs=0.1)


@pytest.mark.helios
@pytest.mark.parametrize("server", SERVERS)
def test_helios_base_attacks_and_plays_a_match(server):
    plan = Plan(open_scenario("attack"), (from_command(HELIOS_GOALIE),), trials=30, server=server, side="right")
    assert 0.1 < run_trials(plan)["save_rate"] < 0.9
    match = replace(open_scenario("match"), kind=Halves(half_seconds=10))
    assert run_trials(replace(plan, scenario=match, trials=2))["trials"] == 2


@pytest.mark.helios
@pytest.mark.parametrize("server", SERVERS)
def test_helios_base_takes_penalties(server):
    results = []
    Run(Plan(open_scenario("penalties"), (from_policy("still"),), trials=4, server=server)).play(results.append)
    assert [round(result.x) for result in results] == pytest.approx([-10] * 4, abs=1)
    assert sum(result.goals for result in results) >= 2
