"""VQQL's two phases, from given experience: design the quantizer, then learn the Q function."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from goalie.errors import GoalieError
from goalie.learning import Codebook, Transitions, design_codebook, feature_weights, learn
from goalie.policy.table import Floats, Ints, Table
from goalie.training.experience import GOES_ON, Experience
from goalie.training.recipe import Recipe, TableRecipe
from goalie.training.rewards import RewardFunction
from goalie.training.stacked_tables import StackedTables


def design_for(name: str, recipe: TableRecipe, states: NDArray[np.floating], threads: int | None = None) -> Codebook:
    if not len(states):
        raise GoalieError(f"the table {name} was never consulted; check the recipe's scenarios and attacks")
    try:
        weights = feature_weights(states, recipe.scaling) * np.array(list(recipe.features.values()))
        return design_codebook(states, recipe.cells, weights=weights, threads=threads)
    except ValueError as error:
        raise GoalieError(f"cannot design the codebook of {name}: {error}") from None


class Learner:
    """`stack` holds what it has learned."""

    def __init__(self, recipe: Recipe, tables: dict[str, Table] | None = None, threads: int | None = None) -> None:
        self._recipe = recipe
        self._playbook = recipe.playbook()
        self._threads = threads
        self._rewards = RewardFunction(recipe, self._playbook)
        untrained = {
            name: replace(Table.untrained(table.actions, tuple(table.features)), temperature=table.temperature)
            for name, table in recipe.tables.items()
        }
        self.stack = StackedTables(self._playbook, tables or untrained)

    def design_codebooks(self, experience: Experience, states: int) -> None:
        tables = self.stack.tables()
        for number, name in enumerate(self._playbook.tables):
            lookups = np.flatnonzero(experience.tables == number)[:states]
            tables[name] = self._quantize(name, experience.features[lookups], tables[name])
        self.stack = StackedTables(self._playbook, tables)

    def learn(self, experience: Experience, rows: Ints) -> None:
        """Once from each look-up, whose row of the stack is given."""
        self._update(self._transitions(experience, rows))

    def sweeps(self, experience: Experience, rows: Ints | None = None) -> Iterator[None]:
        """Learn from the same experience again and again, with a pause after each sweep."""
        rows = self.stack.rows(experience.tables, experience.features) if rows is None else rows
        transitions = self._transitions(experience, rows)
        earlier_visits = self.stack.visits.copy()
        for _ in range(self._recipe.sweeps):
            self.stack.visits[:] = earlier_visits  # or the first sweep's poor targets would stay in every average
            self._update(transitions)
            yield

    def _quantize(self, name: str, features: Floats, earlier: Table) -> Table:
        """A new table for these states. Each cell starts with the values that the earlier table gave its centre."""
        states = features[:, self._playbook.feature_numbers(earlier.features)]
        new = design_for(name, self._recipe.tables[name], states, self._threads)
        q = earlier.q[Codebook(earlier.codebook, earlier.weights).cells(new.vectors)]
        return replace(earlier, codebook=new.vectors, weights=new.weights, q=q, visits=np.zeros(q.shape, np.int64))

    def _transitions(self, experience: Experience, rows: Ints) -> Transitions:
        columns = self.stack.columns[experience.tables, experience.actions]
        if (columns < 0).any():
            action = self._playbook.actions[experience.actions[columns.argmin()]]
            raise GoalieError(
                f"the experience has the action {action!r}, and the recipe does not; collect again with it"
            )
        endings = experience.endings()
        features = experience.features
        rewards = self._rewards(experience.tables, features, experience.actions, features[1:], endings)
        ruled_out = self.stack.ruled_out_columns(experience.tables, experience.ruled_out)
        return Transitions.of_episodes(rows, columns, rewards, endings != GOES_ON, ruled_out=ruled_out)

    def _update(self, transitions: Transitions) -> None:
        recipe = self._recipe
        stack = self.stack
        learn(
            stack.q,
            stack.visits,
            transitions,
            discount=recipe.discount,
            rate_power=recipe.rate_power,
            trace=recipe.trace,
        )
