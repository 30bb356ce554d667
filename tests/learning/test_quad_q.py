import numpy as np
import pytest

from goalie.learning.quad_q import BITS, CODE, RMS, SPLIT, choose_way, learn_quad_q


def test_it_learns_the_lines_and_bootstraps_the_split():
    roots = np.arange(1.0, 17.0).reshape(1, 4, 4)
    variances = [roots**2, roots.repeat(2, axis=1).repeat(2, axis=2) ** 2]

    def measure(level, way, rows, columns):
        return np.array([np.sqrt(variances[level][way, rows, columns]) / (level + 2), np.full(len(rows), 10.0)])

    q = learn_quad_q(variances, measure, [3.1, 3.1], 8)
    assert q.lines[0, CODE, :, 0] == pytest.approx(np.array([[1 / 2, 0], [0, 10]]))
    assert q.lines[0, SPLIT, :, 0] == pytest.approx(np.array([[1 / 3, 0], [0, 40]]))
    assert (q.splits(0, variances[0]) == (roots > 6.2)).all()
    assert not q.splits(1, variances[1]).any()


@pytest.mark.parametrize(
    ("rms", "bits", "splits", "way"),
    [
        ([2, 1], [9, 1], [False, False], 0),
        ([2, 2], [1, 9], [True, False], 1),
        ([2, 1], [4, 9], [True, True], 0),
        ([9, 8], [1, 9], [True, True], 1),
    ],
)
def test_the_papers_choice_of_transform(rms, bits, splits, way):
    costs = np.zeros((2, 2))
    costs[RMS], costs[BITS] = rms, bits
    assert choose_way(costs, np.array(splits), 3) == way
