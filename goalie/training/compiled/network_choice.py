"""A teacher's network making the choices of a compiled episode, in the place of the tables."""

from typing import NamedTuple

import numpy as np

from goalie.keeper.cycle import ruled_out_columns
from goalie.learning.network import Singles
from goalie.policy.table import Floats, Ints, mix_actions
from goalie.training.compiled.jit import jitable


class Chooser(NamedTuple):
    """Its inputs are the playbook's features, standardized, and then a 1 for the table that is asked."""

    sizes: Ints
    parameters: Singles
    centres: Singles  # (tables, features)
    scales: Singles  # likewise; 0 for a feature that the table lacks


_NOTHING = np.zeros((0, 0), np.float32)
NO_CHOOSER = Chooser(np.zeros(0, np.int64), _NOTHING.ravel(), _NOTHING, _NOTHING)


def room_for_levels(chooser: Chooser) -> Singles:
    return np.empty((len(chooser.sizes), chooser.sizes.max(initial=0)), np.float32)


@jitable
def draw_action(
    chooser: Chooser, levels: Singles, table: int, features: Floats, actions: Ints, ruled_out: int, draw: float
) -> int:
    """One of the table's possible actions, each with the chance that the network gives it."""
    _activate(chooser, levels, table, features)
    preferences = levels[0, : len(actions)]
    for column in range(len(actions)):
        preferences[column] = levels[-1, actions[column]]
    action: int = actions[mix_actions(preferences, 1.0, draw, ruled_out_columns(ruled_out, actions))]
    return action


@jitable
def _activate(chooser: Chooser, levels: Singles, table: int, features: Floats) -> None:
    sizes = chooser.sizes
    for at in range(len(features)):
        levels[0, at] = (features[at] - chooser.centres[table, at]) * chooser.scales[table, at]
    for other in range(len(chooser.centres)):
        levels[0, len(features) + other] = other == table
    start = 0
    for layer in range(len(sizes) - 1):
        width = sizes[layer + 1]
        outputs = levels[layer + 1, :width]
        for at in range(width):
            outputs[at] = 0.0
        for source in range(sizes[layer] + 1):
            level = levels[layer, source] if source < sizes[layer] else np.float32(1.0)
            if level > 0.0 or (layer == 0 and level < 0.0):
                weights = chooser.parameters[start : start + width]
                for at in range(len(outputs)):
                    outputs[at] += level * weights[at]
            start += width
