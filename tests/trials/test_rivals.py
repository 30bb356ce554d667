"""Another team in place of a scenario's attackers."""

import json
import sys
from pathlib import Path

import pytest

import goalie
from goalie.trials.contestants import from_policy
from goalie.trials.plan import Plan
from goalie.trials.rivals import with_rival
from goalie.trials.scenario import open_scenario
from tools.programs import HELIOS_GOALIE, SERVERS, run

DUMMY = f"{sys.executable} {Path(__file__).with_name('dummy.py')} {{port}} {{team}}"


def commands(scenario, team):
    return {shirt: entry.command for entry in scenario.players if entry.team == team for shirt in entry.shirts}


@pytest.fixture
def short_attack(tmp_path):
    players = (
        '[[players]]\nteam = "attackers"\nnumbers = [1, 2]\nx = [-36, -28]\ny = [-9, 9]\ncommand = "$UNSET {port}"'
    )
    (tmp_path / "short.toml").write_text(f"[attack]\ngoalie_off_line = 3\nmax_cycles = 5\n{players}")
    return tmp_path / "short.toml"


@pytest.mark.parametrize("name", ["attack", "penalties", "match"])
def test_only_the_attackers_commands_change(name):
    own = open_scenario(name)
    changed = with_rival(own, "Eagles: bin/eagle {port}")
    assert changed.rival == "Eagles"
    assert commands(changed, "attackers") == dict.fromkeys(commands(own, "attackers"), "bin/eagle {port}")
    assert commands(changed, "defenders") == commands(own, "defenders")
    assert [(entry.x, entry.y) for entry in changed.players] == [(entry.x, entry.y) for entry in own.players]


def test_number_one_gets_the_goalies_command_even_within_a_range(short_attack):
    changed = with_rival(open_scenario(short_attack), "bin/eagle {port}", "bin/eagle {port} -g")
    assert (changed.rival, commands(changed, "attackers")) == (
        "eagle",
        {1: "bin/eagle {port} -g", 2: "bin/eagle {port}"},
    )


def test_penalties_by_a_rival_need_no_helios_base(monkeypatch):
    monkeypatch.delenv("HELIOS_BASE", raising=False)
    plan = Plan(with_rival(open_scenario("penalties"), "eagle {port}"), (from_policy("still"),))
    assert (set(plan.commands), plan.trials_per_game) == ({"eagle {port}"}, 10)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"scenario": "corners", "rival": "eagle {port}"}, "corners has no attacking team for --rival"),
        ({"scenario": "penalties", "rival_goalie": "eagle {port}"}, "--rival-goalie needs --rival"),
        ({"scenario": "penalties", "rival": "eagle"}, "'eagle' needs {port}"),
        ({"scenario": "penalties", "rival": ""}, "'' needs {port}"),
    ],
)
def test_a_mistake_is_named(options, message):
    with pytest.raises(goalie.GoalieError, match=message):
        goalie.trial(**options)


def test_the_rival_is_named_everywhere_and_never_mixed_with_another(short_attack, tmp_path):
    out = tmp_path / "out"
    options = {"scenario": short_attack, "policy": "still", "out": out, "resume": True}
    printed = run("trial", "--scenario", short_attack, "--policy=still", "-n1", "--out", out, f"--rival=Idle: {DUMMY}")
    assert printed.stdout.startswith("Scenario short against Idle on mock")
    summary = goalie.trial(**options, trials=2, rival=f"Idle: {DUMMY}")
    assert (summary["rival"], summary["outcomes"]["out"]) == ("Idle", 2)
    assert '"title":"short against Idle"' in Path(goalie.report(out)["out"]).read_text()
    with pytest.raises(goalie.GoalieError, match="holds a run against Idle"):
        goalie.trial(**options, rival=f"Other: {DUMMY}")
    with pytest.raises(goalie.GoalieError, match="differs in scenario"):
        goalie.trial(**options, rival=f"Idle: {DUMMY}", rival_goalie=f"{DUMMY} --goalie")


def test_a_run_without_a_rival_names_none(tmp_path):
    assert "rival" not in goalie.trial(policy="still", trials=1, out=tmp_path)
    assert "rival" not in json.loads((tmp_path / "run.json").read_text())["scenario"]


@pytest.mark.helios
@pytest.mark.parametrize("server", SERVERS)
def test_a_team_without_a_goalie_takes_its_penalties(server):
    rival = HELIOS_GOALIE.removesuffix(" -g")
    summary = goalie.trial(scenario="penalties", policy="still", trials=3, server=server, rival=rival)
    assert (summary["trials"], summary["void"]) == (3, 0)
    assert summary["outcomes"]["goal"] >= 2
