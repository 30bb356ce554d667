import pytest

import goalie
from goalie.keeper.policies import open_policy
from goalie.probing.fresh_striker import study

CHAMPION = open_policy("champion")


def test_the_striker_gets_better_by_studying():
    rates = [
        sum(habit["share"] * habit["save_rate"] for habit in study(CHAMPION, episodes, 1, None, print).habits.values())
        for episodes in (1, 20_000)
    ]
    assert rates[1] < rates[0] - 0.08


def test_the_striker_scores_on_a_server_as_it_did_in_training_and_its_file_repeats_that(tmp_path):
    found = goalie.probe(server="mock", trials=4, episodes=10_000, seed=4, out=tmp_path)["striker"]
    again = goalie.trial(scenario=found["scenario"], seed=4)
    assert again["save_rate"] == found["save_rate"]
    in_training = sum(habit["share"] * habit["save_rate"] for habit in found["habits"].values())
    for side in ("left", "right"):
        on_a_server = goalie.trial(scenario=found["scenario"], trials=80, side=side)["save_rate"]
        assert on_a_server == pytest.approx(in_training, abs=0.15)
