"""Making a policy, collecting experience to make one from, and testing one in compiled episodes."""

import hashlib
import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from goalie.errors import GoalieError
from goalie.files import check_writable
from goalie.keeper.policies import playbook_for
from goalie.learning.threads import chunks
from goalie.policy.table import Policy, Table
from goalie.training.changes import comparison
from goalie.training.checkpoints import Checkpoints
from goalie.training.compiled.episode import Simulator
from goalie.training.compiled.many_episodes import CompiledEpisodes
from goalie.training.experience import ARCHIVE, Experience, load_experience, save_experience
from goalie.training.history import History
from goalie.training.learner import Learner
from goalie.training.loop import EpisodeSource, TrainingLoop
from goalie.training.recipe import Attack, Recipe, Teaching, built_in_with
from goalie.training.server_episodes import LiveEpisodes
from goalie.training.stacked_tables import StackedTables
from goalie.training.teaching.league import layout_of
from goalie.trials.contestants import files_digest
from goalie.trials.scenario import Scenario

_FIRST_TEST_EPISODE = 1 << 40  # far from any that training plays

log = logging.getLogger(__name__)


class Training(NamedTuple):
    policy: Policy
    cycles: int
    seconds: float
    save_rate: float  # in fresh episodes, without exploration
    test_episodes: int
    comparison: dict[str, Any] | None = None  # with the policy that it started from, in the same episodes


def train(
    recipe: Recipe,
    seed: int = 0,
    *,
    server: str | None = None,
    start: Policy | None = None,
    experience: Path | Experience | None = None,
    out: Path | None = None,
    force: bool = False,
    jobs: int | None = None,
    on_progress: Callable[[History], None] = lambda history: None,
) -> Training:
    """Learn on-line, or off-line from `experience`. Episodes are compiled, unless they are played on `server`.

    With `start`, that policy's codebooks are kept and its values refined. With `out`, the policy is saved there as it
    grows, and the same call resumes an unfinished one. Without a server, one recipe and seed give one policy.
    """
    if out:
        check_writable(out, may_exist=True)  # before the compiler starts
    began = time.perf_counter()
    source = _open_source(recipe, seed, server, jobs)
    if isinstance(experience, Path):
        experience = load_experience(experience, recipe)
    if not (any(recipe.rewards.values()) or recipe.own_reward):
        raise GoalieError("the recipe has no rewards, so there is nothing to learn; add `rewards = { caught = 1 }`")
    learner = Learner(recipe, _refinable(start, recipe) if start else None, jobs)
    recipe = replace(recipe, teacher=None if server or experience else _teacher_for(recipe, start))
    history = _new_history(recipe, source, start, experience)
    workings: dict[str, Any] = {}

    def policy(stack: StackedTables) -> Policy:
        return Policy(stack.tables(), recipe.as_data(), seed, asdict(history), recipe.module, workings)

    checkpoints = Checkpoints(out) if out else None
    if checkpoints and (earlier := checkpoints.unfinished(policy(learner.stack), force=force)):
        learner = Learner(recipe, earlier.tables, jobs)
        history = History(**earlier.history)
        workings |= earlier.workings
    loop = TrainingLoop(recipe, learner, source, history, start.workings if start else {})
    cycles_before = history.cycles
    on_progress(history)
    try:
        for _ in loop.off_line(experience) if experience else loop.on_line(workings):
            if checkpoints and checkpoints.is_due() and not experience:
                checkpoints.save(policy(learner.stack))
            on_progress(history)
        stack = learner.stack
        for stack in loop.with_prototypes(seed):  # noqa: B007 (the last is the policy)
            on_progress(history)
    except (KeyboardInterrupt, GoalieError):
        if checkpoints and checkpoints.is_resumable:
            log.info("%s holds the training so far, and the same command resumes it", out)
        raise
    finished = policy(stack)
    if checkpoints:
        checkpoints.save(finished)
    if server:
        log.info("testing it in %d more episodes%s", source.test_episodes, ", beside its start" if start else "")
    numbers = range(history.played, history.played + source.test_episodes)
    saves = loop.play(len(numbers), 0.0, stack)[0].saves()
    compared = None
    if start:
        saves_before = source.play(StackedTables(recipe.playbook(), start.tables), numbers, 0.0)[0].saves()
        compared = comparison(saves_before, saves)
    seconds = time.perf_counter() - began
    return Training(finished, history.cycles - cycles_before, seconds, float(saves.mean()), len(numbers), compared)


def _teacher_for(recipe: Recipe, start: Policy | None) -> Teaching | None:
    """A policy that has kept its teacher is refined by that teacher, for as long as the stages would have lasted."""
    if not (start and recipe.teacher):
        return recipe.teacher
    has_teacher = np.array_equal(start.workings.get("layout", ()), layout_of(recipe, recipe.teacher))
    return recipe.lasting(recipe.staged_episodes).teacher if has_teacher else None


