"""The questions that the VQQL paper leaves open, each as a short experiment that returns a save rate."""

import itertools
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from goalie.keeper.playbooks.paper import MACROS, OFFSETS, PUBLISHED_OFFSETS
from goalie.keeper.playbooks.playbook import NO_TABLE
from goalie.learning import design_codebook
from goalie.policy.table import Floats, Ints
from goalie.studies.vqql.decision_tree import grow_tree
from goalie.studies.vqql.task import TABLE, PaperTask
from goalie.training.compiled.episode import VOID, Simulator
from goalie.training.compiled.stepper import MAX_SLOTS, Stepper
from goalie.training.experience import IS_SAVE
from goalie.training.learner import Learner
from goalie.training.recipe import open_recipe
from goalie.training.train import collect, train

CANDIDATE_OFFSETS = range(-90, 91, 15)
GRID_LEVELS = (4, 8, 4, 8)  # 1,024 cells
TREE_DEPTH = 10  # likewise


def as_published(task: PaperTask) -> float:
    return task.save_rate(task.learn(task.recipe))


def goals_punished(task: PaperTask) -> float:
    return task.save_rate(task.learn(replace(task.recipe, rewards={"caught": 1, "goal": -1})))


def only_goals_punished(task: PaperTask) -> float:
    return task.save_rate(task.learn(replace(task.recipe, rewards={"goal": -1})))


def by_qlvq(task: PaperTask) -> float:
    return task.save_rate(train(open_recipe("qlvq"), task.seed, experience=task.experience).policy)


def quantized_actions(task: PaperTask) -> float:
    """Learn with 13 turns, let the Lloyd algorithm reduce those that led to saves to five, and learn with these."""
    episodes = len(task.experience.outcomes)
    many = task.varied(actions=tuple(MACROS[offset] for offset in CANDIDATE_OFFSETS))
    first = task.learn(many, experience=collect(many, episodes, task.seed))
    played = collect(many, task.tests, task.seed, policy=first, exploration=0.0)
    used = np.array(OFFSETS)[played.actions[played.saves().repeat(played.lengths)]]
    offsets = design_codebook(used[:, None], len(PUBLISHED_OFFSETS)).vectors.round().astype(int).ravel()
    few = task.varied(actions=tuple(MACROS[offset] for offset in offsets))
    return task.save_rate(task.learn(few, experience=collect(few, episodes, task.seed)))


def uniform_grid(task: PaperTask, outliers: float = 0.0) -> float:
    """Equal steps over each feature's range, without this share of the states at either end."""
    lows, highs = np.quantile(task.states, [outliers, 1.0 - outliers], axis=0)
    centres = (
        low + (high - low) * (np.arange(n) + 0.5) / n for low, high, n in zip(lows, highs, GRID_LEVELS, strict=True)
    )
    return task.save_rate(task.learn(task.recipe, np.array(list(itertools.product(*centres)))))


def decision_tree(task: PaperTask) -> float:
    """A tree that splits where that best predicts a save, as the G algorithm does. Its leaves are the cells."""
    experience = task.experience
    playbook = task.recipe.playbook()
    actions = np.array(playbook.action_numbers(task.recipe.tables[TABLE].actions))
    # Only the table's size and actions matter, since the tree says which row a state has.
    learner = Learner(task.recipe, task.blank(np.zeros((1 << TREE_DEPTH, len(playbook.features)))))
    columns = learner.stack.columns[0, experience.actions]
    saves = experience.saves().repeat(experience.lengths)
    tree = grow_tree(experience.features, columns, saves.astype(float), TREE_DEPTH)
    list(learner.sweeps(experience, tree.leaves(experience.features)))
    best = actions[learner.stack.q.argmax(axis=1)]
    return _save_rate(task, lambda features: best[tree.leaves(features)])


def _save_rate(task: PaperTask, choose: Callable[[Floats], Ints]) -> float:
    """Of a policy that is no table. Each slot's first episode counts, so that short ones weigh no more."""
    stepper = Stepper(
        Simulator(task.recipe.playbook(), task.recipe.kinds()), task.recipe.tables, min(task.tests, MAX_SLOTS)
    )
    stepper.reset(task.seed)
    slots = stepper.slots
    outcomes = np.full(len(slots.tables), VOID)
    is_open = np.ones(len(slots.tables), bool)
    while is_open.any():
        stepper.step(choose(slots.features))
        has_ended = is_open & (slots.tables == NO_TABLE)
        outcomes[has_ended] = slots.outcomes[has_ended]
        is_open[has_ended] = False
    return float(IS_SAVE[outcomes[outcomes != VOID]].mean())


QUESTIONS: dict[str, Callable[[PaperTask], float]] = {
    "VQQL, with 1 for a catch": as_published,
    "Also −1 for a goal": goals_punished,
    "Only −1 for a goal": only_goals_punished,
    "Five actions from the Lloyd algorithm, after a trial run with 13": quantized_actions,
    "QLVQ: 16 prototypes, after 100,000 more shots": by_qlvq,
    "A decision tree": decision_tree,
    "A uniform grid": uniform_grid,
    "A uniform grid over the middle 90% of each feature": lambda task: uniform_grid(task, 0.05),
}
