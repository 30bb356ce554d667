"""What a goalie is put through. A scenario is a TOML file; docs/scenarios.md describes its keys."""

from dataclasses import dataclass, replace
from pathlib import Path

from goalie.errors import GoalieError
from goalie.mock.options import read_options
from goalie.settings import find_file, read_settings
from goalie.world.shots import ShotRules

BUILT_IN = Path(__file__).parent / "scenarios"


@dataclass(frozen=True)
class Scenario:
    shots: ShotRules
    name: str = ""
    description: str = ""
    server_options: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        try:
            read_options(self.server_options)
        except GoalieError as error:
            raise ValueError(f"server_options: {error}") from None


def open_scenario(name: str | Path) -> Scenario:
    """A built-in scenario by its name, or a scenario file."""
    path = find_file(name, BUILT_IN, "scenario")
    scenario = read_settings(path, Scenario)
    return replace(scenario, name=scenario.name or path.stem)
