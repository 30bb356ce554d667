"""The built-in policies, and the playbook that each policy needs."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

from goalie.errors import GoalieError, suggestion
from goalie.keeper.champion import CHAMPION
from goalie.keeper.paper import MACROS, PAPER
from goalie.keeper.playbook import Playbook
from goalie.policy import Policy, Table, load_policy

DEFAULT_POLICY = "champion"
PLAYBOOKS: tuple[Playbook[Any], ...] = (PAPER, CHAMPION)

_TRAINED = Path(__file__).parent / "trained"
_UNTRAINED = {"chase": ("turn_dash+0",), "random": MACROS, "still": ("stand_still",)}


def open_policy(name: str | Path) -> Policy:
    """A built-in policy by its name, or a policy file."""
    trained = {path.stem: path for path in _TRAINED.glob("*.npz")}
    if actions := _UNTRAINED.get(str(name).lower()):
        return Policy({PAPER.tables[0]: Table.untrained(actions)})
    path = trained.get(str(name).lower(), Path(name))
    if not path.exists():
        known = suggestion(str(name), [*trained, *_UNTRAINED])
        raise GoalieError(f"{str(name)!r} is neither a file nor a built-in policy{known}")
    policy = load_policy(path)
    try:
        playbook = playbook_for(policy.tables)
        for table in policy.tables.values():
            playbook.feature_numbers(table.features)
            playbook.action_numbers(table.actions)
    except GoalieError as error:
        raise GoalieError(f"{path} cannot be played by this release: {error}") from None
    return policy


def playbook_for(tables: Iterable[str]) -> Playbook[Any]:
    names = sorted(tables)
    for playbook in PLAYBOOKS:
        if names == sorted(playbook.tables):
            return playbook
    known = " or ".join(str(list(playbook.tables)) for playbook in PLAYBOOKS)
    raise GoalieError(f"the tables are {names}, but they must be {known}")