def _new_history(recipe: Recipe, source: EpisodeSource, start: Policy | None, experience: Experience | None) -> History:
    history = History(source.name, recipe.staged_episodes)
    history.inputs["scenarios"] = hashlib.sha256(repr(recipe.kinds()).encode()).hexdigest()
    if recipe.module:
        history.inputs["module"] = files_digest([str(recipe.module)])
    if start:
        history.inputs["start"] = replace(start, module=None).fingerprint()
        history.designed_stages = len(recipe.stages)
    if experience:
        history.source = f"off-line: {recipe.sweeps} sweeps over {len(experience.outcomes):,}"
        history.planned = recipe.sweeps * len(experience.outcomes)
    if recipe.teacher:
        history.planned = recipe.teacher.episodes + recipe.teacher.examples
    history.planned += recipe.prototype_episodes
    return history


def collect(
    recipe: Recipe,
    episodes: int,
    seed: int = 0,
    *,
    policy: Policy | None = None,
    exploration: float = 0.15,
    server: str | None = None,
    out: Path | None = None,
    force: bool = False,
    jobs: int | None = None,
    on_progress: Callable[[int], None] = lambda played: None,
) -> Experience:
    """Play the recipe's episodes with its actions at random, or with `policy`, which explores this often.

    With `out`, whatever has been played is saved there, even after Ctrl-C or a fault.
    """
    if out:
        check_writable(out, may_exist=force)
    source = _open_source(recipe, seed, server, jobs)
    if policy:
        _check_same_tables(policy, recipe)
        if playbook_for(policy.tables, policy.module).features != recipe.playbook().features:
            raise GoalieError("the policy and the recipe must have the same features of your own")
    stack = Learner(recipe, policy.tables if policy else None).stack
    parts = []
    size = 0
    try:
        for numbers in chunks(range(episodes), source.round):
            part = source.play(stack, numbers, exploration)[0]
            if (size := size + sum(array.nbytes for array in part)) > 0.99 * ARCHIVE.max_bytes:
                raise GoalieError(
                    f"{numbers.start:,} episodes fill {ARCHIVE.max_bytes >> 30} GiB, the limit; ask for fewer"
                )
            parts.append(part)
            on_progress(numbers.stop)
    finally:
        if out and parts:
            made = {"source": source.name, "recipe": recipe.as_data(), "seed": seed}
            save_experience(Experience.joined(parts), recipe, made, out)
    return Experience.joined(parts)


def evaluate(policy: Policy, kinds: Sequence[Scenario | Attack], episodes: int, seed: int = 0) -> float:
    """The policy's save rate in compiled episodes of these kinds, taken in turn."""
    playbook = playbook_for(policy.tables, policy.module)
    source = CompiledEpisodes(Simulator(playbook, kinds), seed)
    stack = StackedTables(playbook, policy.tables)
    parts = chunks(range(_FIRST_TEST_EPISODE, _FIRST_TEST_EPISODE + episodes), source.round)
    return sum(int(source.play(stack, part, 0.0)[0].saves().sum()) for part in parts) / episodes


def _open_source(recipe: Recipe, seed: int, server: str | None, jobs: int | None) -> EpisodeSource:
    if server:
        return LiveEpisodes(recipe, server, seed, jobs or 1)
    return CompiledEpisodes(Simulator(recipe.playbook(), recipe.kinds()), seed, jobs)


def _check_same_tables(policy: Policy, recipe: Recipe) -> None:
    if policy.tables.keys() != recipe.tables.keys():
        raise GoalieError(
            f"the policy and the recipe must have the same tables, but the policy has {', '.join(policy.tables)} "
            f"and the recipe has {', '.join(recipe.tables)}; {_use_its_recipe(policy, recipe)}"
        )


def _use_its_recipe(policy: Policy, recipe: Recipe) -> str:
    name = built_in_with(policy.tables) or policy.recipe.get("name")
    return "use the policy's recipe" + (f", which is {name}" if name and name != recipe.name else "")


def _refinable(policy: Policy, recipe: Recipe) -> dict[str, Table]:
    """After very many visits the learning rate is nil, so the counts are cut back."""
    check_refinable(policy, recipe)
    return {name: replace(t, visits=np.minimum(t.visits, recipe.trust)) for name, t in policy.tables.items()}


def check_refinable(policy: Policy, recipe: Recipe) -> None:
    _check_same_tables(policy, recipe)
    ours, theirs = (
        {name: (set(table.features), set(table.actions)) for name, table in each.tables.items()}
        for each in (recipe, policy)
    )
    if ours != theirs:
        raise GoalieError(
            f"the policy and the recipe differ in their features or actions; {_use_its_recipe(policy, recipe)}"
        )
