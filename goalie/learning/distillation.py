"""Moving a codebook's vectors until its cells choose as a teacher does.

This is soft learning vector quantization (Seo and Obermayer, 2003), with a learned weight for each feature. While it
learns, a state is shared between its few nearest cells, so that the teacher's choices give a slope to follow.
"""

from concurrent.futures import Executor
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from goalie.learning.codebook import Codebook
from goalie.learning.kernels import kernel
from goalie.learning.network import Adam, Singles
from goalie.learning.threads import spans
from goalie.policy.table import Floats, Ints

NEIGHBOURS = 4
BATCH = 4096
STATES_PER_PRODUCT = 64  # so that their distances stay in the cache
FIRST_DISTORTION = 3.0  # in the units of the sharing, where a cell that is further by 1 gets 1/e as much
VECTOR_RATE = 0.1
SCALE_RATE = 0.01
FORGIVENESS = 0.15  # keeps a choice that no nearby cell makes from dominating the slope


class Examples(NamedTuple):
    states: Singles  # (count, features)
    choices: Singles  # (count, actions): the teacher's chance of each
    is_possible: NDArray[np.bool_]  # (count, actions)


def distil(start: Codebook, examples: Examples, steps: int, dice: np.random.Generator, pool: Executor) -> Codebook:
    scales = np.sqrt(start.weights * FIRST_DISTORTION / max(start.distortion, 1e-9)).astype(np.float32)
    middle = examples.states.mean(axis=0)
    examples = examples._replace(states=(examples.states - middle) * scales)
    vectors = ((start.vectors - middle) * scales).astype(np.float32)
    log_scales = np.zeros(len(scales), np.float32)
    first_cells = nearest_cells(vectors, examples.states, pool)
    preferences = np.log(mean_choices(first_cells, len(vectors), examples) + 0.01).astype(np.float32)
    optimizers = [Adam(part) for part in (vectors, log_scales, preferences)]
    for step in range(steps):
        picks = dice.integers(len(examples.states), size=BATCH)
        batch = Examples._make(part[picks] for part in examples)
        stretch = np.exp(log_scales)
        states = batch.states * stretch
        neighbours = _neighbours(vectors * stretch, states, NEIGHBOURS, pool)
        odds = np.exp(preferences - preferences.max(axis=1, keepdims=True)) + np.float32(1e-9)
        slopes = _slopes(vectors * stretch, odds, neighbours, states, batch.choices, batch.is_possible)
        rates: tuple[Singles | float, ...] = (VECTOR_RATE / stretch).astype(np.float32), SCALE_RATE, VECTOR_RATE
        for optimizer, slope, rate in zip(optimizers, slopes, rates, strict=True):
            optimizer.descend(slope, rate * (1.0 - step / steps))
    return Codebook((vectors / scales + middle).astype(float), np.square(scales * np.exp(log_scales), dtype=float))


def nearest_cells(vectors: Singles, states: Singles, pool: Executor) -> Ints:
    """By a matrix product, which beats a tree where there are many features."""
    return _neighbours(vectors, states, 1, pool)[:, 0]


def mean_choices(cells: Ints, count: int, examples: Examples) -> Floats:
    """For each cell and action, how often the teacher takes it there when it is possible."""
    taken, possible = ([np.bincount(cells, column, count) for column in part.T] for part in examples[1:])
    means: Floats = np.transpose(taken) / (np.transpose(possible) + 1.0)
    return means


def _neighbours(vectors: Singles, states: Singles, count: int, pool: Executor) -> Ints:
    """Each state's nearest cells."""
    terms = np.vstack([-2.0 * vectors.T, np.square(vectors).sum(axis=1)])
    padded = np.hstack([states, np.ones((len(states), 1), np.float32)])
    parts = (padded[span] for span in spans(len(states), BATCH // 4))
    return np.concatenate(list(pool.map(partial(_least, terms, min(count, len(vectors))), parts)))


def _least(terms: Singles, count: int, states: Singles) -> Ints:
    cells = np.empty((len(states), count), np.int64)
    for span in spans(len(states), STATES_PER_PRODUCT):
        distances = states[span] @ terms
        for rank in range(count):
            cells[span, rank] = distances.argmin(axis=1)
            distances[np.arange(len(distances)), cells[span, rank]] = np.inf
    return cells


@kernel()
def _slopes(
    vectors: Singles, odds: Singles, neighbours: Ints, states: Singles, choices: Singles, is_possible: NDArray[np.bool_]
) -> tuple[Singles, Singles, Singles]:
    """Of the cross-entropy between the teacher's choices and the cells', by vector, log scale and preference."""
    by_vector = np.zeros_like(vectors)
    by_scale = np.zeros_like(vectors[0])
    by_preference = np.zeros_like(odds)
    for at, cells in enumerate(neighbours):
        offsets = states[at] - vectors[cells]
        distances = np.square(offsets).sum(axis=1)
        shares = np.exp(distances.min() - distances)
        shares /= shares.sum()
        chances = odds[cells] * is_possible[at]
        chances /= chances.sum(axis=1)[:, None]
        wanted = choices[at] / ((shares[:, None] * chances).sum(axis=0) + FORGIVENESS)
        merits = (chances * wanted).sum(axis=1)
        pulls = shares * (merits - (shares * merits).sum())
        for rank, cell in enumerate(cells):
            for axis, offset in enumerate(offsets[rank]):
                by_vector[cell, axis] -= pulls[rank] * offset
                by_scale[axis] += pulls[rank] * offset * offset
            for action, chance in enumerate(chances[rank]):
                by_preference[cell, action] -= shares[rank] * chance * (wanted[action] - merits[rank])
    return by_vector, by_scale, by_preference
