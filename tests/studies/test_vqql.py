import json

import numpy as np
import pytest

from goalie.errors import GoalieError
from goalie.studies.findings import check_folder
from goalie.studies.vqql import reproduce_vqql
from goalie.studies.vqql.decision_tree import grow_tree


def test_a_small_study_shows_the_papers_trend_and_is_not_overwritten(tmp_path):
    reproduce_vqql([0], sizes=(2, 256), episodes=25_000, tests=2000).write(tmp_path)
    figures = json.loads((tmp_path / "results.json").read_text())
    rates = figures["save_rates"]
    assert figures["states"] == 94_852
    assert figures["distortion"]["256"] < figures["distortion"]["2"] / 20
    assert rates["weighted"]["256"][0] > rates["baselines"]["chase"][0] + 0.2
    assert rates["plain"]["256"][0] > rates["plain"]["2"][0] + 0.05
    assert rates["questions"]["A decision tree"][0] > rates["baselines"]["chase"][0] + 0.1
    assert sorted(path.name for path in tmp_path.glob("*.png")) == ["figure1.png", "figure2.png", "figure3.png"]
    with pytest.raises(GoalieError, match="not empty"):
        check_folder(tmp_path, force=False)


def test_the_tree_splits_on_the_feature_that_matters():
    states, actions = np.random.default_rng(0).normal(size=(2000, 3)), np.arange(2000) % 2
    tree = grow_tree(states, actions, 1.0 * ((states[:, 2] > 0) == actions), 1)
    assert np.mean(tree.leaves(states) == (states[:, 2] > 0)) > 0.97
