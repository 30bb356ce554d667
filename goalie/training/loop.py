"""VQQL's two modes. Each pauses wherever the tables and the history agree, so that they can be saved."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Protocol

import numpy as np

from goalie.learning.threads import chunks
from goalie.policy.table import Ints
from goalie.training.experience import Experience
from goalie.training.history import History
from goalie.training.learner import Learner
from goalie.training.prototypes import PrototypeLearner
from goalie.training.recipe import Recipe, Stage
from goalie.training.stacked_tables import StackedTables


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

    def on_line(self) -> Iterator[None]:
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
        history = self.history
        numbers = range(self.history.played, self.history.played + episodes)
        experience, rows = self.source.play(stack or self.learner.stack, numbers, exploration)
        history.played = numbers.stop
        history.cycles = history.cycles + int(experience.cycles.sum())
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
