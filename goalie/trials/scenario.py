"""What a goalie is put through. A scenario is a TOML file; docs/scenarios.md describes its keys."""

from dataclasses import InitVar, asdict, dataclass, field, replace
from pathlib import Path
from typing import Annotated, Any

from goalie.errors import GoalieError
from goalie.mock.options.reading import name_of, read_options, without_includes
from goalie.records.rcg import is_game_log
from goalie.records.results import MAX_TRIALS
from goalie.records.save_rates import Sampling
from goalie.settings import check_keys, convert, find_file, keys_of, reading_settings, within
from goalie.trials.kinds import KINDS
from goalie.trials.kinds.kind import Kind
from goalie.trials.kinds.shots import shots_from_log
from goalie.trials.other_players import OtherPlayers

BUILT_IN = Path(__file__).parent / "scenarios"


@dataclass(frozen=True)
class Scenario:
    kind: Kind = field(metadata={"is_key": False})  # in a file, the section that bears a kind's name
    name: str = ""
    description: str = ""
    trials: Annotated[int, within(1, MAX_TRIALS)] = 100
    server_options: tuple[str, ...] = ()
    players: tuple[OtherPlayers, ...] = ()
    # The team that has replaced its attackers. A training's checkpoint knows a scenario by its repr.
    rival: str | None = field(default=None, repr=False, metadata={"is_key": False})
    folder: InitVar[Path] = Path()  # in which included files are looked for first

    def __post_init__(self, folder: Path) -> None:
        self.kind.check_players(self.players)
        shirts = [(players.team, number) for players in self.players for number in players.shirts]
        if len(set(shirts)) < len(shirts):
            raise ValueError("two [[players]] of one team have the same number")
        try:
            object.__setattr__(self, "server_options", without_includes(self.server_options, folder))
            read_options(self.server_options)
        except GoalieError as error:
            raise ValueError(f"server_options: {error}") from None

    @property
    def realtime(self) -> bool | None:
        """The pace that its options ask for, if they ask for one."""
        is_set = "server::synch_mode" in map(name_of, self.server_options)
        return not read_options(self.server_options).server["synch_mode"] if is_set else None

    @property
    def sampling(self) -> Sampling:
        return self.kind.sampling(self.players)

    def as_data(self) -> dict[str, Any]:
        """With the keys of its file, and any rival."""
        data = asdict(self)
        if self.rival is None:
            del data["rival"]  # as in older runs, which can then be continued
        data[self.kind.section] = data.pop("kind")
        return data


def open_scenario(name: str | Path) -> Scenario:
    """A built-in scenario by its name, a scenario file, or the shots in a game log."""
    path = find_file(name, BUILT_IN, "scenario")
    if is_game_log(path):
        shots = shots_from_log(path)
        return Scenario(shots, path.name, "The shots of a game log", len(shots.logged))
    sections = [kind.section for kind in KINDS]
    with reading_settings(path) as keys:
        check_keys(keys, [*sections, *keys_of(Scenario)])
        kinds = [convert(keys.pop(kind.section), kind, kind.section) for kind in KINDS if kind.section in keys]
        if len(kinds) != 1:
            raise ValueError(f"a scenario needs exactly one of the sections [{'], ['.join(sections)}]")
        scenario = convert(keys, Scenario, kind=kinds[0], folder=path.parent)
    return replace(scenario, name=scenario.name or path.stem)
