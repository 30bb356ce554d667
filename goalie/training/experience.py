"""Episodes as a learner sees them, and the file that keeps them for learning off-line."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from goalie.errors import GoalieError
from goalie.keeper.playbooks.own_code import meaning_of
from goalie.keeper.playbooks.playbook import Playbook
from goalie.mock.options.reading import without_includes
from goalie.outcomes import Outcome, is_save
from goalie.policy.archive import Archive
from goalie.policy.table import Floats, Ints
from goalie.training.recipe import Recipe, built_in_with
from goalie.trials.scenario import Scenario
from goalie.world.shots import is_held

GOES_ON = -1  # in place of an outcome
IS_SAVE = np.array([is_save(outcome) for outcome in Outcome])
ARCHIVE = Archive("experience", version=2, max_bytes=2 << 30, maker="goalie collect", is_compressed=False)
_OPTIONS = "set of server options"


class Experience(NamedTuple):
    """Some episodes, and each choice that was made in them. Tables, features and actions are the playbook's."""

    outcomes: Ints  # these three are for each episode
    cycles: Ints
    lengths: Ints  # its number of choices
    tables: Ints
    features: Floats
    actions: Ints
    ruled_out: Ints  # the actions that were impossible, as bits

    @classmethod
    def with_room(cls, episodes: int, choices: int, features: int) -> "Experience":
        outcomes, cycles, lengths = np.zeros((3, episodes), np.int64)
        tables, actions, ruled_out = np.empty((3, choices), np.int64)
        return cls(outcomes, cycles, lengths, tables, np.empty((choices, features)), actions, ruled_out)

    @classmethod
    def joined(cls, parts: Iterable["Experience"]) -> "Experience":
        return cls._make(map(np.concatenate, zip(*parts, strict=True)))

    def with_first_choices(self, count: int) -> "Experience":
        return Experience._make((*self[:3], *(part[:count] for part in self[3:])))

    def saves(self) -> NDArray[np.bool_]:
        return IS_SAVE[self.outcomes]

    def endings(self) -> Ints:
        """For each choice, its episode's outcome if it is the last, and otherwise `GOES_ON`."""
        endings = np.full(len(self.actions), GOES_ON)
        has_any = self.lengths > 0
        endings[np.cumsum(self.lengths)[has_any] - 1] = self.outcomes[has_any]
        return endings


def choices_kept(count: int, cycle: int, settle_cycles: int) -> int:
    """How many of an episode's choices so far still count, when another is made in this cycle.

    While the goalie is held it may be put back, so only the last choice of that time leads anywhere.
    """
    return 0 if is_held(cycle, settle_cycles) else count


def renumbered(sets: Ints, numbers: Ints) -> Ints:
    """Sets of actions, with each one's bit n moved to bit `numbers[..., n]`, or dropped where that is negative."""
    moved = np.zeros(len(sets), np.int64)
    for action in range(int(sets.max(initial=0)).bit_length()):
        number = numbers[..., action]
        moved |= (sets >> action & (number >= 0)) << np.maximum(number, 0)
    return moved


def save_experience(experience: Experience, recipe: Recipe, made: dict[str, Any], path: Path) -> None:
    playbook = recipe.playbook()
    names = {"tables": playbook.tables, "features": playbook.features, "actions": playbook.actions}
    ARCHIVE.write(path, made | names | {"conditions": _conditions(recipe, playbook)}, experience._asdict())


def _conditions(recipe: Recipe, playbook: Playbook) -> dict[str, Any]:
    """What gives the numbers their meaning."""
    scenarios = (kind for kind in recipe.kinds() if isinstance(kind, Scenario))
    options = sorted({option for scenario in scenarios for option in scenario.server_options})
    return {_OPTIONS: options} | {f"feature {name}": meaning_of(function) for name, function in playbook.own_features}


def load_experience(path: Path, recipe: Recipe) -> Experience:
    """Renumbered for the recipe's playbook. A feature that its tables do not use may be missing, and is then NaN."""
    playbook = recipe.playbook()
    conditions = _conditions(recipe, playbook)
    with ARCHIVE.read(path) as (manifest, read_array):
        parts = [read_array(name) for name in Experience._fields[:-1]]
        ruled_out = read_array("ruled_out") if manifest["version"] > 1 else np.zeros_like(parts[-1])
        stored = Experience._make([*parts, ruled_out])
        _check(stored, *(len(manifest[names]) for names in ("tables", "features", "actions")))
        if list(playbook.tables) != manifest["tables"]:
            fitting = built_in_with(manifest["tables"])
            advice = f"; try --recipe {fitting}" if fitting else ""
            raise GoalieError(f"{path} is for the tables {manifest['tables']}, which are not the recipe's{advice}")
        in_tables = [name for table in recipe.tables.values() for name in table.features]
        needed = [*in_tables, *dict(playbook.own_features)] if recipe.own_reward else in_tables
        if missing := [name for name in needed if name not in manifest["features"]]:
            raise GoalieError(f"{path} lacks the feature {missing[0]!r}; collect again with this recipe")
        then = manifest["conditions"]
        then[_OPTIONS] = sorted(set(without_includes(then[_OPTIONS], Path())))  # version 1 may name a file
        if changed := [name for name, value in conditions.items() if then.get(name) != value]:
            raise GoalieError(f"the {changed[0]} has changed since {path} was collected; collect again")
        columns = dict(zip(manifest["features"], stored.features.T, strict=True))
        unknown = np.full(len(ruled_out), np.nan)
        features = np.stack([columns.get(name, unknown) for name in playbook.features], axis=1)
        numbers = np.array(playbook.action_numbers(manifest["actions"]))
        return stored._replace(
            features=features, actions=numbers[stored.actions], ruled_out=renumbered(stored.ruled_out, numbers)
        )


def _check(stored: Experience, tables: int, features: int, actions: int) -> None:
    episodes = len(stored.outcomes)
    choices = len(stored.actions)
    limits = {
        "outcomes": (episodes, len(Outcome)),
        "cycles": (episodes, 1 << 32),
        "lengths": (episodes, choices + 1),
        "tables": (choices, tables),
        "actions": (choices, actions),
        "ruled_out": (choices, 1 << min(actions, 62)),
    }
    for name, (count, limit) in limits.items():
        part = getattr(stored, name)
        if part.shape != (count,) or part.dtype != np.int64 or not 0 <= part.min() <= part.max() < limit:
            raise ValueError(f"its {name} do not fit")
    if (stored.ruled_out >> stored.actions & 1).any():
        raise ValueError("an impossible action was taken")
    if stored.features.shape != (stored.lengths.sum(), features) or len(stored.features) != choices:
        raise ValueError("its features do not fit")
    if stored.features.dtype != np.float64 or not np.isfinite(stored.features).all():
        raise ValueError("a feature is no finite number")
