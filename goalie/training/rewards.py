"""What each decision earns under a recipe."""

import math
from itertools import zip_longest

import numpy as np

from goalie.keeper.playbooks.own_code import call_own, own_reward
from goalie.keeper.playbooks.playbook import Playbook
from goalie.outcomes import OUTCOME_NAMES
from goalie.policy.table import Floats, Ints
from goalie.training.experience import GOES_ON
from goalie.training.recipe import Recipe


class RewardFunction:
    def __init__(self, recipe: Recipe, playbook: Playbook) -> None:
        self._playbook = playbook
        by_outcome = [recipe.rewards.get(outcome, 0.0) for outcome in OUTCOME_NAMES]
        self._by_ending = np.array([*by_outcome, 0.0])  # the last is for `GOES_ON`
        costs = (recipe.tables[table].costs for table in playbook.tables)
        self._costs = np.array([[each.get(action, 0.0) for action in playbook.actions] for each in costs])
        self._own = own_reward(recipe.own_reward, recipe.module) if recipe.own_reward else None

    def __call__(self, tables: Ints, features: Floats, actions: Ints, next_features: Floats, endings: Ints) -> Floats:
        rewards: Floats = self._by_ending[endings] - self._costs[tables, actions]
        if self._own:
            steps = zip_longest(features, actions, next_features, endings)
            for step, (state, action, after, ending) in enumerate(steps):
                next_state = self._named(after) if ending == GOES_ON else None
                outcome = None if ending == GOES_ON else OUTCOME_NAMES[ending]
                name = self._playbook.actions[action]
                rewards[step] += call_own(self._own, self._named(state), name, next_state, outcome)
        return rewards

    def _named(self, features: Floats) -> dict[str, float]:
        """Without those that stored experience lacks, so that a reward which reads one is an error."""
        pairs = zip(self._playbook.features, features.tolist(), strict=True)
        return {name: value for name, value in pairs if not math.isnan(value)}
