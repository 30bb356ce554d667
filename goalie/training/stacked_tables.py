"""A policy's tables, stacked into the few arrays that compiled episodes read and Q-learning updates."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from goalie.keeper.cycle import ruled_out_columns
from goalie.keeper.playbooks.playbook import Playbook
from goalie.learning import Codebook
from goalie.learning.nearest import Tree, build_tree, search
from goalie.policy.table import Floats, Ints, Table, choose_action
from goalie.training.compiled.jit import jitable
from goalie.training.experience import renumbered


class Index(NamedTuple):
    """One table's way from the playbook's features to a row, and from a column to the playbook's action."""

    features: Ints
    scales: Floats  # the roots of the weights
    tree: Tree
    first_row: int
    actions: Ints
    temperature: float


class StackedTables:
    """The tables share one Q matrix, so that value flows between them. Unused columns hold minus infinity."""

    def __init__(self, playbook: Playbook, tables: dict[str, Table]) -> None:
        self.originals = {name: tables[name] for name in playbook.tables}
        shape = sum(len(table.q) for table in tables.values()), max(len(table.actions) for table in tables.values())
        self.q = np.full(shape, -np.inf)
        self.visits = np.zeros(shape, np.int64)
        self.columns = np.full((len(tables), len(playbook.actions)), -1)  # of each table and each playbook's action
        self._blocks = []
        indexes = []
        row = 0
        for columns, table in zip(self.columns, self.originals.values(), strict=True):
            block = np.s_[row : row + len(table.q), : len(table.actions)]
            scales = np.sqrt(table.weights, dtype=float)
            features = np.array(playbook.feature_numbers(table.features), np.int64)
            actions = np.array(playbook.action_numbers(table.actions), np.int64)
            self.q[block] = table.q
            self.visits[block] = table.visits
            columns[actions] = range(len(actions))
            indexes.append(
                Index(features, scales, build_tree(table.codebook * scales), row, actions, float(table.temperature))
            )
            self._blocks.append(block)
            row += len(table.q)
        self.indexes = tuple(indexes)

    def tables(self) -> dict[str, Table]:
        """The tables, with what has been learned since they were stacked."""
        return {
            name: replace(table, q=self.q[block].copy(), visits=self.visits[block].copy())
            for (name, table), block in zip(self.originals.items(), self._blocks, strict=True)
        }

    def ruled_out_columns(self, tables: Ints, ruled_out: Ints) -> Ints:
        """Each look-up's impossible actions, with a bit for each column of its table."""
        return renumbered(ruled_out, self.columns[:, : int(ruled_out.max(initial=0)).bit_length()][tables])

    def rows(self, tables: Ints, features: Floats) -> Ints:
        """The row of each look-up, given its table's number and all of the playbook's features."""
        rows = np.empty(len(tables), np.int64)
        for number, (table, index) in enumerate(zip(self.originals.values(), self.indexes, strict=True)):
            if len(states := features[:, index.features][tables == number]):
                rows[tables == number] = index.first_row + Codebook(table.codebook, table.weights).cells(states)
        return rows


@jitable
def action_in_row(index: Index, q: Floats, row: int, exploration: float, draw: float, ruled_out: int) -> int:
    """The playbook's number of the action that the table chooses."""
    values = q[row, : len(index.actions)]
    impossible = ruled_out_columns(ruled_out, index.actions)
    action: int = index.actions[choose_action(values, exploration, draw, impossible, index.temperature)]
    return action


@jitable
def find_row(index: Index, features: Floats, scratch: Floats) -> int:
    state = scratch[: len(index.features)]
    for axis in range(len(state)):
        state[axis] = features[index.features[axis]] * index.scales[axis]
    row: int = index.first_row + max(0, search(index.tree, state))
    return row
