"""The order of one cycle. The live keeper runs these functions as they are, and `training` compiles them.

1. `belief.state.perceive` brings the belief up to date.
2. `consult` names the table to ask, and the actions that are impossible.
3. `describe` gives the features, from which that table chooses an action.
4. `respond` turns the action into an act.
5. `follow_through` notes what the act will do, and aims the head.
"""

from collections.abc import Callable, MutableSequence, Sequence
from typing import Any, NamedTuple

from goalie.keeper.belief import Belief
from goalie.keeper.belief.state import commit, refocus
from goalie.keeper.playbooks.playbook import NO_ACTION, NO_TABLE, Playbook
from goalie.physics.acts import Act
from goalie.policy.table import Ints, is_in

Switch = Callable[[Sequence[Callable[..., Any]]], Callable[[int, Belief, Any], Any]]


class PlaybookSteps(NamedTuple):
    consult: Callable[[Belief, Any, Sequence[int]], tuple[int, int]]
    describe: Callable[[Belief, Any, int, Any], None]
    respond: Callable[[Belief, Any, int], Act]


def call_by_number(functions: Sequence[Callable[..., Any]]) -> Callable[[int, Belief, Any], Any]:
    return lambda number, belief, memory: functions[number](belief, memory)


def steps_of(
    playbook: Playbook, switch: Switch = call_by_number, prepare: Callable[[Any], Any] = lambda function: function
) -> PlaybookSteps:
    """Compiled code cannot index a list of functions, so it brings its own `switch`, and `prepare`s each step."""
    assess = playbook.assess
    carry_on = playbook.carry_on
    is_asked = switch([spec.is_asked for spec in playbook.specs])
    is_possible = switch(playbook.conditions)
    measure = switch(playbook.built_in_features)
    take = switch([action.take for action in playbook.all_actions])
    table_count = len(playbook.specs)
    condition_count = len(playbook.conditions)
    feature_count = len(playbook.built_in_features)
    supported = _supported_features(playbook)

    def consult(belief: Belief, memory: Any, offers: Sequence[int]) -> tuple[int, int]:
        """`offers` are the policy's, from `Playbook.offers`. A table with no possible action is passed over."""
        if assess(belief, memory):
            for table in range(table_count):
                if is_asked(table, belief, memory):
                    ruled_out = 0
                    for action in range(condition_count):
                        if offers[table] >> action & 1 and not is_possible(action, belief, memory):
                            ruled_out |= 1 << action
                    if offers[table] != ruled_out:
                        return table, ruled_out
        return NO_TABLE, 0

    def describe(belief: Belief, memory: Any, table: int, features: MutableSequence[float]) -> None:
        """Fill in the built-in features. Those that the table does not support are 0."""
        for feature in range(feature_count):
            features[feature] = measure(feature, belief, memory) if supported[table] >> feature & 1 else 0.0

    def respond(belief: Belief, memory: Any, action: int) -> Act:
        act: Act = carry_on(belief, memory) if action == NO_ACTION else take(action, belief, memory)
        return act

    return PlaybookSteps(prepare(consult), prepare(describe), prepare(respond))


def _supported_features(playbook: Playbook) -> tuple[int, ...]:
    """A set for each table, as bits. The last, for `NO_TABLE`, has the features that they all share."""
    sets = [set(spec.features) for spec in playbook.specs]
    number_of = playbook.built_in_features.index
    return tuple(sum(1 << number_of(feature) for feature in each) for each in (*sets, set.intersection(*sets)))


def follow_through(belief: Belief, act: Act, uses_focus: bool) -> tuple[float, float]:
    """Returns how far to turn the neck, and how far to move the focus point."""
    neck_turn = commit(belief, act)
    return neck_turn, refocus(belief) if uses_focus else 0.0


def ruled_out_columns(ruled_out: int, actions: Sequence[int] | Ints) -> int:
    """The same set, with a bit for each of a table's columns. `actions` has the playbook's number for each column."""
    columns = 0
    if ruled_out:
        for column in range(len(actions)):
            columns |= int(is_in(ruled_out, actions[column])) << column
    return columns
