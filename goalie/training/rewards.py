"""What each decision earns under a recipe."""

from itertools import zip_longest
from typing import Any

import numpy as np

from goalie.keeper.playbooks.own_code import call_own, own_reward
from goalie.keeper.playbooks.playbook import Playbook
from goalie.learning import Transitions
from goalie.outcomes import OUTCOME_NAMES
from goalie.policy.table import Floats, Ints
from goalie.training.experience import GOES_ON, Experience
from goalie.training.recipe import Recipe

_OUTCOME_NAMES = dict(enumerate(OUTCOME_NAMES))


class RewardFunction:
    def __init__(self, recipe: Recipe, playbook: Playbook[Any]) -> None:
        self._playbook = playbook
        by_outcome = [recipe.rewards.get(outcome, 0.0) for outcome in OUTCOME_NAMES]
        self._by_ending = np.array([*by_outcome, 0.0])  # the last is for `GOES_ON`
        self._costs = np.array(
            [[recipe.tables[t].costs.get(a, 0.0) for a in playbook.actions] for t in playbook.tables]
        )
        self._own = own_reward(recipe.own_reward, recipe.module) if recipe.own_reward else None

    def rewards(self, tables: Ints, features: Floats, actions: Ints, next_features: Floats, endings: Ints) -> Floats:
        rewards: Floats = self._by_ending[endings] - self._costs[tables, actions]
        if self._own:
            names = self._playbook.features
            for step, (state, action, after, ending) in enumerate(
                zip_longest(features, actions, next_features, endings)
            ):
                next_state = dict(zip(names, after.tolist(), strict=True)) if ending == GOES_ON else None
                arguments = dict(zip(names, state.tolist(), strict=True)), self._playbook.actions[action], next_state
                rewards[step] += call_own(self._own, *arguments, _OUTCOME_NAMES.get(ending))
        return rewards

    def transitions(self, experience: Experience, rows: Ints, columns: Ints) -> Transitions:
        """`rows` and `columns` are each look-up's place in the Q matrix."""
        _, _, _, tables, features, actions = experience
        endings = experience.endings()
        rewards = self.rewards(tables, features, actions, features[1:], endings)
        return Transitions.of_episodes(rows, columns, rewards, endings != GOES_ON)
