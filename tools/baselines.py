"""Policies with the champion's features and actions, but none of its learning."""

import itertools
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from goalie.policy import Policy, Table

# A grid of cells has its borders halfway between these values, so it follows the rule below exactly.
GRID = {
    "catch_now": (0.8, 1.0),
    "tackle_now": tuple(np.arange(0.05, 1, 0.1)),
    "lunge_chance": tuple(np.arange(0.05, 1, 0.1)),
    "bearing": (90.0, 110.0),
    "lead": (-1.0, 0.0),
}


def play_the_ball(catch_now: float, tackle_now: float, lunge_chance: float, bearing: float, lead: float) -> str:
    if catch_now > 0.9:
        return "catch"
    if tackle_now > max(0.2, lunge_chance):
        return "tackle"
    return "lunge" if lunge_chance > 0.3 else "turn_to" if bearing > 100 else "steer"


def contest(**state: float) -> str:
    is_worth_it = state["lead"] >= 0 or max(state["tackle_now"], state["lunge_chance"]) > 0.5
    return play_the_ball(**state) if is_worth_it else "hold"


def guard(lead: float, **_: float) -> str:
    return "rush" if lead >= 0 else "out_3.5m"


def table_of_rule(rule: Callable[..., str], actions: tuple[str, ...]) -> Table:
    codebook = np.array(list(itertools.product(*GRID.values())))
    choices = [rule(**dict(zip(GRID, state, strict=True))) for state in codebook]
    q = np.array([[1.0 if action == choice else 0.5 * (action == "steer") for action in actions] for choice in choices])
    return Table(tuple(GRID), actions, codebook, np.ones(len(GRID)), q, q.astype(np.int64))


def hand_written(policy: Policy) -> Policy:
    rules = {"stop": play_the_ball, "contest": contest, "guard": guard}
    return Policy({name: table_of_rule(rules[name], table.actions) for name, table in policy.tables.items()})


def shuffled(policy: Policy) -> Policy:
    """Each cell gets another cell's values."""
    dice = np.random.default_rng(0)
    return Policy({name: replace(table, q=dice.permutation(table.q)) for name, table in policy.tables.items()})


def constant(policy: Policy, **actions: str) -> Policy:
    """The named tables always choose one action, or `steer` while that is impossible."""
    return Policy(policy.tables | {name: always(action) for name, action in actions.items()})


def always(action: str) -> Table:
    if action not in ("catch", "tackle", "lunge"):
        return Table.untrained((action,))
    return replace(Table.untrained((action, "steer")), q=np.array([[1.0, 0.0]]))


def best_constant(policy: Policy, score: Callable[[Policy], float]) -> dict[str, str]:
    """One action for each table, found one table at a time."""
    best = {"stop": "tackle", "contest": "hold", "guard": "out_3.5m"}
    for name, table in policy.tables.items():
        best[name] = max(table.actions, key=lambda action: score(constant(policy, **best | {name: action})))
    return best
