"""What code has to supply before a table can play: when to ask it, its features, and its actions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from goalie.errors import GoalieError, suggestion
from goalie.keeper.belief.state import Belief
from goalie.physics.acts import Act

NO_TABLE = -1
NO_ACTION = -1

Memory = TypeVar("Memory")


@dataclass(frozen=True)
class Playbook(Generic[Memory]):
    """Each cycle of open play runs `consult`; if that names a table, `describe` and a look-up; then `act`.

    Tables, features and actions are numbered by their places in the tuples of names. A policy's table may use
    any of the features and actions, in any order.
    """

    tables: tuple[str, ...]
    features: tuple[str, ...]
    actions: tuple[str, ...]
    new_memory: Callable[[], Memory]
    consult: Callable[[Belief, Memory], int]
    describe: Callable[[Belief, Memory], tuple[float, ...]]
    act: Callable[[Belief, Memory, int], Act]
    guard: Callable[[Belief], Act]  # while the ball is dead and not the goalie's to play
    uses_focus: bool = False  # keep the focus point on the ball
    own_features: tuple[Callable[[Belief], float], ...] = ()  # a user's; their names are the last of `features`

    def check_tables(self, tables: object) -> None:
        """Raise unless each table supports its features and actions."""

    def feature_numbers(self, names: tuple[str, ...]) -> list[int]:
        return _numbers(names, self.features, "feature")

    def action_numbers(self, names: tuple[str, ...]) -> list[int]:
        return _numbers(names, self.actions, "action")


def _numbers(names: tuple[str, ...], known: tuple[str, ...], what: str) -> list[int]:
    for name in names:
        if name not in known:
            raise GoalieError(f"unknown {what} {name!r}{suggestion(name, known)}")
    return [known.index(name) for name in names]
