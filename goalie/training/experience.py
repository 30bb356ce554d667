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
from goalie.training.recipe import Recipe
from goalie.trials.scenario import Scenario

GOES_ON = -1  # in place of an outcome
IS_SAVE = np.array([is_save(outcome) for outcome in Outcome])
_OPTIONS = "set of server options"
ARCHIVE = Archive("experience", version=1, max_bytes=2 << 30, maker="goalie collect", is_compressed=False)


class Experience(NamedTuple):
    """Some episodes, and each look-up that was made in them. Tables, features and actions are the playbook's."""

    outcomes: Ints  # these three are for each episode
    cycles: Ints
    lengths: Ints  # its number of look-ups
    tables: Ints
    features: Floats
    actions: Ints

    @classmethod
    def joined(cls, parts: Iterable["Experience"]) -> "Experience":
        return cls._make(map(np.concatenate, zip(*parts, strict=True)))

    def saves(self) -> NDArray[np.bool_]:
        return IS_SAVE[self.outcomes]

    def endings(self) -> Ints:
        """For each look-up, its episode's outcome if it is the last, and otherwise `GOES_ON`."""
        endings, has_any = np.full(len(self.actions), GOES_ON), self.lengths > 0
        endings[np.cumsum(self.lengths)[has_any] - 1] = self.outcomes[has_any]
        return endings


def save_experience(experience: Experience, recipe: Recipe, made: dict[str, Any], path: Path) -> None:
    playbook = recipe.playbook()
    names = {"tables": playbook.tables, "features": playbook.features, "actions": playbook.actions}
    ARCHIVE.write(path, made | names | {"conditions": _conditions(recipe, playbook)}, experience._asdict())


def _conditions(recipe: Recipe, playbook: Playbook[Any]) -> dict[str, Any]:
    """What gives the numbers their meaning."""
    scenarios = (kind for kind in recipe.kinds() if isinstance(kind, Scenario))
    own = zip(reversed(playbook.features), reversed(playbook.own_features), strict=False)
    options = sorted({option for scenario in scenarios for option in scenario.server_options})
    return {_OPTIONS: options} | {f"feature {name}": meaning_of(function) for name, function in own}


def load_experience(path: Path, recipe: Recipe) -> Experience:
    """Renumbered for the recipe's playbook, whose features the file must have."""
    playbook = recipe.playbook()
    conditions = _conditions(recipe, playbook)
    with ARCHIVE.read(path) as (manifest, read_array):
        stored = Experience._make(map(read_array, Experience._fields))
        _check(stored, *(len(manifest[names]) for names in ("tables", "features", "actions")))
        if list(playbook.tables) != manifest["tables"]:
            raise GoalieError(f"{path} is for the tables {manifest['tables']}, which are not the recipe's")
        if missing := [name for name in playbook.features if name not in manifest["features"]]:
            raise GoalieError(f"{path} lacks the feature {missing[0]!r}; collect again with this recipe")
        then = manifest["conditions"]
        then[_OPTIONS] = sorted(set(without_includes(then[_OPTIONS], Path())))  # a stored one may name a file
        if changed := [name for name, value in conditions.items() if then.get(name) != value]:
            raise GoalieError(f"the {changed[0]} has changed since {path} was collected; collect again")
        features = stored.features[:, [manifest["features"].index(name) for name in playbook.features]]
        actions = np.array(playbook.action_numbers(tuple(manifest["actions"])))[stored.actions]
        return stored._replace(features=features, actions=actions)


def _check(stored: Experience, tables: int, features: int, actions: int) -> None:
    episodes, steps = len(stored.outcomes), len(stored.actions)
    limits = {"outcomes": (episodes, len(Outcome)), "cycles": (episodes, 1 << 32), "lengths": (episodes, steps + 1)}
    for name, (count, limit) in (limits | {"tables": (steps, tables), "actions": (steps, actions)}).items():
        part = getattr(stored, name)
        if part.shape != (count,) or part.dtype != np.int64 or not 0 <= part.min() <= part.max() < limit:
            raise ValueError(f"its {name} do not fit")
    if stored.features.shape != (stored.lengths.sum(), features) or len(stored.features) != steps:
        raise ValueError("its features do not fit")
    if stored.features.dtype != np.float64 or not np.isfinite(stored.features).all():
        raise ValueError("a feature is no finite number")
