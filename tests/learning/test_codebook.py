import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from goalie.learning import design_codebook, feature_weights
from goalie.learning.nearest import build_tree, search


def squared_distances(states, vectors, weights=1.0):
    return (((states[:, None] - vectors) ** 2) * weights).sum(axis=2)


def test_four_points_worked_by_hand():
    codebook = design_codebook([[0, 0], [0, 2], [10, 0], [10, 2]], 2)
    assert (sorted(codebook.vectors.tolist()), codebook.distortion) == ([[0, 1], [10, 1]], 1)


def test_weights_decide_which_way_it_splits():
    codebook = design_codebook([[0, 0], [0, 2], [10, 0], [10, 2]], 2, weights=[0.0001, 1])
    assert np.array(sorted(codebook.vectors.round(9).tolist())) == pytest.approx(np.array([[5, 0], [5, 2]]))


@pytest.mark.parametrize("cells", [1, 7, 64])
def test_every_cell_is_used_and_the_distortion_is_the_true_one(cells):
    states = np.random.default_rng(1).standard_t(2, (3000, 3))
    codebook = design_codebook(states, cells, weights=feature_weights(states, "variance"))
    vectors, weights, distortion = codebook.vectors, codebook.weights, codebook.distortion
    distances = squared_distances(states, vectors, weights)
    assert len(set(distances.argmin(axis=1))) == len(vectors) == cells
    assert distortion == pytest.approx(distances.min(axis=1).mean())


def test_fewer_distinct_states_than_cells_and_a_constant_feature():
    states = np.array([[0.1, 0.7], [0.2, 0.7], [0.3, 0.7]] * 50)
    codebook = design_codebook(states, 16, weights=feature_weights(states, "range"))
    assert np.sort(codebook.vectors, axis=0) == pytest.approx(states[:3])


def test_threads_change_nothing():
    states = np.random.default_rng(2).normal(size=(40_000, 2))
    assert (design_codebook(states, 32, threads=1).vectors == design_codebook(states, 32, threads=3).vectors).all()


@pytest.mark.parametrize(
    ("states", "cells", "message"),
    [([[0, 1], [2, np.nan]], 2, "feature 1 of state 1 is nan"), ([1, 2], 2, "shape"), ([[1]], 0, "at least 1 cell")],
)
def test_bad_input(states, cells, message):
    with pytest.raises(ValueError, match=message):
        design_codebook(states, cells)


@settings(max_examples=40)
@given(st.integers(1, 300), st.integers(1, 6), st.integers(0, 99))
def test_the_tree_finds_the_exact_nearest_cell_even_among_ties(cells, features, seed):
    dice = np.random.default_rng(seed)
    vectors, states = dice.integers(0, 6, (cells, features)) * 1.0, dice.integers(-2, 16, (30, features)) / 2
    tree = build_tree(vectors)
    found = [search(tree, state) for state in states]
    assert found == squared_distances(states, vectors).argmin(axis=1).tolist()


@settings(max_examples=40)
@given(st.integers(1, 700), st.integers(1, 9), st.integers(1, 90), st.sampled_from([0, 1e9]), st.integers(0, 99))
def test_duplicates_and_offsets_leave_the_design_exact(count, features, cells, offset, seed):
    states = offset + np.random.default_rng(seed).integers(0, 4, (count, features)) ** 3
    codebook = design_codebook(states, cells)
    distances = squared_distances(states, codebook.vectors)
    assert len(set(distances.argmin(axis=1))) == len(codebook.vectors) == min(cells, len(np.unique(states, axis=0)))
    assert codebook.distortion == pytest.approx(distances.min(axis=1).mean())
    assert distances[np.arange(count), codebook.cells(states)] == pytest.approx(distances.min(axis=1))


def test_it_comes_near_the_best_quantizer_of_a_normal_distribution():
    states = np.random.default_rng(3).normal(size=(200_000, 1))
    assert design_codebook(states, 16).distortion == pytest.approx(0.0095, rel=0.03)


def test_a_state_finds_its_cell_and_a_bad_one_is_refused():
    codebook = design_codebook([[0, 0], [10, 0]], 2)
    assert codebook.vectors[codebook.cell([9, 5])].tolist() == [10, 0]
    for state in ([np.nan, 0], [np.inf, 0], [1, 2, 3]):
        with pytest.raises(ValueError, match="2 finite numbers"):
            codebook.cell(state)
    with pytest.raises(ValueError, match="feature 0 of state 1 is nan"):
        codebook.cells([[0, 0], [np.nan, 0]])
