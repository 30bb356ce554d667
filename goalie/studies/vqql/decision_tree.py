"""A complete binary tree over states, grown a level at a time to predict each action's value."""

from typing import NamedTuple

import numpy as np

from goalie.policy.table import Floats, Ints


class DecisionTree(NamedTuple):
    levels: list[tuple[Ints, Floats]]  # each node's feature and threshold

    def leaves(self, states: Floats) -> Ints:
        nodes = np.zeros(len(states), np.int64)
        for level in self.levels:
            nodes = _descend(states, nodes, *level)
        return nodes


def grow_tree(states: Floats, actions: Ints, values: Floats, depth: int) -> DecisionTree:
    """Each node splits at the mean of that feature which leaves the least squared error in the values."""
    nodes = np.zeros(len(states), np.int64)
    levels = []
    choices = actions.max() + 1
    for width in 2 ** np.arange(depth):
        sizes = np.maximum(np.bincount(nodes, minlength=width), 1)
        means = []
        fits = []
        for feature in states.T:
            means.append(np.bincount(nodes, feature, width) / sizes)
            groups = (2 * nodes + (feature > means[-1][nodes])) * choices + actions
            totals, counts = (np.bincount(groups, weights, 2 * width * choices) for weights in (values, None))
            fits.append((totals**2 / np.maximum(counts, 1)).reshape(width, -1).sum(axis=1))
        features = np.argmax(fits, axis=0)
        levels.append((features, np.array(means)[features, np.arange(width)]))
        nodes = _descend(states, nodes, *levels[-1])
    return DecisionTree(levels)


def _descend(states: Floats, nodes: Ints, features: Ints, thresholds: Floats) -> Ints:
    return 2 * nodes + (states[np.arange(len(states)), features[nodes]] > thresholds[nodes])
