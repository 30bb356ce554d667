"""A QLVQ goalie: Q stays on the codebooks' cells, and a few labelled prototypes follow it and become the policy."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from goalie.learning import Prototypes
from goalie.policy.table import Floats, Ints, Table
from goalie.training.experience import Experience
from goalie.training.learner import Learner
from goalie.training.recipe import Recipe
from goalie.training.stacked_tables import StackedTables


class PrototypeLearner:
    """The prototypes of each table for which the recipe asks for some."""

    def __init__(self, recipe: Recipe, learner: Learner, seed: int) -> None:
        self._recipe = recipe
        self._playbook = recipe.playbook()
        self._learner = learner
        self._dice = np.random.default_rng(seed)
        self._prototypes = dict[str, Prototypes]()
        self._visits: dict[str, Ints] = {}

    def follow(self, experience: Experience, progress: float) -> None:
        """Learn the Q values of these episodes, and move the prototypes toward them. The first call places them."""
        rows = self._learner.stack.rows(experience.tables, experience.features)
        self._learner.learn(experience, rows)
        for name, states, values in self._lessons(experience, rows):
            if name not in self._prototypes:
                count = self._recipe.tables[name].prototypes
                self._prototypes[name] = Prototypes.placed(states, values, count, self._dice)
            prototypes = self._prototypes[name]
            prototypes.follow_values(states, values, progress)
            visits = np.bincount(prototypes.nearest(states), minlength=len(prototypes.actions))
            self._visits[name] = visits + self._visits.get(name, 0)

    def stack(self) -> StackedTables:
        """Prototypes are a table whose every row has one best action."""
        tables = self._learner.stack.tables()
        return StackedTables(
            self._playbook,
            tables | {name: _as_table(p, self._visits[name], tables[name]) for name, p in self._prototypes.items()},
        )

    def _lessons(self, experience: Experience, rows: Ints) -> Iterator[tuple[str, Floats, Floats]]:
        stack = self._learner.stack
        for number, (name, index) in enumerate(zip(self._playbook.tables, stack.indexes, strict=True)):
            if self._recipe.tables[name].prototypes and (asked := experience.tables == number).any():
                states = experience.features[asked][:, index.features] * index.scales
                values = stack.q[rows[asked], : len(index.actions)]
                is_impossible = experience.ruled_out[asked][:, None] >> index.actions & 1
                values = np.where(is_impossible, values.min(axis=1, keepdims=True) - 1.0, values)
                yield name, np.ascontiguousarray(states), np.ascontiguousarray(values)


def _as_table(prototypes: Prototypes, visits: Ints, cells: Table) -> Table:
    q = np.eye(len(cells.actions))[prototypes.actions]
    return replace(
        cells, codebook=prototypes.vectors / np.sqrt(cells.weights), q=q, visits=(q * visits[:, None]).astype(np.int64)
    )
