"""One seed's worth of the VQQL paper's task: its experience, and quick ways to learn from that and to test."""

from dataclasses import replace

import numpy as np

from goalie.keeper.policies import open_policy
from goalie.policy.table import Floats, Policy, Table
from goalie.training.experience import Experience
from goalie.training.learner import Learner
from goalie.training.recipe import Recipe, open_recipe
from goalie.training.train import collect, evaluate

STATES = 94_852
TABLE = "intercept"


class PaperTask:
    """Off-line mode: every variant learns from the same shots, at which the goalie played at random."""

    def __init__(self, seed: int, episodes: int, tests: int) -> None:
        self.seed = seed
        self.tests = tests
        self.recipe = open_recipe("paper")
        self.experience = collect(self.recipe, episodes, seed)
        self.states: Floats = self.experience.features[:STATES]

    def varied(self, **changes: object) -> Recipe:
        """The paper's recipe, with these changes to its table."""
        return replace(self.recipe, tables={TABLE: replace(self.recipe.tables[TABLE], **changes)})  # type: ignore[arg-type]

    def blank(self, codebook: Floats) -> dict[str, Table]:
        """The paper's table on these vectors, with nothing learned."""
        table = self.recipe.tables[TABLE]
        q = np.zeros((len(codebook), len(table.actions)))
        weights = np.ones(len(table.features))
        return {TABLE: Table(tuple(table.features), table.actions, codebook, weights, q, q.astype(np.int64))}

    def learn(self, recipe: Recipe, codebook: Floats | None = None, experience: Experience | None = None) -> Policy:
        """Design a codebook unless one is given, and learn the values."""
        learner = Learner(recipe, None if codebook is None else self.blank(codebook))
        experience = experience or self.experience
        if codebook is None:
            learner.design_codebooks(experience, STATES)
        list(learner.sweeps(experience))
        return Policy(learner.stack.tables())

    def save_rate(self, policy: Policy | str) -> float:
        """In fresh shots, which are the same for every policy."""
        playing = open_policy(policy) if isinstance(policy, str) else policy
        return evaluate(playing, self.recipe.kinds(), self.tests, self.seed)
