import numpy as np
import pytest

from goalie.learning import END, Transitions, learn
from goalie.learning.kernels import _digest


def transitions(*rows):
    cells, actions, rewards, next_cells = map(np.array, zip(*rows, strict=True))
    return Transitions(cells, actions, rewards.astype(float), next_cells)


def test_the_papers_update_worked_by_hand():
    q, visits = np.zeros((2, 2)), np.zeros((2, 2), np.int64)
    learn(q, visits, transitions((1, 0, 1, END), (1, 0, 1, END), (0, 1, 0, 1)), discount=0.9)
    assert q == pytest.approx(np.array([[0, 0.9 * (2 / 3) / 2], [2 / 3, 0]]))
    assert visits.tolist() == [[0, 1], [2, 0]]


def test_it_learns_the_values_of_a_corridor():
    q, visits, dice = np.zeros((4, 2)), np.zeros((4, 2), np.int64), np.random.default_rng(0)
    steps = [(cell, action, cell + 2 * action - 1) for cell, action in dice.integers(0, (4, 2), (20_000, 2))]
    rows = [(cell, action, to == 4, END if to == 4 else max(to, 0)) for cell, action, to in steps]
    learn(q, visits, transitions(*rows), discount=0.5, rate_power=0.7)
    assert q[:, 1] == pytest.approx([0.125, 0.25, 0.5, 1], abs=0.001)


def test_a_cell_outside_the_table_is_refused():
    with pytest.raises(ValueError, match="each next cell must be from -1 to 0"):
        learn(np.zeros((1, 1)), np.zeros((1, 1), np.int64), transitions((0, 0, 0, 1)), discount=1)


def test_a_trace_mixes_in_what_really_followed():
    q, visits = np.zeros((2, 1)), np.zeros((2, 1), np.int64)
    learn(q, visits, transitions((1, 0, 1, END), (0, 0, 0, 1)), discount=1, trace=0.5)
    assert q[:, 0] == pytest.approx([(0.5 * 0.5 + 0.5 * 1) / 2, 0.5])


def test_no_transition_leads_from_one_episode_into_the_next():
    found = Transitions.of_episodes([5, 6, 7], [0, 1, 0], [0, 1, 2], [False, True, True])
    assert [part.tolist() for part in found[:4]] == [[7, 6, 5], [0, 1, 0], [2, 1, 0], [END, END, 6]]
    assert Transitions.of_episodes(np.array([7], np.uint8), [0], [0], [True]).next_cells == [END]
    with pytest.raises(ValueError, match="no end"):
        Transitions.of_episodes([5, 6], [0, 0], [0, 0], [True, False])


def test_a_reward_that_is_no_number_is_refused():
    with pytest.raises(ValueError, match="each reward must be finite"):
        learn(np.zeros((1, 1)), np.zeros((1, 1), np.int64), Transitions([0], [0], [np.nan], [END]), discount=1)


def test_an_impossible_action_lends_no_value():
    q = np.array([[0.0, 0.0], [9.0, 2.0]])
    steps = Transitions.of_episodes([0, 1], [0, 1], [0.0, 2.0], [False, True], ruled_out=[0, 0b01])
    learn(q, np.zeros(q.shape, np.int64), steps, discount=1)
    assert q[0, 0] == 1  # half of the way to 2, and not to 9
    for wrong in (0b11, 0b100, -1, [True, False], [[0, 1], [1, 0]]):
        with pytest.raises(ValueError, match="next_ruled_out must"):
            learn(q, np.zeros(q.shape, np.int64), steps._replace(next_ruled_out=wrong), discount=1)


def test_the_kernels_digest_covers_sub_packages(tmp_path):
    (source := tmp_path / "top/sub/rule.py").parent.mkdir(parents=True)
    digests = set()
    for text in ("one", "two"):
        source.write_text(text)
        digests.add(_digest.__wrapped__("top", root=tmp_path))
    assert len(digests) == 2
