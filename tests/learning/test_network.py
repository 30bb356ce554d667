from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from goalie.learning import design_codebook
from goalie.learning.distillation import Examples, distil
from goalie.learning.network import Adam, Network
from goalie.learning.returns import lambda_returns


def test_the_gradient_is_the_slope_of_the_loss():
    dice = np.random.default_rng(1)
    network = Network((3, 5, 4, 2), dice.normal(size=54))
    inputs, slopes = dice.normal(size=(7, 3)), dice.normal(size=(7, 2))

    def loss(change):
        return (Network(network.sizes, network.parameters + change).activations(inputs)[-1] * slopes).sum()

    measured = [(loss(step) - loss(-step)) / 2e-6 for step in 1e-6 * np.eye(54)]
    assert network.gradient(network.activations(inputs), slopes) == pytest.approx(measured, abs=1e-5)


def test_adams_first_step_has_the_size_of_its_rate():
    parameters = np.zeros(3, np.float32)
    Adam(parameters).descend(np.array([5.0, -0.001, 0.0], np.float32), 0.1)
    assert parameters == pytest.approx([-0.1, 0.1, 0.0], abs=1e-4)


@pytest.mark.parametrize(
    ("trace", "expected"), [(1, [0.25, 0.5, 1, 2]), (0, [0.15, 0.35, 1, 2]), (0.5, [0.18125, 0.425, 1, 2])]
)
def test_returns_mix_what_followed_with_the_values_and_stop_at_an_episodes_end(trace, expected):
    rewards, discounts, values = np.array([[0, 0, 1, 2], [0.5, 0.5, 0, 0], [0.9, 0.3, 0.7, 9]], float)
    assert lambda_returns(rewards, discounts, values, float(trace)) == pytest.approx(expected)


def test_distilling_finds_the_border_and_the_features_that_matter():
    dice = np.random.default_rng(2)
    states = dice.normal(size=(20_000, 8)).astype(np.float32)
    wanted = (states[:, 0] * states[:, 1] > 0).astype(int)
    examples = Examples(states, np.eye(2, dtype=np.float32)[wanted], np.ones((len(states), 2), bool))

    def agreement(codebook):
        cells = codebook.cells(states)
        return ((np.bincount(cells, wanted) > np.bincount(cells) / 2)[cells] == wanted).mean()

    start = design_codebook(states, 24)
    with ThreadPoolExecutor(1) as pool:
        distilled = distil(start, examples, 100, dice, pool)
    assert agreement(distilled) > 0.95 > 0.75 > agreement(start)
    assert distilled.weights[:2].min() > 2 * distilled.weights[2:].max()
