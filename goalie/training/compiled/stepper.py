"""Many compiled episodes side by side, each waiting at a look-up for the caller's choice."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from goalie.errors import GoalieError
from goalie.keeper.playbooks.playbook import NO_ACTION, NO_TABLE
from goalie.learning.threads import spans, thread_pool
from goalie.policy.table import Floats, Ints
from goalie.training.compiled.episode import Simulator
from goalie.training.compiled.jit import cached_kernel
from goalie.training.compiled.own_features import check_finite
from goalie.world.shots import MAX_DRAWS

SLOTS_PER_TASK = 512
MAX_SLOTS = 1 << 16
_EPISODES_PER_SLOT = 1 << 36


class Slots(NamedTuple):
    """Where each of the episodes stands."""

    states: Any
    numbers: Ints
    tables: Ints  # the one that is being asked, or `NO_TABLE` once the episode is over
    features: Floats  # as it last saw things


class Stepper:
    def __init__(self, simulator: Simulator, count: int) -> None:
        if not 1 <= count <= MAX_SLOTS:
            raise ValueError(f"there can be from 1 to {MAX_SLOTS:,} episodes at once, not {count}")
        self._simulator, self._kernel, self._pool = simulator, _kernel_for(*simulator.moves), thread_pool()
        features = np.zeros((count, len(simulator.playbook.features)))
        self.slots = Slots(simulator.blank.repeat(count), np.zeros(count, np.int64), np.full(count, NO_TABLE), features)
        self._tasks = [(span, Slots._make(part[span] for part in self.slots)) for span in spans(count, SLOTS_PER_TASK)]
        self._seed = 0

    def reset(self, seed: int) -> None:
        self._seed, self.slots.tables[:] = seed, NO_TABLE
        self.slots.numbers[:] = np.arange(len(self.slots.numbers)) * (_EPISODES_PER_SLOT + 1)
        self.step(np.zeros(len(self.slots.numbers), np.int64))

    def step(self, actions: Ints) -> None:
        """Take each episode to its next look-up or its end. One that was over starts afresh instead."""
        simulator = self._simulator

        def run(task: tuple[slice, Slots]) -> bool:
            return self._kernel(
                simulator.blank, simulator.kinds, simulator.own_features, self._seed, task[1], actions[task[0]]
            )

        if not all(list(self._pool.map(run, self._tasks) if len(self._tasks) > 1 else map(run, self._tasks))):
            raise GoalieError(f"{MAX_DRAWS} episodes in a row ended without a decision; check the scenario")
        check_finite(simulator.playbook, self.slots.features)

    def outcomes(self) -> Ints:
        """Of the episodes that are over. A shot that went wide has `VOID`."""
        return self.slots.states["outcome"]


@functools.cache
def _kernel_for(begin: Any, advance: Any, observe: Any) -> Callable[..., bool]:
    def take_steps(blank: Any, kinds: Any, own_features: Any, seed: int, slots: Slots, actions: Ints) -> bool:
        for slot in range(len(actions)):
            state, is_over, table = slots.states[slot], slots.tables[slot] == NO_TABLE, NO_TABLE
            for _ in range(MAX_DRAWS if is_over else 1):
                slots.numbers[slot] += is_over
                kind = kinds[slots.numbers[slot] % len(kinds)]
                if is_over:
                    slots.states[slot] = blank[0]
                    begin(state, kind, seed, slots.numbers[slot])
                action = NO_ACTION if is_over else actions[slot]
                while True:
                    table, action = advance(state, kind, action), NO_ACTION
                    if table == NO_TABLE or state.drill.cycle > kind.shots.settle_cycles:
                        break  # before that the goalie may be put back, so it is not asked
                if table != NO_TABLE:
                    break
            observe(state, own_features, slots.features[slot])
            if is_over and table == NO_TABLE:
                return False
            slots.tables[slot] = table
        return True

    return cached_kernel(take_steps)
