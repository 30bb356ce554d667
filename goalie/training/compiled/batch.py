"""Many whole episodes, compiled, with a policy's tables making the choices."""

import functools
from collections.abc import Callable
from typing import Any, Protocol

import numpy as np

from goalie.errors import GoalieError
from goalie.keeper.playbooks.playbook import NO_ACTION, NO_TABLE
from goalie.learning.threads import chunks, thread_pool
from goalie.physics.dice import throw
from goalie.policy.table import Floats, Ints, choose_action
from goalie.training.compiled.episode import VOID, Simulator
from goalie.training.compiled.jit import cached_kernel
from goalie.training.compiled.own_features import check_finite
from goalie.training.experience import Experience
from goalie.training.stacked_tables import Index, StackedTables, find_row
from goalie.world.shots import MAX_DRAWS

EPISODES_PER_TASK = 512


class EpisodeSource(Protocol):
    """Where a policy plays numbered episodes, to learn from them or be tested."""

    name: str
    round: int  # episodes to play against one frozen table
    test_episodes: int

    def play(self, stack: StackedTables, episodes: range, exploration: float) -> tuple[Experience, Ints]:
        """Also returns each look-up's row of the stack."""


class CompiledEpisodes:
    name, round, test_episodes = "compiled episodes", 4096, 20_000

    def __init__(self, simulator: Simulator, seed: int, threads: int | None = None) -> None:
        self._simulator, self._seed, self._pool = simulator, seed, thread_pool(threads)
        self._kernel = _kernel_for(*simulator.moves)

    def play(self, stack: StackedTables, episodes: range, exploration: float) -> tuple[Experience, Ints]:
        play = functools.partial(self._play_some, stack, exploration)
        parts, rows = zip(*self._pool.map(play, chunks(episodes, EPISODES_PER_TASK)), strict=True)
        experience = Experience.joined(parts)
        if (experience.outcomes == VOID).any():
            raise GoalieError(f"none of {MAX_DRAWS} shots in a row was on target; check the scenario's aim and power")
        check_finite(self._simulator.playbook, experience.features)
        return experience, np.concatenate(rows)

    def _play_some(self, stack: StackedTables, exploration: float, episodes: range) -> tuple[Experience, Ints]:
        simulator = self._simulator
        room, width = len(episodes) * simulator.longest, len(simulator.playbook.features)
        outcomes, cycles, lengths = np.zeros((3, len(episodes)), np.int64)
        tables, actions, rows = np.empty((3, room), np.int64)
        log = Experience(outcomes, cycles, lengths, tables, np.empty((room, width)), actions)
        states = np.concatenate([simulator.blank, simulator.blank], dtype=simulator.blank.dtype)
        choosing = stack.indexes, stack.q, float(exploration), np.empty(width)
        self._kernel(states, simulator.kinds, simulator.own_features, self._seed, episodes.start, *choosing, log, rows)
        used = lengths.sum()
        return Experience._make((*log[:3], *(part[:used] for part in log[3:]))), rows[:used]


@functools.cache
def _kernel_for(begin: Any, advance: Any, observe: Any) -> Callable[..., None]:
    def play_episodes(
        states: Any,
        kinds: Any,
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
        """`states` holds a blank state and one to work in."""
        state, start = states[1], 0
        for episode in range(len(log.outcomes)):
            kind, end = kinds[(first + episode) % len(kinds)], start
            for draw in range(MAX_DRAWS):
                states[1], end, action = states[0], start, NO_ACTION
                begin(state, kind, seed, (first + episode) * MAX_DRAWS + draw)
                while True:
                    table = advance(state, kind, action)
                    if table == NO_TABLE:
                        break
                    if state.drill.cycle <= kind.shots.settle_cycles:
                        end = start  # of the choices made while the goalie is held, only the last matters
                    observe(state, own_features, log.features[end])
                    index = indexes[table]
                    row = find_row(index, log.features[end], scratch)
                    values = q[row, : len(index.actions)]
                    action = index.actions[choose_action(values, exploration, throw(state.choice_dice))]
                    log.tables[end], log.actions[end], rows[end] = table, action, row
                    end += 1
                log.cycles[episode] += state.drill.cycle
                if state.outcome != VOID:
                    break
            log.outcomes[episode], log.lengths[episode], start = state.outcome, end - start, end

    return cached_kernel(play_episodes)
