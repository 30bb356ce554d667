"""Files that release 0.1.0 wrote still open, whole. The results and the fractal file have tests of their own."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from goalie.agent.replay import replay
from goalie.errors import GoalieError
from goalie.keeper.policies import open_policy
from goalie.training.experience import load_experience
from goalie.training.recipe import open_recipe
from goalie.training.rewards import RewardFunction
from goalie.training.train import train
from goalie.trials.contestants import from_policy
from goalie.trials.plan import Plan
from goalie.trials.run import run_trials
from goalie.trials.scenario import open_scenario

STORED = Path(__file__).parent / "data/v1"


def test_a_policy_plays_although_a_table_has_a_feature_that_it_does_not_support():
    policy = open_policy(STORED / "policy.npz")
    assert policy.fingerprint().startswith("56c7abc55e334406")
    assert "gap" in policy.tables["stand"].features
    assert run_trials(Plan(open_scenario("corners"), (from_policy(STORED / "policy.npz"),), 30))["stops"] > 10


def test_experience_keeps_its_meaning():
    recipe = open_recipe("tabular")
    playbook, experience = recipe.playbook(), load_experience(STORED / "experience.npz", recipe)
    assert experience.lengths.tolist() == [2, 10, 7, 6, 6, 11, 5, 4]
    assert [playbook.actions[action] for action in experience.actions[:4]] == [
        "side_5.5m",
        "steer",
        "face_7.5m",
        "lunge",
    ]
    assert experience.features[0, playbook.features.index("threat_angle")] == pytest.approx(30.57, abs=0.01)
    assert not np.any(experience.ruled_out)


def test_the_default_recipe_names_the_one_that_fits():
    with pytest.raises(GoalieError, match="try --recipe tabular"):
        load_experience(STORED / "experience.npz", open_recipe("champion"))
    with pytest.raises(GoalieError, match="use the policy's recipe, which is tabular"):
        train(open_recipe("champion"), start=open_policy(STORED / "policy.npz"), server="mock")


def test_an_own_reward_cannot_read_a_feature_that_was_not_recorded(tmp_path):
    (tmp_path / "mine.py").write_text(
        "def known(state, *_):\n    return state['threat_angle']\n\ndef newer(state, *_):\n    return state['mates']\n"
    )

    def rewards(name):
        recipe = replace(open_recipe("tabular", tmp_path / "mine.py"), own_reward=name)
        played = load_experience(STORED / "experience.npz", recipe)
        function = RewardFunction(recipe, recipe.playbook())
        return function(played.tables, played.features, played.actions, played.features[1:], played.endings())

    assert rewards("known")[0] == pytest.approx(30.57 - 0.015, abs=0.01)
    with pytest.raises(GoalieError, match="mates"):
        rewards("newer")


def test_a_recording_replays():
    lines = (STORED / "recording.jsonl").read_text().splitlines()
    tally = replay(STORED / "recording.jsonl")
    assert (tally["cycles"], tally["unparsed"]) == (sum("turn_neck" in line and '"out"' in line for line in lines), 0)
