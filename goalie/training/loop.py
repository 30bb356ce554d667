"""VQQL's two modes, and teaching. Each pauses wherever it can be saved."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from threadpoolctl import threadpool_limits

from goalie.learning.threads import chunks
from goalie.policy.table import Ints
from goalie.training.compiled.many_episodes import CompiledEpisodes
from goalie.training.experience import Experience
from goalie.training.history import History
from goalie.training.learner import Learner
from goalie.training.prototypes import PrototypeLearner
from goalie.training.recipe import Recipe, Stage, Teaching
from goalie.training.stacked_tables import StackedTables
from goalie.training.teaching.copying import copy_teacher
from goalie.training.teaching.league import LEGACY, League


class EpisodeSource(Protocol):
    """Where a policy plays numbered episodes, to learn from them or be tested."""

    name: str
    round: int  # episodes to play against one frozen table
    test_episodes: int

    def play(self, stack: StackedTables, episodes: range, exploration: float) -> tuple[Experience, Ints]:
        """Also returns each look-up's row of the stack."""


@dataclass
class TrainingLoop:
    recipe: Recipe
    learner: Learner
    source: EpisodeSource
    history: History
    legacy: dict[str, Any]  # of the teacher to go on from, if any

    def on_line(self, workings: dict[str, Any]) -> Iterator[None]:
        """`workings` are a teacher's, which it takes up and keeps up to date."""
        if self.recipe.teacher and isinstance(self.source, CompiledEpisodes):
            return self._taught(self.recipe.teacher, self.source, workings)
        return self._in_stages()

    def _taught(self, teaching: Teaching, source: CompiledEpisodes, workings: dict[str, Any]) -> Iterator[None]:
        blank = self.learner.stack
        league = League(self.recipe, teaching, source, blank, self.history)
        if self.legacy:
            league.inherit(self.legacy)
        league.take_up(workings)
        workings |= league.workings()
        with threadpool_limits(1):  # the matrices are small, and we have threads of our own
            yield from league.rounds()
            tables = copy_teacher(league, self.recipe, teaching.examples, blank, source.seed, source.pool)
        for name in workings.keys() - set(LEGACY):
            del workings[name]
        self.learner.stack = StackedTables(source.simulator.playbook, tables)
        saves = self.play(min(source.round, teaching.examples), 0.0)[0].saves()
        self.history.note(teaching.examples, len(saves), int(saves.sum()))

    def _in_stages(self) -> Iterator[None]:
        """Stage by stage, from where the history stands: fix the codebooks, and learn while exploring."""
        history = self.history
        stage_end = 0
        for number, stage in enumerate(self.recipe.stages):
            if stage.states and number >= history.designed_stages:
                self.learner.design_codebooks(self._gather(stage), stage.states)
                history.designed_stages = number + 1
                yield
            stage_end += stage.episodes
            for part in chunks(range(history.learned, stage_end), self.source.round):
                experience, rows = self.play(len(part), stage.exploration)
                self.learner.learn(experience, rows)
                history.note(len(part), len(part), int(experience.saves().sum()))
                yield

    def off_line(self, experience: Experience) -> Iterator[None]:
        """Codebooks and values come from the same episodes. A few fresh ones after each sweep give the curve."""
        if not self.history.designed_stages:
            self.learner.design_codebooks(experience, max(stage.states for stage in self.recipe.stages))
        for _ in self.learner.sweeps(experience):
            saves = self.play(self.source.round // 2, 0.0)[0].saves()
            self.history.note(len(experience.outcomes), len(saves), int(saves.sum()))
            yield

    def with_prototypes(self, seed: int) -> Iterator[StackedTables]:
        """QLVQ, once either mode has settled the values. Gives the policy after each round."""
        if not (total := self.recipe.prototype_episodes):
            return
        prototypes = PrototypeLearner(self.recipe, self.learner, seed)
        stack = prototypes.stack()
        for part in chunks(range(total), self.source.round):
            experience = self.play(len(part), self.recipe.stages[-1].exploration, stack)[0]
            prototypes.follow(experience, part.start / total)
            self.history.note(len(part), len(part), int(experience.saves().sum()))
            yield (stack := prototypes.stack())

    def play(self, episodes: int, exploration: float, stack: StackedTables | None = None) -> tuple[Experience, Ints]:
        numbers = self.history.take_numbers(episodes)
        experience, rows = self.source.play(stack or self.learner.stack, numbers, exploration)
        self.history.cycles += int(experience.cycles.sum())
        return experience, rows

    def _gather(self, stage: Stage) -> Experience:
        """Play until the busiest table has been asked often enough, or is no longer asked."""
        parts = []
        counts = np.zeros(len(self.recipe.tables), np.int64)
        while (most := counts.max()) < stage.states:
            parts.append(self.play(self.source.round, stage.exploration)[0])
            counts += np.bincount(parts[-1].tables, minlength=len(counts))
            if counts.max() == most:
                break
        return Experience.joined(parts)
