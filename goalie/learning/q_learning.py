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

    @classmethod
    def of_episodes(cls, cells: ArrayLike, actions: ArrayLike, rewards: ArrayLike, ends: ArrayLike) -> "Transitions":
        """From whole episodes, one after another; `ends` is true at each one's last step.

        They come out latest first, so that an episode's last reward reaches its first step in one pass.
        """
        if not np.all(np.asarray(ends)[-1:]):
            raise ValueError("the last episode has no end; leave it out, or give `Transitions` its next cells")
        following = np.roll(np.asarray(cells).astype(np.int64, casting="same_kind"), -1)
        parts = cells, actions, rewards, np.where(ends, END, following)
        return cls._make(np.flip(part).copy() for part in parts)


def learn(
    q: Floats, visits: Ints, transitions: Transitions, *, discount: float, rate_power: float = 1.0, trace: float = 0.0
) -> None:
    """Update `q` and `visits`, both (cells, actions), with each transition in turn.

    The learning rate is 1 / (1 + visits) ** rate_power. The paper's power is 1; a lower one forgets early
    estimates sooner. A `trace` above 0 is Peng's Q(λ), and needs each episode's transitions latest first: that
    share of the future's value is then taken from what really followed, instead of from the next cell.
    """
    cells, actions, rewards, next_cells = map(np.asarray, transitions)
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
    if not np.isfinite(rewards := rewards.astype(np.float64, copy=False)).all():
        raise ValueError(f"each reward must be finite, not {rewards[~np.isfinite(rewards)][0]}")
    if len(cells):
        _learn(q, visits, cells, actions, rewards, next_cells, float(discount), float(rate_power), float(trace))


@kernel(_nrt=False)
def _learn(
    q: Floats,
    visits: Ints,
    cells: Ints,
    actions: Ints,
    rewards: Floats,
    next_cells: Ints,
    discount: float,
    rate_power: float,
    trace: float,
) -> None:
    target = 0.0
    for cell, action, reward, next_cell in zip(cells, actions, rewards, next_cells):  # noqa: B905 (not in numba)
        visits[cell, action] += 1
        alpha = 1.0 / (1.0 + visits[cell, action]) ** rate_power  # equation 2
        best = q[next_cell, 0]
        for other in range(1, q.shape[1]):  # numba's own `max` of an array is several times as slow
            best = max(best, q[next_cell, other])
        future = 0.0 if next_cell == END else (1.0 - trace) * best + trace * target
        target = reward + discount * future
        q[cell, action] += alpha * (target - q[cell, action])  # equation 1
