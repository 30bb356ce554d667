"""A user's own features and rewards."""

import numpy as np
import pytest

from goalie.errors import GoalieError
from goalie.keeper.policies import open_policy
from goalie.training.experience import load_experience
from goalie.training.recipe import BUILT_IN, open_recipe
from goalie.training.train import collect, train
from goalie.trials.contestants import from_policy
from goalie.trials.plan import Plan
from goalie.trials.run import run_trials
from goalie.trials.scenario import open_scenario

MODULE = """
from pathlib import Path
from goalie.keeper.belief import from_body

Path(__file__).with_suffix(".loaded").touch()

def twice(value):
    return 2 * value

def mine(belief):
    return twice(abs(from_body(belief, belief.ball.pos)))

def dislike(state, action, next_state, outcome):
    assert (next_state is None) == (outcome is not None)
    return -5 * (action == "turn_dash+0")
"""


def own_recipe(folder, module=MODULE, top=""):
    (folder / "mine.py").write_text(module)
    (folder / "mine.toml").write_text(
        top + (BUILT_IN / "live.toml").read_text().replace("distance = 1,", "mine = 0.25,")
    )
    return open_recipe(folder / "mine.toml", folder / "mine.py")


@pytest.mark.parametrize("server", [None, "mock"])
def test_an_own_feature_has_its_value_compiled_and_live(tmp_path, server):
    features = collect(own_recipe(tmp_path), 10, server=server).features
    assert features[:, -1] == pytest.approx(2 * features[:, 0])


def test_a_policy_plays_only_once_its_module_is_named(tmp_path):
    out = tmp_path / "mine.npz"
    assert train(own_recipe(tmp_path), out=out).save_rate > 0.5
    (tmp_path / "mine.loaded").unlink()
    with pytest.raises(GoalieError, match=r"unknown feature 'mine' .*--module"):
        open_policy(out)
    assert not (tmp_path / "mine.loaded").exists()
    plan = Plan(open_scenario("paper"), (from_policy(out, tmp_path / "mine.py"),), trials=100)
    assert run_trials(plan, jobs=2)["save_rate"] > 0.42


def test_an_own_reward_is_added(tmp_path):
    table = train(own_recipe(tmp_path, top='own_reward = "dislike"\n')).policy.tables["intercept"]
    assert np.median(table.q[:, table.actions.index("turn_dash+0")]) < -4


def test_a_changed_function_is_never_run_stale(tmp_path):
    values = [collect(own_recipe(tmp_path, f"def mine(belief): return {n}"), 5).features[0, -1] for n in (1, 2)]
    assert values == [1, 2]


@pytest.mark.parametrize(
    ("module", "server", "message"),
    [
        ("def mine(belief:", None, "SyntaxError"),
        ("import nowhere", None, r"mine\.py, line 1: ModuleNotFoundError"),
        ("def mien(belief): return 0", None, "did you mean 'mien'"),
        ("def mine(): return 0", None, r"written as mine\(belief\)"),
        ("def mine(belief): return 0\ndef direction(belief): return 0", None, "built-in feature"),
        ("def mine(belief): return belief.pos", None, "one real number"),
        ("def mine(belief): return belief.bal", None, "cannot compile mine.*bal"),
        ("import json\ndef mine(belief): return json.loads('1')", None, "cannot compile mine.*loads"),
        ("def mine(belief): return 1 / belief.catch_ban", None, "the feature mine failed"),
        ("def mine(belief): return 1 / belief.catch_ban", "mock", "line 1: ZeroDivisionError"),
        ("def mine(belief): return belief.pos", "mock", "must return a finite number"),
    ],
)
def test_a_mistake_in_the_module_is_named(tmp_path, module, server, message):
    with pytest.raises(GoalieError, match=message):
        collect(own_recipe(tmp_path, module), 5, server=server)


def test_experience_outlives_a_new_reward_but_not_a_changed_feature(tmp_path):
    collect(own_recipe(tmp_path), 20, out=tmp_path / "shots.npz")
    assert load_experience(tmp_path / "shots.npz", own_recipe(tmp_path, MODULE.replace("-5", "-6"))).lengths.size == 20
    with pytest.raises(GoalieError, match="the feature mine has changed"):
        load_experience(tmp_path / "shots.npz", own_recipe(tmp_path, MODULE.replace("2 * value", "-2 * value")))


def test_a_module_may_use_njit_and_dataclasses(tmp_path):
    module = "from __future__ import annotations\nimport dataclasses, numba\n@dataclasses.dataclass\nclass A: x: int\n"
    recipe = own_recipe(tmp_path, module + "@numba.njit\ndef mine(belief): return 7.0")
    assert collect(recipe, 5).features[0, -1] == 7


def test_a_module_is_run_once(tmp_path):
    counting = f"{MODULE}\nwith open(__file__ + '.runs', 'a') as runs: runs.write('.')"
    train(own_recipe(tmp_path, counting, top='own_reward = "dislike"\n').lasting(10))
    assert (tmp_path / "mine.py.runs").read_text() == "."
