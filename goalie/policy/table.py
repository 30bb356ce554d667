"""From a state to its cell, and from a cell to its best action."""

import hashlib
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]

LARGEST = np.float64(1e100)  # so that a weighted square cannot overflow


def choose_action(
    values: Sequence[float] | Floats, exploration: float, draw: float, ruled_out: int = 0, temperature: float = 0.0
) -> int:
    """Any action with the chance `exploration`, and otherwise one of the best. `draw` is random, from [0, 1).

    An action whose bit is set in `ruled_out` is never chosen. A `temperature` mixes in those that are nearly the best.
    """
    is_exploring = draw < exploration
    share = draw / exploration if is_exploring else (draw - exploration) / (1.0 - exploration)
    if temperature > 0.0 and not is_exploring:
        return mix_actions(values, temperature, share, ruled_out)
    best = -math.inf
    candidates = 0
    for action in range(len(values)):
        if not is_in(ruled_out, action):
            if values[action] > best and not is_exploring:
                best = values[action]
                candidates = 0
            candidates += int(values[action] >= best)
    skip = min(int(share * candidates), candidates - 1)
    for action in range(len(values)):
        skip -= int(values[action] >= best and not is_in(ruled_out, action))
        if skip < 0:
            break
    return action


def mix_actions(values: Sequence[float] | NDArray[np.floating], temperature: float, draw: float, ruled_out: int) -> int:
    """Boltzmann's choice: an action that is worth `temperature` less than another is taken 1/e as often."""
    best = -math.inf
    for action in range(len(values)):
        if not is_in(ruled_out, action):
            best = max(best, values[action])
    total = 0.0
    for action in range(len(values)):
        if not is_in(ruled_out, action):
            total += math.exp((values[action] - best) / temperature)
    left = draw * total
    chosen = 0
    for action in range(len(values)):
        if left >= 0.0 and not is_in(ruled_out, action):
            chosen = action
            left -= math.exp((values[action] - best) / temperature)
    return chosen


def is_in(actions: int, action: int) -> bool:
    """For a set that has a bit for each of the first 63 actions."""
    return action < 63 and actions >> action & 1 == 1


@dataclass(frozen=True, eq=False)
class Table:
    """A vector-quantized Q-table. Raises ValueError if its parts do not fit together."""

    features: tuple[str, ...]
    actions: tuple[str, ...]
    codebook: Floats  # (cells, features), in the features' own units
    weights: Floats  # (features,), of each squared difference in the distortion
    q: Floats  # (cells, actions)
    visits: Ints  # (cells, actions)
    temperature: float = 0.0  # of a mixed table, as in `mix_actions`

    ARRAYS = ("codebook", "weights", "q", "visits")

    def __post_init__(self) -> None:
        cells = len(self.q) if self.q.ndim else 0
        features = len(self.features)
        actions = len(self.actions)
        if not cells or not actions:
            raise ValueError("a table needs at least one cell and one action")
        shapes = (cells, features), (features,), (cells, actions), (cells, actions)
        for name, shape in zip(self.ARRAYS, shapes, strict=True):
            array = getattr(self, name)
            if array.shape != shape:
                raise ValueError(f"{name} has shape {array.shape}, not {shape}")
            if array.dtype.kind not in "fiu" or not (np.abs(array) < LARGEST).all():
                raise ValueError(f"{name} holds something other than finite numbers below {LARGEST:g}")
        if (self.weights < 0).any() or (self.visits < 0).any():
            raise ValueError("a weight or a count of visits is negative")
        if not 0.0 <= self.temperature < LARGEST:
            raise ValueError(f"the temperature must be a number from 0, not {self.temperature}")

    @classmethod
    def untrained(cls, actions: tuple[str, ...], features: tuple[str, ...] = ()) -> "Table":
        """One cell in which all actions are worth the same, so that they are chosen at random."""
        shape = 1, len(actions)
        centre = np.zeros((1, len(features)))
        weights = np.ones(len(features))
        return cls(features, actions, centre, weights, np.zeros(shape), np.zeros(shape, np.int64))

    @cached_property
    def _scoring(self) -> tuple[Floats, Floats, Floats]:
        # Σ w(x − c)² = Σ wx² − 2 Σ wxc + Σ wc², and the first term is the same for every cell. Measuring from the
        # codebook's middle keeps a feature's large offset from swamping the differences.
        middle = self.codebook.mean(axis=0)
        weighted = (self.codebook - middle) * self.weights
        return middle, np.ascontiguousarray(2 * weighted.T), (weighted * (self.codebook - middle)).sum(axis=1)

    def nearest_cell(self, state: Sequence[float]) -> int:
        middle, slopes, offsets = self._scoring
        return int((offsets - np.dot(state - middle, slopes)).argmin())


@dataclass(frozen=True, eq=False)
class Policy:
    """Named tables, and how they were made."""

    tables: dict[str, Table]
    recipe: dict[str, Any] = field(default_factory=dict)
    seed: int | None = None
    history: dict[str, Any] = field(default_factory=dict)  # of its training
    module: Path | None = None  # the user's, which defines its other features; never read from a policy file
    workings: dict[str, Any] = field(default_factory=dict)  # further arrays, from which an unfinished teaching resumes

    def fingerprint(self) -> str:
        """A hash of everything that decides how the policy plays."""
        digest = hashlib.sha256()
        for name, table in self.tables.items():
            digest.update(repr((name, table.features, table.actions)).encode())
            for array in (table.codebook, table.weights, table.q):
                digest.update(array.astype("<f8").tobytes())
            if table.temperature:
                digest.update(repr(table.temperature).encode())
        if self.module:
            digest.update(self.module.read_bytes())
        return digest.hexdigest()
