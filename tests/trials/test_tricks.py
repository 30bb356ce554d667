"""The scenario `tricks`, and its figures by trick."""

import math

import pandas
import pytest

import goalie
from goalie.records.summary_text import table_of
from goalie.trials.contestants import from_policy
from goalie.trials.plan import Plan
from goalie.trials.run import Run
from goalie.trials.scenario import open_scenario
from tools.programs import SERVERS

NAMES = ["teed", "feint", "behind", "ahead"]


def scenario_file(folder, text):
    (folder / "mine.toml").write_text(text)
    return folder / "mine.toml"


@pytest.mark.parametrize("side", ["left", "right"])
@pytest.mark.parametrize("server", SERVERS)
def test_without_noise_each_trick_goes_where_it_should(tmp_path, server, side):
    calm = 'server_options = ["server::ball_rand=0", "server::kick_rand=0"]'
    unblocked = "[tricks]\naim_y = 6\ndistance = [17, 20]\nfree_cycles = 4"
    scenario = open_scenario(scenario_file(tmp_path, f"{calm}\n{unblocked}"))
    results = []
    plan = Plan(scenario, (from_policy("paper"),), trials=12, server=server, side=side)
    Run(plan, out=tmp_path / "out").play(results.append)
    assert [result.trick for result in results] == NAMES * 3
    for result in results:
        still, tapped, shot = (complex(*frame["ball"]) for frame in result.trace[:3])
        tap_y = still.imag + (tapped - still).imag * (-52.5 - still.real) / (tapped - still).real
        goalie_body = next(player[3] for player in result.trace[0]["players"] if player[0] == "goalie")
        assert abs(tapped - still) == pytest.approx(0.96, abs=0.04)
        assert 2.8 < abs(shot - tapped) < 3.02
        assert abs(result.target_y) == pytest.approx(6, abs=0.02)
        assert tap_y == pytest.approx({"teed": 1, "feint": -1}.get(result.trick, 0) * result.target_y, abs=0.4)
        if result.trick in ("behind", "ahead") and abs(goalie_body) > 1:
            assert (math.copysign(6, goalie_body) == round(result.target_y)) == (result.trick == "ahead")


def test_a_goalie_that_rushes_out_makes_no_draw_void():
    assert goalie.trial(scenario="tricks", policy="chase", trials=20, seed=5)["void"] == 0


def test_the_figures_by_trick_are_those_of_the_table(tmp_path):
    options = {"scenario": "tricks", "policy": ["paper", "still"], "out": tmp_path}
    goalie.trial(**options, trials=7)
    summary = goalie.trial(**options, trials=40)
    table = pandas.read_csv(tmp_path / "trials.csv")
    rates = 1 - table.groupby(["goalie", "trick"]).goals.mean()
    for figure in summary["goalies"]:
        own = rates[figure["goalie"]]
        assert list(figure["tricks"]) == NAMES
        assert {name: part["save_rate"] for name, part in figure["tricks"].items()} == pytest.approx(own.to_dict())
        assert own[figure["worst_trick"]] == own.min()
    differences = {name: part["difference"] for name, part in summary["differences"][0]["tricks"].items()}
    assert differences == pytest.approx((rates["still"] - rates["paper"]).to_dict())

    rows, sentences = table_of(summary)
    worst = summary["goalies"][0]["worst_trick"]
    assert [row[1] for row in rows[:6]] == ["trick", "all", *(name + " (worst)" * (name == worst) for name in NAMES)]
    assert f"paper's worst trick is {worst}: {rates['paper'].min():.1%} kept out" in "".join(sentences)


def test_a_file_chooses_its_tricks_and_places(tmp_path):
    mine = scenario_file(tmp_path, '[tricks]\nnames = ["Ahead", "feint"]\ndistance = 10\nangle = 0')
    summary = goalie.trial(scenario=mine, policy="still", trials=3, out=tmp_path / "out")
    table = pandas.read_csv(tmp_path / "out/trials.csv")
    assert (table.trick.tolist(), set(table.x)) == (["ahead", "feint", "ahead"], {-42.05})
    assert {name: part["trials"] for name, part in summary["tricks"].items()} == {"ahead": 2, "feint": 1}


def test_the_column_may_be_dropped_but_not_contradicted(tmp_path):
    options = {"scenario": "tricks", "policy": "still", "out": tmp_path}
    goalie.trial(**options, trials=2)
    table = pandas.read_csv(tmp_path / "trials.csv")
    table.drop(columns="trick").to_csv(tmp_path / "trials.csv", index=False)
    assert list(goalie.trial(**options, trials=3)["tricks"]) == NAMES[:3]
    table.assign(trick="teed").to_csv(tmp_path / "trials.csv", index=False)
    with pytest.raises(goalie.GoalieError, match="trial 1 of 'still' with the wrong trick"):
        goalie.report(tmp_path)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('names = ["lob"]', r"tricks.names\[1\] must be one of teed, feint, behind, ahead, not 'lob'"),
        ("names = []", "names must list at least one trick"),
        ('names = ["teed", "teed"]', "none twice"),
        ("power = 50", "unknown key 'tricks.power'"),
    ],
)
def test_a_mistake_is_named(tmp_path, keys, message):
    with pytest.raises(goalie.GoalieError, match=message):
        open_scenario(scenario_file(tmp_path, f"[tricks]\n{keys}"))
