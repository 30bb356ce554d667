"""The built-in policies, and the playbook that each policy needs."""

import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from goalie.errors import GoalieError, suggestion
from goalie.keeper.playbooks.champion import CHAMPION
from goalie.keeper.playbooks.own_code import own_features
from goalie.keeper.playbooks.paper import MACROS, PAPER, PUBLISHED_OFFSETS
from goalie.keeper.playbooks.playbook import Playbook, TableNames
from goalie.policy import Policy, Table, load_policy

DEFAULT_POLICY = "champion"
PLAYBOOKS: tuple[Playbook, ...] = (PAPER, CHAMPION)

_TRAINED = Path(__file__).parent / "trained"
_UNTRAINED = {
    "chase": (MACROS[0],),
    "random": tuple(map(MACROS.__getitem__, PUBLISHED_OFFSETS)),
    "still": ("stand_still",),
}


def find_policy(name: str | Path) -> Policy:
    """A built-in policy by its name, or a policy file, as data only."""
    trained = {path.stem: path for path in _TRAINED.glob("*.npz")}
    if actions := _UNTRAINED.get(str(name).lower()):
        return Policy({PAPER.tables[0]: Table.untrained(actions)})
    path = trained.get(str(name).lower(), Path(name))
    if not os.path.exists(path):  # which, unlike `Path.exists`, copes with any name
        known = suggestion(str(name), [*trained, *_UNTRAINED])
        raise GoalieError(f"{str(name)!r} is neither a file nor a built-in policy{known}")
    return load_policy(path)


def open_policy(name: str | Path, module: str | Path | None = None) -> Policy:
    """The same, ready to play. `module` is the Python file that defines any features of the user's own."""
    policy = find_policy(name)
    path = Path(module).absolute() if module else None
    try:
        needs_module = playbook_for(policy.tables, path).own_features
    except GoalieError as error:
        raise GoalieError(f"cannot play {name}: {error}") from None
    return replace(policy, module=path) if needs_module else policy


def playbook_for(tables: Mapping[str, TableNames], module: Path | None = None) -> Playbook:
    """The playbook, cut down to these tables. Raises `GoalieError` unless it and the module have all that they name."""
    whole = next((each for each in PLAYBOOKS if tables and tables.keys() <= set(each.tables)), None)
    if whole is None:
        known = [name for playbook in PLAYBOOKS for name in playbook.tables]
        if strays := [name for name in tables if name not in known]:
            raise GoalieError(f"unknown table {strays[0]!r}{suggestion(strays[0], known)}")
        groups = "; or of ".join(", ".join(playbook.tables) for playbook in PLAYBOOKS)
        raise GoalieError(f"the tables must be some of {groups}")
    own = own_features({name for table in tables.values() for name in table.features}, whole.features, module)
    playbook = replace(
        whole, specs=tuple(spec for spec in whole.specs if spec.name in tables), own_features=tuple(own.items())
    )
    for table in tables.values():
        playbook.feature_numbers(table.features)
        playbook.action_numbers(table.actions)
    return playbook
