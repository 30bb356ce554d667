"""How a policy is made. A recipe is a TOML file; docs/training.md describes its keys."""

import itertools
import os
from collections.abc import Collection
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any, Literal

from goalie.attackers.style import LONGEST_LAG
from goalie.errors import GoalieError
from goalie.keeper.playbooks.own_code import own_reward
from goalie.keeper.playbooks.playbook import Playbook
from goalie.keeper.policies import playbook_for
from goalie.mock.options.reading import read_options, without_includes
from goalie.outcomes import OUTCOME_NAMES
from goalie.settings import check_keys, convert, find_file, reading_settings, within
from goalie.trials.scenario import Scenario, open_scenario
from goalie.world.span import Span

BUILT_IN = Path(__file__).parent / "recipes"
MAX_ATTACKERS = 3
MAX_DEFENDERS = 2
MAX_LAYERS = 8
MAX_REWARD = 10**9
USUAL_DELAY = Span(0.6, 1.7)
USUAL_LOOSE_DISTANCE = Span(6.0, 18.0)
NONE = Span(0.0, 0.0)
USUAL_WHIM = Span(0.03, 0.3)
USUAL_WARINESS = Span(-0.5, 1.4)

Fraction = Annotated[float, within(0, 1)]
Episodes = Annotated[int, within(0, 10**9)]
Reward = Annotated[float, within(-MAX_REWARD, MAX_REWARD)]
Cost = Annotated[float, within(0, MAX_REWARD)]


@dataclass(frozen=True)
class Attack:
    """Attackers who start within `x` and `y`. The first has the ball, or runs after a loose one."""

    attackers: Annotated[int, within(1, MAX_ATTACKERS)]
    defenders: Annotated[int, within(0, MAX_DEFENDERS)]
    x: Annotated[Span, within(-50, -20)]
    y: Annotated[Span, within(-33, 33)]
    is_ball_loose: bool = False  # it lies or rolls in front of the goal
    loose_distance: Annotated[Span, within(1, 32)] = USUAL_LOOSE_DISTANCE
    goalie_delay: Annotated[Span, within(0, 20)] = USUAL_DELAY
    whim: Annotated[Span, within(0, 10)] = USUAL_WHIM
    wariness: Annotated[Span, within(-3, 3)] = USUAL_WARINESS
    haste: Annotated[Span, within(0, 10)] = NONE
    lag: Annotated[Span, within(0, LONGEST_LAG)] = NONE
    has_guile: bool = True


@dataclass(frozen=True)
class Sparring(Attack):
    """By attackers whose judge is given, and does not learn."""

    judge: tuple[float, ...] = ()


@dataclass(frozen=True)
class TableRecipe:
    features: dict[str, float]  # each with its weight, on top of the scaling
    actions: tuple[str, ...]
    cells: Annotated[int, within(1, 65536)]
    scaling: Literal["raw", "range", "variance"] = "range"
    costs: dict[str, Cost] = field(default_factory=dict)  # of some actions, paid each time that one is chosen
    temperature: Cost = 0.0  # above 0 for a mixed table
    prototypes: Annotated[int, within(0, 65536)] = 0  # that take the place of the cells in the end, as in QLVQ

    def __post_init__(self) -> None:
        if not self.features:
            raise ValueError("features must name at least one")
        if weightless := [name for name, weight in self.features.items() if weight <= 0]:
            raise ValueError(f"the feature {weightless[0]} needs a weight above 0")
        if not self.actions:
            raise ValueError("actions must name at least one")
        if len(set(self.actions)) < len(self.actions):
            raise ValueError("actions names one twice")
        if strays := self.costs.keys() - self.actions:
            raise ValueError(f"costs names {min(strays)!r}, which is none of its actions")


@dataclass(frozen=True)
class Stage:
    """Design the codebooks from `states` that the policy so far visits, unless that is 0. Then learn."""

    episodes: Episodes
    exploration: Fraction
    states: Annotated[int, within(0, 5_000_000)] = 0


@dataclass(frozen=True)
class Teaching:
    """A network learns in `episodes`, and the tables copy what it then does in `examples` more."""

    episodes: Annotated[int, within(1, 10**9)]
    examples: Annotated[int, within(1, 10**6)] = 100_000
    hidden: tuple[Annotated[int, within(1, 1024)], ...] = (96, 96)
    rate: Fraction = 0.002
    curiosity: Fraction = 0.003

    def __post_init__(self) -> None:
        if len(self.hidden) > MAX_LAYERS:
            raise ValueError(f"hidden may list up to {MAX_LAYERS} layers")


