"""What code has to supply before a table can play: when to ask it, its features, and its actions.

Every function named here takes the belief and the playbook's memory. Those that `training` compiles must stay within
the Python that numba supports.
"""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Protocol

from goalie.errors import GoalieError, suggestion
from goalie.keeper.belief import Belief
from goalie.physics.acts import Act

NO_TABLE = -1
NO_ACTION = -1

Feature = Callable[[Belief, Any], float]  # it goes by its function's name
Condition = Callable[[Belief, Any], bool]


class Features(list[Feature]):
    """A group of features, to which a decorator adds."""

    def add(self, feature: Feature) -> Feature:
        self.append(feature)
        return feature


@dataclass(frozen=True)
class Action:
    name: str
    take: Callable[[Belief, Any], Act]  # a `partial` may fix further arguments, which must be numbers
    is_possible: Condition | None = None  # None if it always is


@dataclass(frozen=True)
class TableSpec:
    """When a table is asked, and the features and actions from which a recipe may choose for it."""

    name: str
    is_asked: Condition
    features: tuple[Feature, ...]
    actions: tuple[Action, ...]


class TableNames(Protocol):
    """What a table and a table's recipe have in common."""

    @property
    def features(self) -> Collection[str]: ...
    @property
    def actions(self) -> tuple[str, ...]: ...


@dataclass(frozen=True)
class Playbook:
    """In each cycle of open play, the first of its tables that applies picks the action.

    Compiled code and stored experience know a table, a feature or an action by its place in `tables`, `features` or
    `actions`. A set of actions is a whole number with one bit for each.
    """

    specs: tuple[TableSpec, ...]
    new_memory: Callable[[], Any]
    assess: Condition  # brings the memory up to date, and says whether there is anything to choose
    carry_on: Callable[[Belief, Any], Act]  # in a cycle without a choice
    guard: Callable[[Belief], Act]  # while the ball is dead and not the goalie's to play
    uses_focus: bool = False  # keep the focus point on the ball
    own_features: tuple[tuple[str, Callable[[Belief], float]], ...] = ()  # a user's, by name

    @cached_property
    def built_in_features(self) -> tuple[Feature, ...]:
        return tuple(dict.fromkeys(feature for spec in self.specs for feature in spec.features))

    @cached_property
    def all_actions(self) -> tuple[Action, ...]:
        """Those that can be impossible come first, so that a few bits hold any set of them."""
        actions = dict.fromkeys(action for spec in self.specs for action in spec.actions)
        return tuple(sorted(actions, key=lambda action: action.is_possible is None))

    @cached_property
    def conditions(self) -> tuple[Condition, ...]:
        return tuple(action.is_possible for action in self.all_actions if action.is_possible)

    @cached_property
    def tables(self) -> tuple[str, ...]:
        return tuple(spec.name for spec in self.specs)

    @cached_property
    def features(self) -> tuple[str, ...]:
        return (*(feature.__name__ for feature in self.built_in_features), *dict(self.own_features))

    @cached_property
    def actions(self) -> tuple[str, ...]:
        return tuple(action.name for action in self.all_actions)

    def feature_numbers(self, names: Iterable[str]) -> list[int]:
        return _numbers(names, self.features, "feature")

    def action_numbers(self, names: Iterable[str]) -> list[int]:
        return _numbers(names, self.actions, "action")

    def offers(self, tables: Mapping[str, TableNames]) -> list[int]:
        """For each table, the set of its actions. One bit stands for all those that are always possible."""
        always = len(self.conditions)
        numbers = (self.action_numbers(tables[name].actions) for name in self.tables)
        return [sum({1 << min(number, always) for number in each}) for each in numbers]

    def check_tables(self, tables: Mapping[str, TableNames]) -> None:
        """Raise unless each table supports the features and actions that it is given."""
        for spec in self.specs:
            features = [*(feature.__name__ for feature in spec.features), *dict(self.own_features)]
            actions = [action.name for action in spec.actions]
            table = tables[spec.name]
            for what, names, supported in (("feature", table.features, features), ("action", table.actions, actions)):
                if strays := [name for name in names if name not in supported]:
                    problem = f"the table {spec.name} does not support the {what} {strays[0]!r}"
                    raise GoalieError(f"{problem}; it has {', '.join(supported)}")


def _numbers(names: Iterable[str], known: tuple[str, ...], what: str) -> list[int]:
    numbers = []
    for name in names:
        if name not in known:
            raise GoalieError(f"unknown {what} {name!r}{suggestion(name, known)}")
        numbers.append(known.index(name))
    return numbers
