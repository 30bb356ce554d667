"""What the champion's learning is worth, and each of its ideas. Needs $HELIOS_BASE, and 30 minutes on two cores.

python -m tools.loopback python -m tools.ablations ['RIVAL {host} {port} {team}']
"""

import sys
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from goalie.keeper.policies import open_policy
from goalie.policy import Policy
from goalie.training.recipe import open_recipe
from goalie.training.train import evaluate
from goalie.trials.contestants import Contestant
from goalie.trials.plan import Plan
from goalie.trials.rivals import with_rival
from goalie.trials.run import run_trials
from goalie.trials.scenario import open_scenario
from goalie.trials.servers.launching import RCSSSERVER
from tools.baselines import best_constant, constant, hand_written, shuffled
from tools.loopback import isolate

SEED = 5002
ATTACKS = 500
RECIPE = open_recipe("champion")
ABOUT_OTHERS = "near_cover", "far_cover", "near_pass", "far_pass"


def in_training(policy: Policy, episodes: int = 34_000) -> float:
    return evaluate(policy, RECIPE.kinds(), episodes, SEED)


def with_guard(policy: Policy, **changes: object) -> Policy:
    return Policy(policy.tables | {"guard": replace(policy.tables["guard"], **changes)})


def without_actions(policy: Policy, is_dropped: Callable[[str], bool]) -> Policy:
    """`guard` takes its next best action instead."""
    guard = policy.tables["guard"]
    kept = [at for at, action in enumerate(guard.actions) if not is_dropped(action)]
    actions = tuple(guard.actions[at] for at in kept)
    return with_guard(policy, actions=actions, q=guard.q[:, kept], visits=guard.visits[:, kept])


def variants(champion: Policy) -> Iterator[tuple[str, Policy]]:
    guard = champion.tables["guard"]
    yield "champion", champion
    yield "one post", constant(champion, guard="out_3.5m")
    yield "no posts beside the bisector", without_actions(champion, lambda name: "_near" in name or "_far" in name)
    yield "no closing down or sweeping", without_actions(champion, lambda name: name.startswith(("gap_", "sweep")))
    yield "no turning round", without_actions(champion, lambda name: name == "turn_round")
    yield (
        "blind to cover and passes",
        with_guard(champion, weights=guard.weights * ~np.isin(guard.features, ABOUT_OTHERS)),
    )
    yield "not mixed", with_guard(champion, temperature=0.0)
    yield "shuffled", shuffled(champion)
    actions = best_constant(champion, lambda policy: in_training(policy, 6800))
    yield f"constant: {', '.join(actions.values())}", constant(champion, **actions)
    yield "hand-written", hand_written(champion)


def main(rival: str | None = None) -> None:
    isolate()
    attacks = with_rival(open_scenario("attack"), rival)
    for name, policy in variants(open_policy("champion")):
        rate = run_trials(Plan(attacks, (Contestant(name, policy),), ATTACKS, SEED, RCSSSERVER), jobs=2)["save_rate"]
        print(f"| {name} | {rate:.1%} | {in_training(policy):.1%} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
