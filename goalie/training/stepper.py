"""Many compiled episodes side by side, each waiting at a look-up for the caller's choice."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from goalie.errors import GoalieError
from goalie.keeper.playbook import NO_ACTION, NO_TABLE
from goalie.learning.threads import spans, thread_pool
from goalie.policy.table import Floats, Ints
from goalie.training.compiled import cached_kernel
from goalie.training.course import Course
from goalie.training.own_features import check_finite
from goalie.world.shots import MAX_DRAWS

SLOTS_PER_TASK = 512
MAX_SLOTS = 1 << 16
_EPISODES_PER_SLOT = 1 << 36


class Slots(NamedTuple):
    """Where each of the episodes stands."""

    rigs: Any
    numbers: Ints
    tables: Ints  # the one that is being asked, or `NO_TABLE` once the episode is over
    features: Floats  # as it last saw things


class Stepper:
    def __init__(self, course: Course, count: int) -> None:
        if not 1 <= count <= MAX_SLOTS:
            raise ValueError(f"there can be from 1 to {MAX_SLOTS:,} episodes at once, not {count}")
        self._course, self._kernel, self._pool = course, _kernel_for(*course.moves), thread_pool()
        features = np.zeros((count, len(course.playbook.features)))
        self.slots = Slots(course.blank.repeat(count), np.zeros(count, np.int64), np.full(count, NO_TABLE), features)
        self._tasks = [(span, Slots._make(part[span] for part in self.slots)) for span in spans(count, SLOTS_PER_TASK)]
        self._seed = 0

    def reset(self, seed: int) -> None:
        self._seed, self.slots.tables[:] = seed, NO_TABLE
        self.slots.numbers[:] = np.arange(len(self.slots.numbers)) * (_EPISODES_PER_SLOT + 1)
        self.step(np.zeros(len(self.slots.numbers), np.int64))

    def step(self, actions: Ints) -> None:
        """Take each episode to its next look-up or its end. One that was over starts afresh instead."""
        course = self._course

        def run(task: tuple[slice, Slots]) -> bool:
            return self._kernel(
                course.blank, course.lessons, course.own_features, self._seed, task[1], actions[task[0]]
            )

        if not all(list(self._pool.map(run, self._tasks) if len(self._tasks) > 1 else map(run, self._tasks))):
            raise GoalieError(f"{MAX_DRAWS} episodes in a row ended without a decision; check the scenario")
        check_finite(course.playbook, self.slots.features)

    def outcomes(self) -> Ints:
        """Of the episodes that are over. A shot that went wide has `VOID`."""
        return self.slots.rigs["outcome"]


@functools.cache
def _kernel_for(begin: Any, advance: Any, observe: Any) -> Callable[..., bool]:
    def take_steps(blank: Any, lessons: Any, own_features: Any, seed: int, slots: Slots, actions: Ints) -> bool:
        for slot in range(len(actions)):
            rig, is_over, table = slots.rigs[slot], slots.tables[slot] == NO_TABLE, NO_TABLE
            for _ in range(MAX_DRAWS if is_over else 1):
                slots.numbers[slot] += is_over
                lesson = lessons[slots.numbers[slot] % len(lessons)]
                if is_over:
                    slots.rigs[slot] = blank[0]
                    begin(rig, lesson, seed, slots.numbers[slot])
                action = NO_ACTION if is_over else actions[slot]
                while True:
                    table, action = advance(rig, lesson, action), NO_ACTION
                    if table == NO_TABLE or rig.drill.cycle > lesson.shots.settle_cycles:
                        break  # before that the goalie may be put back, so it is not asked
                if table != NO_TABLE:
                    break
            observe(rig, own_features, slots.features[slot])
            if is_over and table == NO_TABLE:
                return False
            slots.tables[slot] = table
        return True

    return cached_kernel(take_steps)
