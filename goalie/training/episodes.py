"""Many whole episodes, compiled, with a policy's tables making the choices."""

import functools
from collections.abc import Callable
from typing import Any, Protocol

import numpy as np

from goalie.errors import GoalieError
from goalie.keeper.playbook import NO_ACTION, NO_TABLE
from goalie.learning.threads import chunks, thread_pool
from goalie.physics.dice import throw
from goalie.policy.table import Floats, Ints, choose_action
from goalie.training.compiled import cached_kernel
from goalie.training.course import VOID, Course
from goalie.training.experience import Experience
from goalie.training.lookup import Index, Stack, find_row
from goalie.training.own_features import check_finite
from goalie.world.shots import MAX_DRAWS

EPISODES_PER_TASK = 512


class Gym(Protocol):
    """Where a policy plays numbered episodes, to learn from them or be tested."""

    name: str
    round: int  # episodes to play against one frozen table
    test_episodes: int

    def play(self, stack: Stack, episodes: range, exploration: float) -> tuple[Experience, Ints]:
        """Also returns each look-up's row of the stack."""


class CompiledGym:
    name, round, test_episodes = "compiled episodes", 4096, 20_000

    def __init__(self, course: Course, seed: int, threads: int | None = None) -> None:
        self._course, self._seed, self._pool = course, seed, thread_pool(threads)
        self._kernel = _kernel_for(*course.moves)

    def play(self, stack: Stack, episodes: range, exploration: float) -> tuple[Experience, Ints]:
        play = functools.partial(self._play_some, stack, exploration)
        parts, rows = zip(*self._pool.map(play, chunks(episodes, EPISODES_PER_TASK)), strict=True)
        experience = Experience.joined(parts)
        if (experience.outcomes == VOID).any():
            raise GoalieError(f"none of {MAX_DRAWS} shots in a row was on target; check the scenario's aim and power")
        check_finite(self._course.playbook, experience.features)
        return experience, np.concatenate(rows)

    def _play_some(self, stack: Stack, exploration: float, episodes: range) -> tuple[Experience, Ints]:
        course = self._course
        room, width = len(episodes) * course.longest, len(course.playbook.features)
        outcomes, cycles, lengths = np.zeros((3, len(episodes)), np.int64)
        tables, actions, rows = np.empty((3, room), np.int64)
        log = Experience(outcomes, cycles, lengths, tables, np.empty((room, width)), actions)
        rigs = np.concatenate([course.blank, course.blank], dtype=course.blank.dtype)
        choosing = stack.indexes, stack.q, float(exploration), np.empty(width)
        self._kernel(rigs, course.lessons, course.own_features, self._seed, episodes.start, *choosing, log, rows)
        used = lengths.sum()
        return Experience._make((*log[:3], *(part[:used] for part in log[3:]))), rows[:used]


@functools.cache
def _kernel_for(begin: Any, advance: Any, observe: Any) -> Callable[..., None]:
    def play_episodes(
        rigs: Any,
        lessons: Any,
        own_features: Any,
        seed: int,
        first: int,
        indexes: tuple[Index, ...],
        q: Floats,
        exploration: float,
        scratch: Floats,
        log: Experience,
        rows: Ints,
    ) -> None:
        """`rigs` holds a blank rig and one to work in."""
        rig, start = rigs[1], 0
        for episode in range(len(log.outcomes)):
            lesson, end = lessons[(first + episode) % len(lessons)], start
            for draw in range(MAX_DRAWS):
                rigs[1], end, action = rigs[0], start, NO_ACTION
                begin(rig, lesson, seed, (first + episode) * MAX_DRAWS + draw)
                while True:
                    table = advance(rig, lesson, action)
                    if table == NO_TABLE:
                        break
                    if rig.drill.cycle <= lesson.shots.settle_cycles:
                        end = start  # of the choices made while the goalie is held, only the last matters
                    observe(rig, own_features, log.features[end])
                    index = indexes[table]
                    row = find_row(index, log.features[end], scratch)
                    values = q[row, : len(index.actions)]
                    action = index.actions[choose_action(values, exploration, throw(rig.choice_dice))]
                    log.tables[end], log.actions[end], rows[end] = table, action, row
                    end += 1
                log.cycles[episode] += rig.drill.cycle
                if rig.outcome != VOID:
                    break
            log.outcomes[episode], log.lengths[episode], start = rig.outcome, end - start, end

    return cached_kernel(play_episodes)
