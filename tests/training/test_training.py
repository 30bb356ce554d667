from dataclasses import replace

import pytest
from numba.core.serialize import dumps

from goalie.errors import GoalieError
from goalie.keeper.policies import open_policy
from goalie.policy import save_policy
from goalie.training.compiled.episode import Simulator
from goalie.training.recipe import BUILT_IN, Stage, open_recipe
from goalie.training.train import evaluate, train
from goalie.trials.contestants import from_policy
from goalie.trials.plan import Plan
from goalie.trials.run import run_trials
from goalie.trials.scenario import open_scenario

SHORT = replace(open_recipe("paper"), stages=(Stage(episodes=40_000, exploration=0.2, states=20_000),))


def test_one_seed_gives_one_file_however_many_threads(tmp_path):
    files = []
    for seed, threads in ((3, 1), (3, 2), (4, 2)):
        training = train(SHORT, seed, jobs=threads)
        save_policy(training.policy, tmp_path / "p.npz")
        files.append((tmp_path / "p.npz").read_bytes())
        assert training.save_rate > 0.5
    assert files[0] == files[1] != files[2]


@pytest.mark.parametrize(("name", "low", "high"), [("paper", 0.6, 0.65), ("chase", 0.28, 0.33), ("still", 0.23, 0.28)])
def test_save_rates_in_compiled_episodes(name, low, high):
    assert low < evaluate(open_policy(name), [open_scenario("paper")], 20_000, seed=11) < high


@pytest.mark.parametrize(("name", "policy"), [("paper", "paper"), ("tricks", "still")])
def test_compiled_episodes_agree_with_the_mock(name, policy):
    scenario = open_scenario(name)
    low, high = run_trials(Plan(scenario, (from_policy(policy),), trials=600, seed=5))["ci95"]
    assert low - 0.02 < evaluate(open_policy(policy), [scenario], 20_000) < high + 0.02


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("cells = 1024", "cell = 1024", "unknown key 'tables.intercept.cell'; did you mean 'cells'"),
        ("cells = 1024", "cells = 0", "cells must be from 1"),
        ("distance = 1,", "distanse = 1,", "unknown feature 'distanse'"),
        ("exploration = 0.15", 'exploration = "some"', r"stages\[1\].exploration must be a number"),
    ],
)
def test_a_mistake_in_a_recipe_is_named_with_its_file(tmp_path, old, new, message):
    (tmp_path / "mine.toml").write_text((BUILT_IN / "paper.toml").read_text().replace(old, new))
    with pytest.raises(GoalieError, match=rf"mine\.toml: .*{message}"):
        open_recipe(tmp_path / "mine.toml")


def test_a_costly_action_is_shunned():
    paper = open_recipe("paper")
    table = replace(paper.tables["intercept"], cells=16, costs={"turn_dash+0": 2.0})
    learned = train(replace(paper, tables={"intercept": table}, stages=(Stage(9000, 0.5, 2000),))).policy
    values = learned.tables["intercept"].q
    assert (values[:, table.actions.index("turn_dash+0")] < 0).all()
    assert (values.max(axis=1) >= 0).all()
    with pytest.raises(ValueError, match="costs names 'dive'"):
        replace(table, costs={"dive": 1.0})


def test_the_qlvq_goalie_is_a_few_prototypes_with_one_action_each():
    training = train(open_recipe("qlvq").lasting(40_000), 1)
    q = training.policy.tables["intercept"].q
    assert q.sum(axis=1).tolist() == q.max(axis=1).tolist() == [1] * 16
    assert training.save_rate > 0.55
    assert training.policy.history["learned"] == training.policy.history["planned"]


def test_a_kernels_cache_key_is_the_same_in_every_process():
    """Or each process would compile again. A pickle by value would hold code, and this file's place."""
    recipe = open_recipe("paper")
    assert b".py" not in dumps(Simulator(recipe.playbook(), recipe.kinds()).steps)
