"""Q-learning and QLVQ on the cart. All have the same kind of table, and the same rates."""

import math
from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np

from goalie.learning import END, Prototypes, Transitions, learn
from goalie.learning.threads import chunks
from goalie.policy.table import Floats, Ints
from goalie.studies.cart.task import Controller, Grid

DISCOUNT = 0.997
RATE_POWER = 0.15
THRESHOLD = 0.002  # θ: a cycle's change in the Q function, as a share of the whole function
MAX_CYCLES = 1016  # at which the paper gave up
PROTOTYPES = 64
LESSONS = 2_000_000  # states that move the repaired prototypes
BATCH = 16_384  # states that are drawn at once


class Learned(NamedTuple):
    controller: Controller
    cycles: int
    size: int  # of the policy, in numbers
    prototypes: Prototypes | None = None


class CartLearner:
    """Figure 1 of the paper, a batch of states at a time. A cycle is as many updates as the grid has points."""

    def __init__(self, grid: Grid, seed: int) -> None:
        self._grid = grid
        self._dice = np.random.default_rng(seed)
        self._cycles = 0
        self._q = np.zeros((grid.size, 2))
        self._visits = np.zeros((grid.size, 2), np.int64)

    def table(self) -> Learned:
        """Q-learning's policy, as it stands."""
        best = self._q.argmax(axis=1)
        return Learned(lambda states: best[self._grid.cells(states)], self._cycles, self._q.size)

    def qlvq_as_printed(self, cycles: int) -> Learned:
        """β falls over this many cycles, after which the policy can no longer change."""
        prototypes = Prototypes(self._dice.choice(self._grid.points, PROTOTYPES), np.arange(PROTOTYPES) % 2)

        def step(states: Floats) -> None:
            cells = self._grid.cells(states)
            nearest = prototypes.nearest(states)
            actions = prototypes.actions[nearest]
            earlier = self._q[cells, actions]
            self._update(states, actions)
            prototypes.follow_changes(states, nearest, self._q[cells, actions] - earlier, self._cycles / cycles)

        self._until_settled(step, cycles)
        return self._learned(prototypes)

    def qlvq_repaired(self) -> Learned:
        """The table settles first, or the prototypes would end up scattered. It is plain Q-learning throughout."""
        self._until_settled(self._explore, MAX_CYCLES)
        prototypes = Prototypes.placed(self._grid.points, self._q, PROTOTYPES, self._dice)
        cycles = math.ceil(LESSONS / self._grid.size)
        lessons = 0
        for _ in range(cycles):
            for states in self._cycle():
                self._explore(states)  # updating only the prototypes' own actions would confirm their mistakes
                prototypes.follow_values(states, self._q[self._grid.cells(states)], lessons / LESSONS)
                lessons += len(states)
        return self._learned(prototypes)

    def _until_settled(self, step: Callable[[Floats], None], most_cycles: int) -> None:
        while self._cycles < most_cycles:
            before = self._q.copy()
            for states in self._cycle():
                step(states)
            if np.abs(self._q - before).sum() < THRESHOLD * self._q.sum():
                return

    def _cycle(self) -> Iterator[Floats]:
        for batch in chunks(range(self._grid.size), BATCH):
            yield self._dice.uniform(-1.0, 1.0, (len(batch), 2))
        self._cycles += 1

    def _explore(self, states: Floats) -> None:
        self._update(states, self._dice.integers(2, size=len(states)))

    def _update(self, states: Floats, actions: Ints) -> None:
        """Coming to rest earns 1. Leaving the grid earns nothing, and also ends the episode."""
        grid = self._grid
        after = grid.push(states, actions)
        rests = grid.is_at_rest(after)
        following = np.where(rests | ~grid.holds(after), END, grid.cells(after))
        transitions = Transitions(grid.cells(states), actions, rests, following)
        learn(self._q, self._visits, transitions, discount=DISCOUNT, rate_power=RATE_POWER)

    def _learned(self, prototypes: Prototypes) -> Learned:
        return Learned(prototypes.choose, self._cycles, prototypes.vectors.size + prototypes.actions.size, prototypes)
