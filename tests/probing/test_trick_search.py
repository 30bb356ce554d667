import random
import subprocess
import sys
from dataclasses import replace

import pytest

import goalie
from goalie.probing.trick_search import SET_UPS, TrickSearch
from goalie.trials.scenario import open_scenario

OUR_PROGRAM = f"ours: {sys.executable} -m goalie play --policy chase -h {{host}} -p {{port}} -t {{team}}"


@pytest.mark.parametrize("seed", range(5))
def test_the_search_finds_a_planted_weakness_in_as_many_trials_as_it_announced(seed):
    dice = random.Random(seed)
    weakness = replace(dice.choice(SET_UPS), names=(dice.choice(SET_UPS[0].names),))
    played = []

    def figure(candidate, trials):
        played.append(trials)
        chance = 0.4 if candidate == weakness else 0.6
        return {"trials": trials, "save_rate": sum(dice.random() < chance for _ in range(trials)) / trials}

    def play(set_up, trials):
        if len(set_up.names) == 1:
            return figure(set_up, trials)
        return {"tricks": {name: figure(replace(set_up, names=(name,)), trials // 4) for name in set_up.names}}

    search = TrickSearch(play, 400)
    assert set(search.survey()) == {"teed", "feint", "behind", "ahead"}
    assert search.worst() == weakness
    assert sum(played) == search.total


def test_a_programs_worst_trick_is_written_as_a_scenario_and_its_trials_can_be_watched(tmp_path, monkeypatch):
    monkeypatch.setattr("goalie.probing.trick_search.SET_UPS", SET_UPS[:1])
    monkeypatch.setattr("goalie.probing.trick_search.FINALISTS", (2,))
    found = goalie.probe(goalie_cmd=OUR_PROGRAM, server="mock", trials=2, jobs=1, out=tmp_path)
    assert (found["worst"], found["trials"], "striker" in found) == ("tricks", 2, False)
    scenario = open_scenario(found["scenario"])
    assert (scenario.kind.names, scenario.trials) == ((found["tricks"]["trick"],), 2)
    assert goalie.report(found["run"])["out"]
    with pytest.raises(goalie.GoalieError, match="exists; choose another --out"):
        goalie.probe(goalie_cmd=OUR_PROGRAM, server="mock", out=tmp_path)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"policy": "paper", "goalie_cmd": "x {port}"}, "one goalie"),
        ({"server": "127.0.0.1:6000"}, "mock or rcssserver"),
        ({"trials": 0}, "--trials must be from 1"),
    ],
)
def test_a_wrong_option_is_named(tmp_path, options, message):
    with pytest.raises(goalie.GoalieError, match=message):
        goalie.probe(out=tmp_path, **options)


def test_probing_a_program_needs_no_numba():
    code = "import sys, goalie; goalie.probe; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
