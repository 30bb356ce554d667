"""Tables that choose as the teacher does."""

from concurrent.futures import Executor
from dataclasses import replace

import numpy as np

from goalie.learning import Codebook
from goalie.learning.distillation import Examples, distil, mean_choices, nearest_cells
from goalie.learning.network import Network, Singles
from goalie.learning.threads import chunks, spans
from goalie.policy.table import Floats, Ints, Table
from goalie.training.compiled.network_choice import Chooser
from goalie.training.experience import Experience
from goalie.training.learner import design_for
from goalie.training.recipe import Recipe, TableRecipe
from goalie.training.stacked_tables import Index, StackedTables
from goalie.training.teaching.league import ROUND, League
from goalie.training.teaching.teacher import PART, Teacher

SURENESS = 0.7  # of the teacher while it gives examples, so that they include the way back from a mistake
EXAMPLES_PER_CELL = 250  # at most
DESIGN_STATES_PER_CELL = 16
EXAMPLES_PER_STEP = 750
VALUE_OF_ODDS = 0.02  # an action that the teacher takes 1/e as often as the best is stored as worth this much less
RAREST = 1e-3


def copy_teacher(
    league: League, recipe: Recipe, episodes: int, blank: StackedTables, seed: int, pool: Executor
) -> dict[str, Table]:
    """From the choices that it makes in this many episodes. A table that has a codebook keeps it."""
    dice = np.random.default_rng(seed)
    parts: dict[str, list[tuple[Examples, Singles]]] = {name: [] for name in blank.originals}
    room = {name: EXAMPLES_PER_CELL * table.cells for name, table in recipe.tables.items()}
    league.seat_present_attackers()
    for numbers in chunks(range(episodes), ROUND):
        experience = league.play(len(numbers), _less_sure(league.teacher)).experience
        for number, (name, index) in enumerate(zip(parts, blank.indexes, strict=True)):
            lookups = np.flatnonzero(experience.tables == number)[: room[name]]
            room[name] -= len(lookups)
            pieces = [lookups[span] for span in spans(len(lookups), PART)] or [lookups]
            parts[name] += (_examples(league.teacher, experience, piece, index) for piece in pieces)
    return {
        name: _table(name, recipe.tables[name], table, parts.pop(name), dice, pool)
        for name, table in blank.originals.items()
    }


def _less_sure(teacher: Teacher) -> Chooser:
    network = Network(teacher.network.sizes, teacher.network.parameters.copy())
    for part in network.layers()[-1]:
        part *= SURENESS
    return teacher.chooser(network.parameters)


def _examples(teacher: Teacher, experience: Experience, lookups: Ints, index: Index) -> tuple[Examples, Singles]:
    """Also returns the teacher's value of each state."""
    opinions = teacher.opinions(experience, lookups)
    states = experience.features[lookups][:, index.features].astype(np.float32)
    is_possible = experience.ruled_out[lookups, None] >> index.actions & 1 == 0
    return Examples(states, opinions.chances[:, index.actions], is_possible), opinions.values


def _table(
    name: str,
    recipe: TableRecipe,
    earlier: Table,
    parts: list[tuple[Examples, Singles]],
    dice: np.random.Generator,
    pool: Executor,
) -> Table:
    examples = Examples._make(map(np.concatenate, zip(*(part for part, _ in parts), strict=True)))
    values = np.concatenate([values for _, values in parts])
    parts.clear()
    if len(earlier.q) == 1:
        sample = examples.states[dice.permutation(len(values))[: DESIGN_STATES_PER_CELL * recipe.cells]]
        codebook = distil(design_for(name, recipe, sample), examples, len(values) // EXAMPLES_PER_STEP, dice, pool)
        used, q, visits = _copied(codebook, examples, values, pool)
        # The digits beyond these only make the file larger.
        return replace(earlier, codebook=codebook.vectors[used].round(3), weights=codebook.weights, q=q, visits=visits)
    table = replace(earlier, q=earlier.q.copy(), visits=np.ones_like(earlier.visits))
    if len(values):
        used, q, visits = _copied(Codebook(earlier.codebook, earlier.weights), examples, values, pool)
        table.q[used] = q
        table.visits[used] = visits
    return table


def _copied(codebook: Codebook, examples: Examples, values: Singles, pool: Executor) -> tuple[Ints, Floats, Ints]:
    """The cells that have examples, with their values and visits. Each example informs all of a cell's actions."""
    cells = _cells_of(codebook, examples.states, pool)
    used, cells, counts = np.unique(cells, return_inverse=True, return_counts=True)
    chances = mean_choices(cells, len(used), examples)
    odds = np.maximum(chances / chances.max(axis=1, keepdims=True), RAREST)
    q = (np.bincount(cells, values) / counts)[:, None] + VALUE_OF_ODDS * np.log(odds)
    return used, q.round(4), np.repeat(counts[:, None], q.shape[1], axis=1)


def _cells_of(codebook: Codebook, states: Singles, pool: Executor) -> Ints:
    middle = codebook.vectors.mean(axis=0).astype(np.float32)
    scales = np.sqrt(codebook.weights).astype(np.float32)
    return nearest_cells((codebook.vectors.astype(np.float32) - middle) * scales, (states - middle) * scales, pool)
