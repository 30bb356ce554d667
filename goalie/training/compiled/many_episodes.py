"""Many whole episodes, compiled, with a policy's tables making the choices."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from goalie.errors import GoalieError
from goalie.keeper.cycle import ruled_out_columns
from goalie.keeper.playbooks.playbook import NO_ACTION, NO_TABLE
from goalie.learning.threads import chunks, thread_pool
from goalie.physics.dice import throw
from goalie.policy.table import Floats, Ints, choose_action
from goalie.training.compiled.episode import VOID, EpisodeSteps, Simulator
from goalie.training.compiled.jit import cached_kernel, jitable
from goalie.training.compiled.own_features import check_finite
from goalie.training.experience import Experience, choices_kept
from goalie.training.stacked_tables import Index, StackedTables, find_row
from goalie.world.shots import MAX_DRAWS

EPISODES_PER_TASK = 512

jitable(choices_kept)


class CompiledEpisodes:
    name = "compiled episodes"
    round = 4096
    test_episodes = 20_000

    def __init__(self, simulator: Simulator, seed: int, threads: int | None = None) -> None:
        self._simulator = simulator
        self._seed = seed
        self._pool = thread_pool(threads)
        self._kernel = _kernel_for(simulator.steps)

    def play(self, stack: StackedTables, episodes: range, exploration: float) -> tuple[Experience, Ints]:
        blank = self._simulator.blank_states(stack.originals)
        play = functools.partial(self._play_some, blank, stack, float(exploration))
        parts, rows = zip(*self._pool.map(play, chunks(episodes, EPISODES_PER_TASK)), strict=True)
        experience = Experience.joined(parts)
        if (experience.outcomes == VOID).any():
            raise GoalieError(f"none of {MAX_DRAWS} shots in a row was on target; check the scenario's aim and power")
        check_finite(self._simulator.playbook, experience.features)
        return experience, np.concatenate(rows)

    def _play_some(
        self, blank: Any, stack: StackedTables, exploration: float, episodes: range
    ) -> tuple[Experience, Ints]:
        simulator = self._simulator
        room = len(episodes) * simulator.kinds["most_choices"].max()
        width = len(simulator.playbook.features)
        log = Experience.with_room(len(episodes), room, width)
        rows = np.empty(room, np.int64)
        setting = blank.repeat(2), simulator.kinds, simulator.own_features, self._seed, episodes.start
        self._kernel(*setting, stack.indexes, stack.q, exploration, np.empty(width), log, rows)
        used = log.lengths.sum()
        return log.with_first_choices(used), rows[:used]


@functools.cache
def _kernel_for(steps: EpisodeSteps) -> Callable[..., None]:
    begin = steps.begin
    advance = steps.advance
    observe = steps.observe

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
        """`states` holds a blank state, and one to work in."""
        state = states[1]
        start = 0  # of this episode's choices in the log
        for episode in range(len(log.outcomes)):
            kind = kinds[(first + episode) % len(kinds)]
            length = 0
            for draw in range(MAX_DRAWS):
                states[1] = states[0]
                length = 0
                action = NO_ACTION
                begin(state, kind, seed, (first + episode) * MAX_DRAWS + draw)
                while True:
                    table = advance(state, kind, action)
                    if table == NO_TABLE:
                        break
                    length = choices_kept(length, state.drill.cycle, kind.settle_cycles)
                    at = start + length
                    observe(state, table, own_features, log.features[at])
                    index = indexes[table]
                    row = find_row(index, log.features[at], scratch)
                    values = q[row, : len(index.actions)]
                    impossible = ruled_out_columns(state.ruled_out, index.actions)
                    action = index.actions[choose_action(values, exploration, throw(state.choice_dice), impossible)]
                    log.tables[at] = table
                    log.actions[at] = action
                    log.ruled_out[at] = state.ruled_out
                    rows[at] = row
                    length += 1
                log.cycles[episode] += state.drill.cycle
                if state.outcome != VOID:
                    break
            log.outcomes[episode] = state.outcome
            log.lengths[episode] = length
            start += length

    return cached_kernel(play_episodes)
