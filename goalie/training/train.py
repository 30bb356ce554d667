"""VQQL's two phases, stage by stage: design the quantizer, then learn the Q function."""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from dataclasses import asdict, astuple
from typing import Any, NamedTuple

import numpy as np

from goalie.errors import GoalieError
from goalie.keeper.playbook import Playbook
from goalie.keeper.policies import playbook_for
from goalie.learning import END, Transitions, design_codebook, feature_weights, learn
from goalie.learning.threads import chunks, thread_pool
from goalie.mock.options import read_options
from goalie.policy.table import Floats, Policy, Table
from goalie.training.episodes import Experience, Gym, Lesson
from goalie.training.lookup import Lookup, stack, unstack
from goalie.training.recipe import Attack, Recipe, Stage, TableRecipe
from goalie.trials.scenario import Scenario, open_scenario
from goalie.world.shots import Outcome

ROUND = 4096  # episodes played against one frozen table
TEST_EPISODES = 20_000
_FIRST_TEST_EPISODE = 1 << 40  # far from any that training plays


class Training(NamedTuple):
    policy: Policy
    cycles: int
    seconds: float
    save_rate: float  # in `TEST_EPISODES` fresh episodes, without exploration


def train(
    recipe: Recipe, seed: int = 0, *, threads: int | None = None, on_progress: Callable[[int], None] = lambda _: None
) -> Training:
    """The same recipe and seed give the same policy. `on_progress` is told how many more episodes were learned."""
    start, scenarios = time.perf_counter(), [open_scenario(name) for name in recipe.scenarios]
    with thread_pool(threads) as pool:
        gym = _gym(playbook_for(recipe.tables), [*scenarios, *recipe.attacks], seed, pool)
        learner = _Learner(recipe, gym, threads)
        for stage in recipe.stages:
            if stage.states:
                learner.design_codebooks(stage)
            learner.learn_values(stage, on_progress)
        test = learner.play(stack(gym.playbook, learner.tables), TEST_EPISODES, 0.0)
    policy = Policy(learner.tables, asdict(recipe), seed)
    return Training(policy, learner.cycles, time.perf_counter() - start, save_rate(test))


def evaluate(policy: Policy, kinds: Sequence[Scenario | Attack], episodes: int, seed: int = 0) -> float:
    """The policy's save rate in compiled episodes of these kinds, taken in turn."""
    playbook = playbook_for(policy.tables)
    with thread_pool() as pool:
        gym = _gym(playbook, kinds, seed, pool)
        lookup, numbers = (stack(playbook, policy.tables), range(_FIRST_TEST_EPISODE, _FIRST_TEST_EPISODE + episodes))
        return sum(save_rate(gym.play(lookup, part, 0.0)) * len(part) for part in chunks(numbers, ROUND)) / episodes


def _gym(playbook: Playbook[Any], kinds: Sequence[Scenario | Attack], seed: int, pool: Executor) -> Gym:
    options = {kind.server_options for kind in kinds if isinstance(kind, Scenario)}
    if len(options) > 1:
        raise GoalieError("a recipe's scenarios must all have the same server_options")
    return Gym(playbook, list(map(_lesson, kinds)), read_options(min(options, default=())).physics, seed, pool)


def _lesson(kind: Scenario | Attack) -> Lesson:
    if isinstance(kind, Attack):
        return Lesson(True, attack=kind)
    if kind.shots is None or kind.logged_shots:
        raise GoalieError(f"compiled episodes need a scenario with a [shots] section, which {kind.name} is not")
    return Lesson(False, kind.shots)


def save_rate(experience: Experience) -> float:
    return float(np.mean(experience.outcomes <= Outcome.OUT))


class _Learner:
    def __init__(self, recipe: Recipe, gym: Gym, threads: int | None) -> None:
        self._recipe, self._gym, self._threads = recipe, gym, threads
        self.tables = {name: Table.untrained(table.actions) for name, table in recipe.tables.items()}
        self.cycles = self._episodes = 0

    def play(self, lookup: Lookup, episodes: int, exploration: float) -> Experience:
        experience = self._gym.play(lookup, range(self._episodes, self._episodes + episodes), exploration)
        self._episodes += episodes
        self.cycles += int(experience.cycles.sum())
        return experience

    def design_codebooks(self, stage: Stage) -> None:
        playbook = self._gym.playbook
        lookup = stack(playbook, self.tables)
        found: list[list[Floats]] = [[] for _ in playbook.tables]
        while (most := max(sum(map(len, parts)) for parts in found)) < stage.states:
            experience = self.play(lookup, ROUND, stage.exploration)
            for number, parts in enumerate(found):
                parts.append(experience.features[experience.tables == number])
            if max(sum(map(len, parts)) for parts in found) == most:
                break
        for name, parts in zip(playbook.tables, found, strict=True):
            if not len(states := np.concatenate(parts)[: stage.states]):
                raise GoalieError(f"the table {name} was never consulted; check the recipe's scenarios and attacks")
            self.tables[name] = self._quantize(self._recipe.tables[name], states, self.tables[name])

    def learn_values(self, stage: Stage, on_progress: Callable[[int], None]) -> None:
        recipe, playbook = self._recipe, self._gym.playbook
        lookup, rewards = stack(playbook, self.tables), np.array(astuple(recipe.rewards))
        costs = np.zeros((len(playbook.tables), lookup.q.shape[1]))
        for row, table in zip(costs, (recipe.tables[name] for name in playbook.tables), strict=True):
            row[: len(table.actions)] = [table.costs.get(action, 0.0) for action in table.actions]
        for part in chunks(range(stage.episodes), ROUND):
            transitions = _transitions(self.play(lookup, len(part), stage.exploration), rewards, costs)
            learn(
                lookup.q,
                lookup.visits,
                transitions,
                discount=recipe.discount,
                rate_power=recipe.rate_power,
                trace=recipe.trace,
            )
            on_progress(len(part))
        self.tables = unstack(playbook, self.tables, lookup)

    def _quantize(self, recipe: TableRecipe, features: Floats, earlier: Table) -> Table:
        """A new table for these states. Each cell starts with the values that the earlier table gave its centre."""
        names = tuple(recipe.features)
        states = features[:, self._gym.playbook.feature_numbers(names)]
        weights = feature_weights(states, recipe.scaling) * np.array(list(recipe.features.values()))
        vectors, weights, _ = design_codebook(states, recipe.cells, weights=weights, threads=self._threads)
        q = earlier.q[[earlier.nearest_cell(vector) if earlier.features else 0 for vector in vectors]]
        return Table(names, recipe.actions, vectors, weights, q, np.zeros(q.shape, np.int64))


def _transitions(experience: Experience, rewards: Floats, costs: Floats) -> Transitions:
    """Latest first, so that an episode's reward reaches its first decision in one pass."""
    decided = experience.lengths > 0
    lasts = np.cumsum(experience.lengths)[decided] - 1
    earned, next_rows = -costs[experience.tables, experience.columns], np.roll(experience.rows, -1)
    earned[lasts] += rewards[experience.outcomes[decided]]
    next_rows[lasts] = END
    return Transitions._make(part[::-1].copy() for part in (experience.rows, experience.columns, earned, next_rows))
