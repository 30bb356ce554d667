"""A policy's tables, stacked into the few arrays that compiled episodes read and Q-learning updates."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from goalie.keeper.playbook import Playbook
from goalie.learning.nearest import Tree, build_tree, search
from goalie.physics.dice import Dice, throw
from goalie.policy.table import Floats, Ints, Table, best_action
from goalie.training.compiled import jitable


class Index(NamedTuple):
    """One table's way from the playbook's features to a row, and from a column to the playbook's action."""

    features: Ints
    scales: Floats  # the roots of the weights
    tree: Tree
    first_row: int
    actions: Ints


class Lookup(NamedTuple):
    """The tables share one Q matrix, so that value flows between them. Unused columns hold minus infinity."""

    indexes: tuple[Index, ...]
    q: Floats
    visits: Ints


def stack(playbook: Playbook[Any], tables: dict[str, Table]) -> Lookup:
    ordered = [tables[name] for name in playbook.tables]
    shape = sum(len(table.q) for table in ordered), max(len(table.actions) for table in ordered)
    q, visits, indexes, row = np.full(shape, -np.inf), np.zeros(shape, np.int64), [], 0
    for table in ordered:
        block = np.s_[row : row + len(table.q), : len(table.actions)]
        q[block], visits[block], scales = table.q, table.visits, np.sqrt(table.weights, dtype=np.float64)
        features = np.array(playbook.feature_numbers(table.features), np.int64)
        actions = np.array(playbook.action_numbers(table.actions), np.int64)
        indexes.append(Index(features, scales, build_tree(table.codebook * scales), row, actions))
        row += len(table.q)
    return Lookup(tuple(indexes), q, visits)


def unstack(playbook: Playbook[Any], tables: dict[str, Table], lookup: Lookup) -> dict[str, Table]:
    """The same tables, with what the lookup has learned since."""
    learned = {}
    for name, index in zip(playbook.tables, lookup.indexes, strict=True):
        block = np.s_[index.first_row : index.first_row + len(tables[name].q), : len(index.actions)]
        learned[name] = replace(tables[name], q=lookup.q[block].copy(), visits=lookup.visits[block].copy())
    return learned


@jitable
def find_row(index: Index, features: Floats, scratch: Floats) -> int:
    state = scratch[: len(index.features)]
    for axis in range(len(state)):
        state[axis] = features[index.features[axis]] * index.scales[axis]
    row: int = index.first_row + search(index.tree, state, -1, np.inf)[0]
    return row


@jitable
def choose_column(index: Index, values: Floats, exploration: float, dice: Dice) -> int:
    if throw(dice) < exploration:
        return int(throw(dice) * len(index.actions))
    return best_action(values, throw(dice))
