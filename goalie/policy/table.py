"""From a state to its cell, and from a cell to its best action."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


def best_action(values: Sequence[float] | Floats, tie_breaker: float) -> int:
    """The action with the highest value. `tie_breaker`, from [0, 1), chooses among equals."""
    best, ties = values[0], 0
    for value in values:
        if value > best:
            best, ties = value, 0
        ties += int(value == best)
    skip = int(tie_breaker * ties)
    for action in range(len(values)):
        skip -= int(values[action] == best)
        if skip < 0:
            break
    return action


@dataclass(frozen=True, eq=False)
class Table:
    """A vector-quantized Q-table. Raises ValueError if its parts do not fit together."""

    features: tuple[str, ...]
    actions: tuple[str, ...]
    codebook: Floats  # (cells, features), in the features' own units
    weights: Floats  # (features,), of each squared difference in the distortion
    q: Floats  # (cells, actions)
    visits: Ints  # (cells, actions)

    ARRAYS = ("codebook", "weights", "q", "visits")

    def __post_init__(self) -> None:
        cells, features, actions = len(self.q) if self.q.ndim else 0, len(self.features), len(self.actions)
        if not cells or not actions:
            raise ValueError("a table needs at least one cell and one action")
        shapes = (cells, features), (features,), (cells, actions), (cells, actions)
        for name, shape in zip(self.ARRAYS, shapes, strict=True):
            array = getattr(self, name)
            if array.shape != shape:
                raise ValueError(f"{name} has shape {array.shape}, not {shape}")
            if array.dtype.kind not in "fiu" or not np.isfinite(array).all():
                raise ValueError(f"{name} holds something other than finite numbers")
        if (self.weights < 0).any():
            raise ValueError("a weight is negative")

    @classmethod
    def untrained(cls, actions: tuple[str, ...]) -> "Table":
        """One cell in which all actions are worth the same, so that they are chosen at random."""
        shape = 1, len(actions)
        return cls((), actions, np.zeros((1, 0)), np.zeros(0), np.zeros(shape), np.zeros(shape, np.int64))

    @cached_property
    def _scoring(self) -> tuple[Floats, Floats]:
        # Σ w(x − c)² = Σ wx² − 2 Σ wxc + Σ wc², and the first term is the same for every cell.
        weighted = self.codebook * self.weights
        return np.ascontiguousarray(2 * weighted.T), (weighted * self.codebook).sum(axis=1)

    def nearest_cell(self, state: Sequence[float]) -> int:
        slopes, offsets = self._scoring
        return int((offsets - np.dot(state, slopes)).argmin())


@dataclass(frozen=True, eq=False)
class Policy:
    """Named tables, and how they were made."""

    tables: dict[str, Table]
    recipe: dict[str, Any] = field(default_factory=dict)
    seed: int | None = None

    def fingerprint(self) -> str:
        """A hash of everything that decides how the policy plays."""
        digest = hashlib.sha256()
        for name, table in self.tables.items():
            digest.update(repr((name, table.features, table.actions)).encode())
            for array in (table.codebook, table.weights, table.q):
                digest.update(array.astype("<f8").tobytes())
        return digest.hexdigest()
