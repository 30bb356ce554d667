"""QLVQ's prototypes (Claussen, Gutta and Wechsler, section 4): a policy as a few labelled vectors.

Its other half is plain Q-learning. States must be scaled so that plain distances between them mean something.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from goalie.learning.codebook import Codebook
from goalie.learning.kernels import kernel
from goalie.policy.table import Floats, Ints

FIRST_RATE = 0.06  # β
LAST_RATE = 0.0005
WINDOW = 0.15  # how near a border a state must be, by its two squared distances; a stray label then does no harm


@dataclass
class Prototypes:
    vectors: Floats  # (prototypes, features)
    actions: Ints

    @classmethod
    def placed(cls, states: Floats, values: Floats, count: int, dice: np.random.Generator) -> "Prototypes":
        """On random ones of the states where the action matters. Each takes the action that is most often the best in
        its cell, since one state may mislead. `values` is (states, actions)."""
        if (is_decided := np.ptp(values, axis=1) > 0.0).any():
            states = states[is_decided]
            values = values[is_decided]
        vectors = np.array(states[dice.permutation(len(states))[:count]], float)
        prototypes = cls(vectors, np.zeros(len(vectors), np.int64))
        votes = np.zeros((len(vectors), values.shape[1]))
        np.add.at(votes, (prototypes.nearest(states), values.argmax(axis=1)), 1.0)
        return cls(vectors, votes.argmax(axis=1))

    def nearest(self, states: Floats) -> Ints:
        return Codebook(self.vectors, np.ones(self.vectors.shape[1])).cells(states, threads=1)

    def choose(self, states: Floats) -> Ints:
        """Step 3: the action of the nearest prototype."""
        return self.actions[self.nearest(states)]

    def follow_changes(self, states: Floats, nearest: Ints, changes: Floats, progress: float) -> None:
        """Step 6 as printed: the prototype that acted moves toward a state whose Q value rose, else away from it."""
        self._check(states, self.actions[nearest] * changes)
        _follow_changes(self.vectors, states, nearest, np.sign(changes), _rate(progress))

    def follow_values(self, states: Floats, values: Floats, progress: float) -> None:
        """Step 6, repaired. A state near the border between a prototype with a best action and one without pulls the
        first and pushes the second. `progress` goes from 0 to 1, and lowers β."""
        self._check(states, values[:, self.actions.max()])
        _follow_values(self.vectors, self.actions, states, values == values.max(axis=1, keepdims=True), _rate(progress))

    def _check(self, states: Floats, each: Floats) -> None:
        if states.shape != (len(each), self.vectors.shape[1]) or not np.isfinite(states).all():
            raise ValueError(f"states must be finite and of the shape {len(each), self.vectors.shape[1]}")


def _rate(progress: float) -> float:
    return FIRST_RATE * (LAST_RATE / FIRST_RATE) ** min(progress, 1.0)


@kernel(_nrt=False)
def _follow_changes(vectors: Floats, states: Floats, nearest: Ints, signs: Floats, rate: float) -> None:
    for row in range(len(states)):
        _move(vectors[nearest[row]], states[row], signs[row] * rate)


@kernel(_nrt=False)
def _follow_values(vectors: Floats, actions: Ints, states: Floats, is_best: NDArray[np.bool_], rate: float) -> None:
    for row in range(len(states)):
        right, to_right = 0, np.inf
        wrong, to_wrong = 0, np.inf
        for at in range(len(vectors)):
            distance = _distance(vectors[at], states[row])
            if is_best[row, actions[at]]:
                if distance < to_right:
                    right, to_right = at, distance
            elif distance < to_wrong:
                wrong, to_wrong = at, distance
        both = to_right + to_wrong
        if both < np.inf and abs(to_wrong - to_right) < WINDOW * both:
            # Each moves by the other's share of the distance, as in generalized LVQ.
            _move(vectors[right], states[row], 2.0 * rate * to_wrong / both)
            _move(vectors[wrong], states[row], -2.0 * rate * to_right / both)


@kernel(_nrt=False, inline="always")
def _distance(vector: Floats, state: Floats) -> float:
    total = 0.0
    for axis in range(len(state)):
        total += (vector[axis] - state[axis]) ** 2
    return total


@kernel(_nrt=False, inline="always")
def _move(vector: Floats, state: Floats, rate: float) -> None:
    for axis in range(len(state)):
        vector[axis] += rate * (state[axis] - vector[axis])