@dataclass(frozen=True)
class Recipe:
    scenarios: tuple[str, ...]
    tables: dict[str, TableRecipe]
    stages: tuple[Stage, ...]
    attacks: tuple[Attack, ...] = ()
    teacher: Teaching | None = None  # who takes the place of the stages, for a new policy in compiled episodes
    rewards: dict[str, Reward] = field(default_factory=dict)  # by outcome, for the last decision; 0 if not named
    discount: Fraction = 1.0
    rate_power: Fraction = 1.0
    trace: Fraction = 0.0
    own_reward: str = ""
    server_options: tuple[str, ...] = ()
    prototype_episodes: Episodes = 0
    sweeps: Annotated[int, within(1, 10_000)] = 10
    trust: Annotated[int, within(0, 10**12)] = 1000
    name: str = ""
    # Which the user names apart: a recipe, like a policy, is data and never makes code run.
    module: Path | None = field(default=None, metadata={"is_key": False})

    def __post_init__(self) -> None:
        check_keys(self.rewards, OUTCOME_NAMES, "rewards.")
        if bool(self.prototype_episodes) != any(table.prototypes for table in self.tables.values()):
            raise ValueError("prototype_episodes and a table's prototypes go together")
        if not self.scenarios:
            raise ValueError("scenarios must name at least one")
        if not self.stages or not self.stages[0].states:
            raise ValueError("the first of the stages needs states, to design the codebook from")
        if not any(stage.episodes for stage in self.stages):
            raise ValueError("at least one of the stages needs episodes")

    def playbook(self) -> Playbook:
        return playbook_for(self.tables, self.module)

    def kinds(self) -> list[Scenario | Attack]:
        """Of its episodes, which take turns."""
        scenarios = map(open_scenario, self.scenarios)
        return [*(replace(s, server_options=s.server_options + self.server_options) for s in scenarios), *self.attacks]

    @property
    def staged_episodes(self) -> int:
        return sum(stage.episodes for stage in self.stages)

    def lasting(self, episodes: int) -> "Recipe":
        """With this many episodes in its stages, shared as before. Its prototypes get as many in proportion."""
        ends = list(itertools.accumulate((stage.episodes for stage in self.stages), initial=0))
        shares = itertools.pairwise(end * episodes // ends[-1] for end in ends)
        stages = (replace(stage, episodes=end - start) for stage, (start, end) in zip(self.stages, shares, strict=True))
        prototype_episodes = -(-self.prototype_episodes * episodes // ends[-1])
        teacher = self.teacher and replace(
            self.teacher, episodes=episodes, examples=min(episodes, self.teacher.examples)
        )
        return replace(self, stages=tuple(stages), prototype_episodes=prototype_episodes, teacher=teacher)

    def as_data(self) -> dict[str, Any]:
        return asdict(self) | {"module": self.module and self.module.name}


def open_recipe(name: str | Path, module: str | Path | None = None) -> Recipe:
    """A built-in recipe by its name, or a recipe file. `module` is the Python file with the user's own functions."""
    path = find_file(name, BUILT_IN, "recipe")
    with reading_settings(path) as keys:
        recipe = convert(keys, Recipe)
    # A scenario's file lies beside the recipe that names it.
    scenarios = (str(path.parent / each) if os.path.isfile(path.parent / each) else each for each in recipe.scenarios)
    recipe = replace(recipe, name=recipe.name or path.stem, scenarios=tuple(scenarios))
    recipe = replace(recipe, module=Path(module).absolute() if module else None)
    try:
        recipe.playbook().check_tables(recipe.tables)
        recipe = replace(recipe, server_options=without_includes(recipe.server_options, path.parent))
        read_options(recipe.server_options)
        if recipe.own_reward:
            own_reward(recipe.own_reward, recipe.module)
    except GoalieError as error:
        raise GoalieError(f"{path}: {error}") from None
    return recipe


def built_in_with(tables: Collection[str]) -> str | None:
    """The one built-in recipe that has just these tables, if there is one."""
    fitting = [path.stem for path in BUILT_IN.glob("*.toml") if open_recipe(path).tables.keys() == set(tables)]
    return fitting[0] if len(fitting) == 1 else None
