"""Many whole episodes, compiled, with a policy's tables or a teacher making the choices."""

import functools
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from goalie.errors import GoalieError
from goalie.keeper.playbooks.playbook import NO_ACTION, NO_TABLE
from goalie.learning.network import Singles
from goalie.learning.threads import spans, thread_pool
from goalie.physics.dice import throw
from goalie.policy.table import Floats, Ints
from goalie.training.compiled.episode import VOID, EpisodeSteps, Simulator
from goalie.training.compiled.jit import cached_kernel, jitable
from goalie.training.compiled.network_choice import NO_CHOOSER, Chooser, draw_action, room_for_levels
from goalie.training.compiled.own_features import check_finite
from goalie.training.experience import Experience, choices_kept
from goalie.training.stacked_tables import Index, StackedTables, action_in_row, find_row
from goalie.world.shots import MAX_DRAWS

EPISODES_PER_TASK = 256

jitable(choices_kept)


class Round(NamedTuple):
    experience: Experience
    rows: Ints  # of the stack, for each look-up
    diaries: Any  # a `KickDiary` for each episode, if they were asked for


class CompiledEpisodes:
    name = "compiled episodes"
    round = 4096
    test_episodes = 20_000

    def __init__(self, simulator: Simulator, seed: int, threads: int | None = None) -> None:
        self.simulator = simulator
        self.seed = seed
        self.pool = thread_pool(threads)
        self._kernel = _kernel_for(simulator.steps)

    def play(self, stack: StackedTables, episodes: range, exploration: float) -> tuple[Experience, Ints]:
        return self.play_round(stack, episodes, exploration)[:2]

    def play_round(
        self,
        stack: StackedTables,
        episodes: range,
        exploration: float = 0.0,
        *,
        chooser: Chooser = NO_CHOOSER,
        keeps_diaries: bool = False,
    ) -> Round:
        """With a `chooser`, the stack only says which actions each table has."""
        simulator = self.simulator
        blank = simulator.blank_states(stack.originals)
        width = len(simulator.playbook.features)
        diaries = np.empty(len(episodes) * keeps_diaries, blank["diary"].dtype)

        def play_some(span: slice) -> tuple[Experience, Ints]:
            count = len(episodes[span])
            room = count * simulator.kinds["most_choices"].max()
            log = Experience.with_room(count, room, width)
            rows = np.zeros(room, np.int64)
            setting = blank.repeat(2), simulator.kinds, simulator.own_features, self.seed, episodes[span].start
            choosing = stack.indexes, stack.q, float(exploration), np.empty(width), chooser, room_for_levels(chooser)
            self._kernel(*setting, *choosing, log, rows, diaries[span])
            used = log.lengths.sum()
            return log.with_first_choices(used), rows[:used]

        parts, rows = zip(*self.pool.map(play_some, spans(len(episodes), EPISODES_PER_TASK)), strict=True)
        experience = Experience.joined(parts)
        if (experience.outcomes == VOID).any():
            raise GoalieError(f"none of {MAX_DRAWS} shots in a row was on target; check the scenario's aim and power")
        check_finite(simulator.playbook, experience.features)
        return Round(experience, np.concatenate(rows), diaries)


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
        chooser: Chooser,
        levels: Singles,
        log: Experience,
        rows: Ints,
        diaries: Any,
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
                    features = log.features[at]
                    luck = throw(state.choice_dice)
                    if len(chooser.sizes):
                        action = draw_action(chooser, levels, table, features, index.actions, state.ruled_out, luck)
                    else:
                        rows[at] = find_row(index, features, scratch)
                        action = action_in_row(index, q, rows[at], exploration, luck, state.ruled_out)
                    log.tables[at] = table
                    log.actions[at] = action
                    log.ruled_out[at] = state.ruled_out
                    length += 1
                log.cycles[episode] += state.drill.cycle
                if state.outcome != VOID:
                    break
            log.outcomes[episode] = state.outcome
            log.lengths[episode] = length
            start += length
            if len(diaries):
                diaries[episode] = state.diary

    return cached_kernel(play_episodes)
