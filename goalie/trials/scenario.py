"""What a goalie is put through. A scenario is a TOML file; docs/scenarios.md describes its keys."""

import logging
from dataclasses import InitVar, asdict, dataclass, replace
from pathlib import Path
from typing import Literal

from goalie.errors import GoalieError
from goalie.mock.options.reading import name_of, read_options, without_includes
from goalie.physics.pitch import HALF_LENGTH, HALF_WIDTH
from goalie.records.rcg import is_game_log
from goalie.records.results import MAX_TRIALS
from goalie.records.scores import Sampling
from goalie.settings import check_range, find_file, read_settings
from goalie.trials.logged_shots import LoggedShot, describe_game
from goalie.world.shots import ShotRules, Span, goalie_spot

BUILT_IN = Path(__file__).parent / "scenarios"
ARMS_LENGTH = 3.0  # a ball that lies nearer to the goalie would be picked up before it could be shot

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class OtherPlayers:
    """Programs that play beside the goalie or against it. In an attack, each starts within `x` and `y`."""

    team: Literal["defenders", "attackers"]
    numbers: Span
    command: str
    x: Span | None = None
    y: Span | None = None

    def __post_init__(self) -> None:
        self.numbers.check_within("numbers", 2 if self.team == "defenders" else 1, 11)
        if self.x and self.y:
            self.x.check_within("x", -HALF_LENGTH, HALF_LENGTH)
            self.y.check_within("y", -HALF_WIDTH, HALF_WIDTH)

    @property
    def shirts(self) -> range:
        return range(int(self.numbers.low), int(self.numbers.high) + 1)


@dataclass(frozen=True)
class AttackRules:
    goalie_off_line: float
    clear_x: float = -15.0
    settle_cycles: int = 12
    max_cycles: int = 150

    def __post_init__(self) -> None:
        check_range("goalie_off_line", self.goalie_off_line, 0, 50)
        check_range("settle_cycles", self.settle_cycles, 1, 40)
        check_range("max_cycles", self.max_cycles, 1, 3000)


@dataclass(frozen=True)
class MatchRules:
    half_seconds: int = 300

    def __post_init__(self) -> None:
        check_range("half_seconds", self.half_seconds, 1, 3000)


@dataclass(frozen=True)
class PenaltyRules:
    """There are none but the server's."""


@dataclass(frozen=True)
class Scenario:
    """It has exactly one of `shots`, `attack`, `match` and `penalties`."""

    name: str = ""
    description: str = ""
    trials: int = 100
    server_options: tuple[str, ...] = ()
    shots: ShotRules | None = None
    logged_shots: tuple[LoggedShot, ...] = ()  # fired in turn, instead of drawn ones
    attack: AttackRules | None = None
    match: MatchRules | None = None
    penalties: PenaltyRules | None = None
    players: tuple[OtherPlayers, ...] = ()
    folder: InitVar[Path] = Path()  # in which included files are looked for first

    def __post_init__(self, folder: Path) -> None:
        check_range("trials", self.trials, 1, MAX_TRIALS)
        if sum(rules is not None for rules in (self.shots, self.attack, self.match, self.penalties)) != 1:
            raise ValueError("a scenario needs exactly one of the sections [shots], [attack], [match] and [penalties]")
        if self.shots and self.players:
            raise ValueError("[[players]] do not go with [shots]")
        if not self.shots and not self.team("attackers"):
            raise ValueError('at least one of the [[players]] must have team = "attackers"')
        if self.attack and not all(players.x and players.y for players in self.players):
            raise ValueError("in an [attack], all [[players]] need x and y")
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
        return Sampling.of(asdict(self))

    def team(self, team: str) -> list[OtherPlayers]:
        return [players for players in self.players if players.team == team]


def open_scenario(name: str | Path) -> Scenario:
    """A built-in scenario by its name, a scenario file, or the shots in a game log."""
    path = find_file(name, BUILT_IN, "scenario")
    if is_game_log(path):
        return _from_game_log(path)
    scenario = read_settings(path, Scenario, folder=path.parent)
    return replace(scenario, name=scenario.name or path.stem)


def _from_game_log(path: Path) -> Scenario:
    rules, game = ShotRules(goalie_off_line=3.0, distance=Span(1, 1), angle=Span(0, 0)), describe_game(path)
    found = [LoggedShot(**shot) for shot in game["shots"]]
    shots = tuple(shot for shot in found if abs(complex(shot.x, shot.y) - goalie_spot(rules)) > ARMS_LENGTH)
    if game["cut_short"]:
        log.warning("%s: %s", path, game["cut_short"])
    if len(shots) < len(found):
        log.warning("left out %d shots from within %g m of the goalie's spot", len(found) - len(shots), ARMS_LENGTH)
    if not shots:
        raise GoalieError(f"{path} holds no shot on target that can be set up")
    return Scenario(path.name, "The shots of a game log", len(shots), shots=rules, logged_shots=shots)
