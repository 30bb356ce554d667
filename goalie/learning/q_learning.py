"""Q-learning (Fernández and Borrajo, table 1)."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from goalie.learning.kernels import kernel
from goalie.policy.table import Floats, Ints

END = -1  # the next cell of an episode's last transition


class Transitions(NamedTuple):
    cells: ArrayLike
    actions: ArrayLike
    rewards: ArrayLike
    next_cells: ArrayLike
    next_ruled_out: ArrayLike = 0  # the actions that are impossible there, with a bit for each of the first 63

    @classmethod
    def of_episodes(
        cls, cells: ArrayLike, actions: ArrayLike, rewards: ArrayLike, ends: ArrayLike, *, ruled_out: ArrayLike = 0
    ) -> "Transitions":
        """From whole episodes, one after another; `ends` is true at each one's last step.

        They come out latest first, so that an episode's last reward reaches its first step in one pass.
        """
        if not np.all(np.asarray(ends)[-1:]):
            raise ValueError("the last episode has no end; leave it out, or give `Transitions` its next cells")
        following = np.roll(np.asarray(cells).astype(np.int64, casting="same_kind"), -1)
        parts = cells, actions, rewards, np.where(ends, END, following), np.roll(ruled_out, -1)
        return cls._make(np.flip(part).copy() for part in parts)


def learn(
    q: Floats, visits: Ints, transitions: Transitions, *, discount: float, rate_power: float = 1.0, trace: float = 0.0
) -> None:
    """Update `q` and `visits`, both (cells, actions), with each transition in turn.

    The learning rate is 1 / (1 + visits) ** rate_power. The paper's power is 1; a lower one forgets early
    estimates sooner. A `trace` above 0 is Peng's Q(λ), and needs each episode's transitions latest first: that
    share of the future's value is then taken from what really followed, instead of from the next cell.
    """
    cells, actions, rewards, next_cells = map(np.asarray, transitions[:4])
    if q.shape != visits.shape or not len(cells) == len(actions) == len(rewards) == len(next_cells):
        raise ValueError("q and visits must have one shape, and the parts of the transitions one length")
    if q.dtype.kind != "f":
        raise ValueError(f"q must hold floats, not {q.dtype}")
    for name, values, low, high in (
        ("cell", cells, 0, len(q)),
        ("action", actions, 0, q.shape[1]),
        ("next cell", next_cells, END, len(q)),
    ):
        if len(values) and values.dtype.kind not in "iu":
            raise ValueError(f"each {name} must be a whole number, not a {values.dtype}")
        if len(values) and not low <= values.min() <= values.max() < high:
            raise ValueError(f"each {name} must be from {low} to {high - 1}, not {values.min()} to {values.max()}")
    ruled_out = np.asarray(transitions.next_ruled_out)
    if ruled_out.ndim > 1 or (ruled_out.size and ruled_out.dtype.kind not in "iu"):
        raise ValueError("next_ruled_out must hold one whole number for each transition, with a bit for each action")
    if ruled_out.size and not 0 <= ruled_out.min() <= ruled_out.max() < (1 << min(q.shape[1], 63)) - 1:
        raise ValueError("next_ruled_out must leave an action possible, and name only actions that q has")
    if not np.isfinite(rewards := rewards.astype(np.float64, copy=False)).all():
        raise ValueError(f"each reward must be finite, not {rewards[~np.isfinite(rewards)][0]}")
    if len(cells):
        ruled_out = np.broadcast_to(ruled_out.astype(np.int64, copy=False), len(cells))
        steps = cells, actions, rewards, next_cells, ruled_out
        _learn(q, visits, *steps, float(discount), float(rate_power), float(trace))


@kernel(_nrt=False)
def _learn(
    q: Floats,
    visits: Ints,
    cells: Ints,
    actions: Ints,
    rewards: Floats,
    next_cells: Ints,
    next_ruled_out: Ints,
    discount: float,
    rate_power: float,
    trace: float,
) -> None:
    target = 0.0
    for step in range(len(cells)):
        cell = cells[step]
        action = actions[step]
        next_cell = next_cells[step]
        visits[cell, action] += 1
        alpha = 1.0 / (1.0 + visits[cell, action]) ** rate_power  # equation 2
        best = -np.inf
        ruled_out = next_ruled_out[step]
        for other in range(q.shape[1]):  # numba's own `max` of an array is several times as slow
            if not ruled_out & 1:
                best = max(best, q[next_cell, other])
            ruled_out >>= 1
        future = 0.0 if next_cell == END else (1.0 - trace) * best + trace * target
        target = rewards[step] + discount * future
        q[cell, action] += alpha * (target - q[cell, action])  # equation 1
