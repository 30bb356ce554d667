"""A network that learns the tables' choices by proximal policy optimization (Schulman and others, 2017)."""

from concurrent.futures import Executor
from functools import partial
from typing import NamedTuple

import numpy as np

from goalie.learning.network import Adam, Network, Singles
from goalie.learning.returns import lambda_returns
from goalie.learning.threads import spans
from goalie.policy.table import Ints
from goalie.training.compiled.network_choice import Chooser
from goalie.training.experience import GOES_ON, Experience
from goalie.training.recipe import Recipe, Teaching
from goalie.training.rewards import RewardFunction

BATCH_PARTS = 2  # fixed, so that the number of threads changes nothing
PART = 2048  # look-ups
PASSES = 2
TRUSTED_RATIO = 1.25  # by which one round may make a choice more or less likely
NEVER = np.float32(-50.0)  # added to the preference for an impossible action
LEAST_SPREAD = 0.3
# The last output is the value, in these units. The others are the preferences for the playbook's actions.
MIDDLE_VALUE = np.float32(0.6)
VALUE_UNIT = np.float32(0.3)


class Opinions(NamedTuple):
    levels: list[Singles]
    chances: Singles
    log_chances: Singles
    values: Singles


class _Lesson(NamedTuple):
    inputs: Singles
    bars: Singles
    actions: Ints
    old_chances: Singles
    advantages: Singles
    returns: Singles


class Teacher:
    def __init__(self, recipe: Recipe, teaching: Teaching, dice: np.random.Generator, pool: Executor) -> None:
        playbook = recipe.playbook()
        tables = [recipe.tables[name] for name in playbook.tables]
        self._recipe = recipe
        self._teaching = teaching
        self._pool = pool
        self._rewards = RewardFunction(recipe, playbook)
        self._has_feature = np.array([np.isin(playbook.features, list(table.features)) for table in tables])
        sets = np.arange(1 << len(playbook.conditions))
        is_ruled_out = sets[:, None] >> np.arange(len(playbook.actions)) & 1 == 1
        self._bars = NEVER * np.array([is_ruled_out | ~np.isin(playbook.actions, table.actions) for table in tables])
        sizes = len(playbook.features) + len(tables), *teaching.hidden, len(playbook.actions) + 1
        self.network = Network.untrained(sizes, dice)
        self.optimizer = Adam(self.network.parameters)
        self.centres, self.scales = self.standards = np.zeros((2, *self._has_feature.shape), np.float32)

    def chooser(self, parameters: Singles | None = None) -> Chooser:
        """As it is now, or with an earlier self's parameters."""
        parameters = self.network.parameters if parameters is None else parameters
        return Chooser(np.array(self.network.sizes), parameters, self.centres, self.scales)

    def standardize(self, experience: Experience) -> None:
        """Before it learns anything."""
        for table, has_feature in enumerate(self._has_feature):
            if len(states := experience.features[experience.tables == table]):
                self.centres[table] = states.mean(axis=0)
                self.scales[table] = has_feature / np.maximum(states.std(axis=0), LEAST_SPREAD)

    def opinions(self, experience: Experience, lookups: Ints | slice) -> Opinions:
        return self._opinions(*self._inputs(experience, lookups))

    def learn(self, experience: Experience, vigour: float, dice: np.random.Generator) -> None:
        """From episodes that it has just played. `vigour` falls from 1 to 0 as the training goes on."""
        if not len(experience.actions):
            return
        lesson = self._lesson(experience)
        slope = partial(self._slope, lesson, np.float32(self._teaching.curiosity * vigour))
        for _ in range(PASSES):
            order = dice.permutation(len(lesson.actions))
            for batch in np.array_split(order, max(1, len(order) // (BATCH_PARTS * PART))):
                parts = self._pool.map(slope, np.array_split(batch, BATCH_PARTS))
                self.optimizer.descend(np.sum(list(parts), axis=0) / len(batch), self._teaching.rate * vigour)

    def _inputs(self, experience: Experience, lookups: Ints | slice) -> tuple[Singles, Singles]:
        tables = experience.tables[lookups]
        features = (experience.features[lookups].astype(np.float32) - self.centres[tables]) * self.scales[tables]
        asked = np.eye(len(self.centres), dtype=np.float32)[tables]
        return np.hstack([features, asked]), self._bars[tables, experience.ruled_out[lookups]]

    def _opinions(self, inputs: Singles, bars: Singles) -> Opinions:
        levels = self.network.activations(inputs)
        preferences = levels[-1][:, :-1] + bars
        preferences -= preferences.max(axis=1, keepdims=True)
        chances = np.exp(preferences)
        totals = np.einsum("la->l", chances)[:, None]
        chances /= totals
        preferences -= np.log(totals)
        return Opinions(levels, chances, preferences, MIDDLE_VALUE + VALUE_UNIT * levels[-1][:, -1])

    def _lesson(self, experience: Experience) -> _Lesson:
        def recall(span: slice) -> tuple[Singles, ...]:
            inputs, bars = self._inputs(experience, span)
            opinions = self._opinions(inputs, bars)
            return inputs, bars, opinions.chances[np.arange(len(inputs)), actions[span]], opinions.values

        actions = experience.actions
        parts = self._pool.map(recall, spans(len(actions), PART))
        inputs, bars, chances, values = map(np.concatenate, zip(*parts, strict=True))
        endings = experience.endings()
        features = experience.features
        rewards = self._rewards(experience.tables, features, actions, features[1:], endings)
        discounts = self._recipe.discount * (endings == GOES_ON)
        returns = lambda_returns(rewards, discounts, values.astype(float), self._recipe.trace).astype(np.float32)
        return _Lesson(inputs, bars, actions, chances, returns - values, returns)

    def _slope(self, lesson: _Lesson, curiosity: np.float32, lookups: Ints) -> Singles:
        """Of the clipped objective, less the reward for an open mind, plus the value's squared error."""
        part = _Lesson._make(array[lookups] for array in lesson)
        levels, chances, log_chances, values = self._opinions(part.inputs, part.bars)
        taken = np.arange(len(lookups)), part.actions
        ratios = chances[taken] / (part.old_chances + np.float32(1e-9))
        is_trusted = np.where(part.advantages > 0.0, ratios < TRUSTED_RATIO, ratios > 1.0 / TRUSTED_RATIO)
        pushes = ratios * part.advantages * is_trusted
        entropies = -np.einsum("la,la->l", chances, log_chances)
        slopes = np.empty_like(levels[-1])
        slopes[:, :-1] = chances * (curiosity * log_chances + (curiosity * entropies + pushes)[:, None])
        slopes[taken] -= pushes
        slopes[:, -1] = values - part.returns
        return self.network.gradient(levels, slopes)
