import json

import numpy as np
import pytest

from goalie.errors import GoalieError
from goalie.keeper.policies import open_policy
from goalie.policy import Policy, Table, load_policy, save_policy
from goalie.policy.table import choose_action

TABLE = Table(
    ("distance", "direction"),
    ("turn_dash+0", "stand_still"),
    np.array([[0.0, 0.0], [1.0, 10.0]]),
    np.array([1.0, 0.0001]),
    np.array([[1.0, 0.0], [0.0, 1.0]]),
    np.array([[3, 4], [5, 6]]),
)


@pytest.fixture
def path(tmp_path):
    save_policy(Policy({"intercept": TABLE}, {"discount": 0.9}, 7), tmp_path / "p.npz")
    return tmp_path / "p.npz"


def rewrite(path, manifest=(), **arrays):
    contents = dict(np.load(path))
    contents["manifest"] = json.dumps(json.loads(contents["manifest"].item()) | dict(manifest))
    np.savez(path, **contents | arrays)


def test_the_nearest_cell_is_by_weighted_distance():
    assert (TABLE.nearest_cell([0.9, 0.0]), TABLE.nearest_cell([0.1, 10.0])) == (1, 0)


def test_ties_are_shared_out_evenly():
    assert [choose_action([2.0, 0.0, 2.0, 2.0], 0, draw) for draw in (0.0, 0.33, 0.34, 0.99)] == [0, 0, 2, 3]
    assert [choose_action([0.0, 1.0], 0.5, draw) for draw in (0.0, 0.24, 0.26, 0.5, 0.99)] == [0, 0, 1, 1, 1]


def test_a_policy_comes_back_whole(path):
    policy = load_policy(path)
    assert (policy.recipe, policy.seed, list(path.parent.iterdir())) == ({"discount": 0.9}, 7, [path])
    assert policy.fingerprint() == Policy({"intercept": TABLE}).fingerprint()
    assert (policy.tables["intercept"].visits == TABLE.visits).all()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"manifest": {"version": 99}}, "format version 99.*upgrade"),
        ({"manifest": {"format": "other"}}, "not a goalie-policy file"),
        ({"intercept.q": np.zeros((2, 3))}, r"q has shape \(2, 3\)"),
        ({"intercept.q": np.full((2, 2), np.nan)}, "finite"),
        ({"intercept.codebook": np.full((2, 2), 1e300)}, "finite numbers below"),
        ({"manifest": {"seed": float("nan")}}, "no usable number"),
        ({"intercept.q": np.array([print], object)}, "allow_pickle"),
        ({"manifest": {"tables": {"intercept": {"features": ["a", "b"], "actions": ["c", "d"]}}}}, "unknown feature"),
    ],
)
def test_a_bad_file_is_refused_with_the_reason(path, changes, message):
    rewrite(path, **changes)
    with pytest.raises(GoalieError, match=message):
        open_policy(path)


def test_a_file_cut_short_or_damaged_anywhere_is_refused_or_unchanged(path):
    whole, fingerprint = path.read_bytes(), load_policy(path).fingerprint()
    for at in range(0, len(whole), 7):
        path.write_bytes(whole[:at])
        with pytest.raises(GoalieError):
            load_policy(path)
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 0x55]) + whole[at + 1 :])
        try:
            assert load_policy(path).fingerprint() == fingerprint
        except GoalieError as error:
            assert str(path) in str(error)
