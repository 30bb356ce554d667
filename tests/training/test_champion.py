from dataclasses import replace

import pytest

from goalie.errors import GoalieError
from goalie.keeper.policies import open_policy
from goalie.training.experience import load_experience
from goalie.training.recipe import BUILT_IN, open_recipe
from goalie.training.train import collect, evaluate, train
from goalie.trials.contestants import from_policy
from goalie.trials.plan import Plan
from goalie.trials.run import run_trials
from goalie.trials.scenario import open_scenario
from tools.baselines import constant, hand_written, shuffled

RECIPE, CHAMPION = open_recipe("champion"), open_policy("champion")


def save_rate(policy):
    return evaluate(policy, [open_scenario("corners"), open_scenario("close"), *RECIPE.attacks], 3900, seed=12)


def test_the_learning_earns_its_place():
    fixed = constant(CHAMPION, stop="tackle", contest="tackle", guard="out_3.5m")
    assert save_rate(CHAMPION) > max(map(save_rate, (shuffled(CHAMPION), fixed, hand_written(CHAMPION)))) + 0.04


def test_a_short_training_already_beats_a_shuffled_table():
    tables = {name: replace(table, cells=table.cells // 8) for name, table in RECIPE.tables.items()}
    short = replace(RECIPE, tables=tables).lasting(30_000)
    assert save_rate(train(short, 1).policy) > save_rate(shuffled(CHAMPION)) + 0.1


def test_the_shipped_policy_saves_corners_on_the_mock():
    assert (
        run_trials(Plan(open_scenario("corners"), (from_policy("champion"),), trials=300, seed=6))["save_rate"] > 0.86
    )


def test_an_impossible_attack_is_named(tmp_path):
    (tmp_path / "mine.toml").write_text(
        (BUILT_IN / "champion.toml").read_text().replace("defenders = 0", "defenders = 4")
    )
    with pytest.raises(GoalieError, match=r"attacks\[2\]\.defenders must be from 0 to 2"):
        open_recipe(tmp_path / "mine.toml")


def test_a_policy_with_other_tables_than_the_recipes_is_refused():
    champion = open_policy("champion")
    fewer = replace(champion, tables={"stop": champion.tables["stop"]})
    with pytest.raises(GoalieError, match="the policy has stop and the recipe has stop, "):
        collect(RECIPE, 4, policy=fewer, server="mock")
    with pytest.raises(GoalieError, match="must have the same tables"):
        train(RECIPE, start=fewer, server="mock")


def test_an_impossible_action_is_never_played_and_experience_keeps_that(tmp_path):
    played = collect(RECIPE, 2000, out=tmp_path / "e.npz")
    assert played.ruled_out.any()
    assert not (played.ruled_out >> played.actions & 1).any()
    assert (load_experience(tmp_path / "e.npz", RECIPE).ruled_out == played.ruled_out).all()


def test_a_recipe_cannot_give_a_table_a_feature_that_it_lacks(tmp_path):
    (tmp_path / "mine.toml").write_text((BUILT_IN / "champion.toml").read_text().replace("mates = 0.5", "gap = 5"))
    with pytest.raises(GoalieError, match="guard does not support the feature 'gap'"):
        open_recipe(tmp_path / "mine.toml")
