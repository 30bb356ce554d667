"""What the champion's learning is worth, and each of its ideas. Needs $HELIOS_BASE, and 12 minutes on two cores.

python -m tools.loopback python -m tools.ablations
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from unittest import mock

from goalie.keeper.belief import Belief
from goalie.keeper.policies import open_policy
from goalie.policy import Policy
from goalie.training.recipe import Recipe, open_recipe
from goalie.training.train import evaluate, train
from goalie.trials.contestants import Contestant
from goalie.trials.plan import Plan
from goalie.trials.run import run_trials
from goalie.trials.scenario import open_scenario
from goalie.trials.servers.launching import RCSSSERVER
from tools.baselines import best_constant, constant, hand_written, shuffled
from tools.loopback import isolate

SEED = 5002
SHOTS = {"corners": 1000, "close": 1000}
WITH_ATTACKS = SHOTS | {"attack": 400}
SHORTER = 4  # a recipe with an idea taken out trains this many times less, as does the one it is compared with
RECIPE = open_recipe("champion")


def in_training(policy: Policy, episodes: int = 90_000) -> float:
    return evaluate(policy, [*map(open_scenario, RECIPE.scenarios), *RECIPE.attacks], episodes, SEED)


def report(name: str, policy: Policy, sizes: dict[str, int] = SHOTS, *, jobs: int = 2, version: int = 19) -> None:
    rates = dict.fromkeys(WITH_ATTACKS, "")
    for scenario, trials in sizes.items():
        plan = Plan(open_scenario(scenario), (Contestant(name, policy),), trials, SEED, RCSSSERVER, version=version)
        rates[scenario] = f"{run_trials(plan, jobs=jobs)['save_rate']:.1%}"
    print(
        "|", " | ".join([name, *rates.values(), f"{in_training(policy):.1%}" if version == 19 else ""]), "|", flush=True
    )


def trained_without(*names: str) -> Policy:
    """Without these features and actions."""
    tables = {
        name: replace(
            table,
            features={feature: weight for feature, weight in table.features.items() if feature not in names},
            actions=tuple(action for action in table.actions if action not in names),
        )
        for name, table in RECIPE.tables.items()
    }
    return trained(replace(RECIPE, tables=tables))


def trained(recipe: Recipe) -> Policy:
    stages = tuple(replace(stage, episodes=stage.episodes // SHORTER) for stage in recipe.stages)
    return train(replace(recipe, stages=stages), SEED).policy


@contextmanager
def on_an_older_server() -> Iterator[None]:
    """The goalie is made to believe so, in this process."""
    belief = partial(Belief, has_two_legs=False)
    with (
        mock.patch("goalie.training.compiled.state.Belief", belief),
        mock.patch("goalie.keeper.belief.from_messages.Belief", belief),
    ):
        yield


def main() -> None:
    isolate()
    champion = open_policy("champion")
    actions = best_constant(champion, partial(in_training, episodes=18_000))
    report("champion", champion, WITH_ATTACKS)
    report("shuffled", shuffled(champion), WITH_ATTACKS)
    report(f"constant: {', '.join(actions.values())}", constant(champion, **actions), WITH_ATTACKS)
    report("hand-written", hand_written(champion), WITH_ATTACKS)
    report("no stand table", constant(champion, stand="ready"))
    report("no contest table", constant(champion, contest="hold"))
    report("no guess table", constant(champion, guess="hold"), WITH_ATTACKS)
    report("no focus point", champion, version=17)
    report("shorter training", trained(RECIPE))
    report("no tackle", trained_without("tackle", "tackle_now"))
    report("no lunge", trained_without("lunge", "lunge_chance"))
    with on_an_older_server():
        report("no two-leg dash or focus point", trained(RECIPE), jobs=1)


if __name__ == "__main__":
    main()
