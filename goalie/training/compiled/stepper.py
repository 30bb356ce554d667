"""Many compiled episodes side by side, each waiting at a look-up for the caller's choice."""

import functools
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numba import typeof

from goalie.errors import GoalieError
from goalie.keeper.playbooks.playbook import NO_ACTION, NO_TABLE, TableNames
from goalie.learning.threads import spans, thread_pool
from goalie.policy.table import Floats, Ints
from goalie.training.compiled.episode import EpisodeSteps, Simulator
from goalie.training.compiled.jit import cached_kernel
from goalie.training.compiled.own_features import check_finite
from goalie.world.shots import MAX_DRAWS, is_held

SLOTS_PER_TASK = 512
MAX_SLOTS = 1 << 16
_EPISODES_PER_SLOT = 1 << 36


class Slots(NamedTuple):
    """Where each of the episodes stands."""

    states: Any
    numbers: Ints
    tables: Ints  # the one that is being asked, or `NO_TABLE` once the episode is over
    ruled_out: Ints  # the actions that are impossible
    outcomes: Ints  # of those that are over; a shot that went wide has `VOID`
    features: Floats  # as it last saw things


class Stepper:
    def __init__(self, simulator: Simulator, tables: Mapping[str, TableNames], count: int) -> None:
        if not 1 <= count <= MAX_SLOTS:
            raise ValueError(f"there can be from 1 to {MAX_SLOTS:,} episodes at once, not {count}")
        self._simulator = simulator
        self._pool = thread_pool()
        self._blank = simulator.blank_states(tables)
        self._seed = 0
        self.slots = Slots(
            states=self._blank.repeat(count),
            numbers=np.zeros(count, np.int64),
            tables=np.full(count, NO_TABLE),
            ruled_out=np.zeros(count, np.int64),
            outcomes=np.zeros(count, np.int64),
            features=np.zeros((count, len(simulator.playbook.features))),
        )
        self._tasks = [(span, Slots._make(part[span] for part in self.slots)) for span in spans(count, SLOTS_PER_TASK)]
        # A call would otherwise work out the types of its arguments, which takes longer than a step.
        examples = self._blank, simulator.kinds, simulator.own_features, self._seed, self.slots, self.slots.numbers
        self._kernel = _kernel_for(simulator.steps).compile(tuple(map(typeof, examples)))

    def reset(self, seed: int) -> None:
        count = len(self.slots.numbers)
        self._seed = seed
        self.slots.tables[:] = NO_TABLE
        self.slots.numbers[:] = np.arange(count) * (_EPISODES_PER_SLOT + 1)
        self.step(np.full(count, NO_ACTION))

    def step(self, actions: Ints) -> None:
        """Take each episode to its next look-up or its end. One that was over starts afresh instead."""
        simulator = self._simulator

        def run(task: tuple[slice, Slots]) -> bool:
            span, slots = task
            return self._kernel(self._blank, simulator.kinds, simulator.own_features, self._seed, slots, actions[span])

        if not all(list(self._pool.map(run, self._tasks) if len(self._tasks) > 1 else map(run, self._tasks))):
            raise GoalieError(f"{MAX_DRAWS} episodes in a row ended without a decision; check the scenario")
        check_finite(simulator.playbook, self.slots.features)


@functools.cache
def _kernel_for(steps: EpisodeSteps) -> Any:
    begin = steps.begin
    advance = steps.advance
    observe = steps.observe

    def take_steps(blank: Any, kinds: Any, own_features: Any, seed: int, slots: Slots, actions: Ints) -> bool:
        for slot in range(len(actions)):
            state = slots.states[slot]
            is_over = slots.tables[slot] == NO_TABLE
            table = NO_TABLE
            for _ in range(MAX_DRAWS if is_over else 1):
                slots.numbers[slot] += is_over
                kind = kinds[slots.numbers[slot] % len(kinds)]
                if is_over:
                    slots.states[slot] = blank[0]
                    begin(state, kind, seed, slots.numbers[slot])
                action = NO_ACTION if is_over else actions[slot]
                while True:
                    table = advance(state, kind, action)
                    if table == NO_TABLE or not is_held(state.drill.cycle, kind.settle_cycles):
                        break
                    action = NO_ACTION  # a step cannot be taken back, as a choice during the hold can
                if table != NO_TABLE:
                    break
            observe(state, table, own_features, slots.features[slot])
            if is_over and table == NO_TABLE:
                return False
            slots.tables[slot] = table
            slots.ruled_out[slot] = state.ruled_out
            slots.outcomes[slot] = state.outcome
        return True

    return cached_kernel(take_steps)
