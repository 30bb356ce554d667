"""Episodes on a live server: trials, with a goalie that explores and reports its choices."""

import logging
import random
from dataclasses import replace

import numpy as np

from goalie.errors import GoalieError
from goalie.keeper.keeper import Choice
from goalie.outcomes import OUTCOME_NAMES
from goalie.policy.table import Ints, Policy
from goalie.records.results import Result
from goalie.training.experience import Experience, choices_kept
from goalie.training.recipe import Recipe
from goalie.training.stacked_tables import StackedTables
from goalie.trials.contestants import Contestant
from goalie.trials.parallel_jobs import play_batches
from goalie.trials.plan import Plan
from goalie.trials.scenario import Scenario

log = logging.getLogger(__name__)


class LiveEpisodes:
    """Each round is a run of its own for each scenario, so a server that is ours is started afresh."""

    round = 400
    test_episodes = 800

    def __init__(self, recipe: Recipe, server: str, seed: int, jobs: int = 1) -> None:
        self.name = server
        self._seed = seed
        self._jobs = jobs
        self._module = recipe.module
        self._playbook = recipe.playbook()
        self._scenarios = [kind for kind in recipe.kinds() if isinstance(kind, Scenario)]
        for scenario in self._scenarios:
            if scenario.kind.is_game:
                raise GoalieError(f"the scenario {scenario.name} is a whole game; learning needs shots or an attack")
        if recipe.attacks:
            log.warning("the recipe's attacks exist only in compiled episodes; this plays its scenarios alone")

    def play(self, stack: StackedTables, episodes: range, exploration: float) -> tuple[Experience, Ints]:
        goalie = Contestant("learner", Policy(stack.tables(), module=self._module), exploration=exploration)
        played: list[tuple[Result, int]] = []
        for turn, scenario in enumerate(self._scenarios):
            if numbers := episodes[turn :: len(self._scenarios)]:
                played += self._play_scenario(scenario, goalie, numbers)
        steps = [_choices_that_count(result, settle_cycles) for result, settle_cycles in played]
        choices = [choice for episode in steps for choice in episode]
        playbook = self._playbook
        experience = Experience(
            np.array([OUTCOME_NAMES.index(result.outcome) for result, _ in played], np.int64),
            np.array([result.cycles for result, _ in played], np.int64),
            np.array(list(map(len, steps)), np.int64),
            np.array([playbook.tables.index(choice.table) for choice in choices], np.int64),
            np.array([choice.features for choice in choices], float).reshape(-1, len(playbook.features)),
            np.array(playbook.action_numbers(choice.action for choice in choices), np.int64),
            np.array([choice.ruled_out for choice in choices], np.int64),
        )
        first_rows = np.array([index.first_row for index in stack.indexes])
        return experience, first_rows[experience.tables] + np.array([choice.cell for choice in choices], np.int64)

    def _play_scenario(self, scenario: Scenario, goalie: Contestant, numbers: range) -> list[tuple[Result, int]]:
        seed = random.Random(f"{self._seed} round {numbers.start}").getrandbits(62)
        plan = Plan(scenario, (goalie,), len(numbers), seed, self.name)
        results = dict[int, Result]()
        plan.check_sharing(self._jobs > 1)
        batches = (replace(batch, trace="choices") for batch in plan.batches((), self._jobs))
        play_batches(batches, lambda result: results.update({result.trial: result}), self._jobs, None)
        return [(results[trial], scenario.kind.settle_cycles) for trial in sorted(results)]


def _choices_that_count(result: Result, settle_cycles: int) -> list[Choice]:
    choices: list[Choice] = []
    for step in result.trace or []:
        choices[choices_kept(len(choices), step["cycle"], settle_cycles) :] = [step["choice"]]
    return choices
