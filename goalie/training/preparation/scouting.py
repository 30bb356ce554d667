"""The moments in which a rival had the ball near the goal, from trials against it or from game logs."""

import logging
from collections import Counter, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from goalie.errors import GoalieError, suggestion
from goalie.files import naming_failures
from goalie.physics.pitch import LEFT, OWN_GOAL, SIDE_LETTERS
from goalie.protocol.messages import SeeGlobal
from goalie.records.rcg import is_game_log, read_game_log
from goalie.records.results import Result
from goalie.trials.logged_shots import LoggedShot, shots_in
from goalie.trials.parallel_jobs import play_batches
from goalie.trials.plan import Plan
from goalie.trials.servers.joining import ATTACKERS

RANGE = 32.0  # from the goal
REACH = 1.05  # of a kick, for most player types
VIEWS = 4
MOST_MOMENTS = 10_000  # for each team; the latest are kept
TEST_SHARE = 0.25  # of the logged shots
BUILD_UP_CYCLES = 100

log = logging.getLogger(__name__)


class Moment(NamedTuple):
    views: tuple[SeeGlobal, ...]  # of two cycles before it, of itself, and of the next
    attackers: str  # their team in the views
    side: int  # of the goal that they attack

    @property
    def view(self) -> SeeGlobal:
        return self.views[-2]


Event = tuple[Moment, LoggedShot | None]  # with the shot that it was, if any


class Scouting(NamedTuple):
    team: str
    moments: list[Moment]
    test_shots: list[LoggedShot]  # which came after all of the moments


class _Spotter:
    """It is shown each cycle of open play."""

    def __init__(self, attackers: str, side: int) -> None:
        self.moments: deque[Moment] = deque(maxlen=MOST_MOMENTS)
        self._attackers = attackers
        self._side = side
        self._views: deque[SeeGlobal] = deque(maxlen=VIEWS)

    def see(self, view: SeeGlobal) -> None:
        if self._views and view.time != self._views[-1].time + 1:
            self._views.clear()
        self._views.append(view)
        if len(self._views) == VIEWS and self._has_ball(self._views[-2]):
            self.moments.append(Moment(tuple(self._views), self._attackers, self._side))

    def _has_ball(self, view: SeeGlobal) -> bool:
        """With a goalie to beat, and nobody to dispute it."""
        holders = {player.team for player in view.players if abs(player.pos - view.ball_pos) < REACH}
        is_near = abs(view.ball_pos * self._side - OWN_GOAL) < RANGE
        return holders == {self._attackers} and is_near and all(map(self._has_goalie, self._views))

    def _has_goalie(self, view: SeeGlobal) -> bool:
        return any(player.is_goalie and player.team != self._attackers for player in view.players)


def scout_trials(plan: Plan, jobs: int, on_trial: Callable[[], None]) -> Scouting:
    spotter = _Spotter(ATTACKERS, LEFT)

    def watch(result: Result) -> None:
        for step in (result.trace or [])[:-1]:  # in the last the referee has placed the ball
            spotter.see(step["view"])
        on_trial()

    play_batches((replace(batch, trace="views") for batch in plan.batches((), jobs)), watch, jobs, None)
    return Scouting(plan.scenario.rival or ATTACKERS, list(spotter.moments), [])


def scout_logs(places: Iterable[Path], team: str | None, *, keeps_test: bool) -> Scouting:
    """`places` are game logs or folders of them. Without `team`, the rival is the one team that plays in them all."""
    paths = list(dict.fromkeys(path.resolve() for place in places for path in _logs_at(place)))
    events: dict[str, deque[Event]] = {}
    games = Counter[str]()
    for number, path in enumerate(paths, start=1):
        for name, found in _events_by_team(path).items():
            games[name] += 1
            if name.lower() == team.lower() if team else games[name] == number:
                events.setdefault(name, deque(maxlen=MOST_MOMENTS)).extend(found)
    rival = _the_rival(team, games, len(paths))
    return _split(rival, list(events[rival])) if keeps_test else Scouting(rival, [m for m, _ in events[rival]], [])


def _logs_at(place: Path) -> list[Path]:
    if not place.is_dir():
        return [place]
    with naming_failures("read", place):
        paths = sorted(filter(is_game_log, place.iterdir()))
    if not paths:
        raise GoalieError(f"{place} holds no game log")
    return paths


def _events_by_team(path: Path) -> dict[str, list[Event]]:
    spotters = {letter: _Spotter(letter, -side) for side, letter in SIDE_LETTERS.items()}

    def see(view: SeeGlobal) -> None:
        for spotter in spotters.values():
            spotter.see(view)

    game = read_game_log(path, on_open_play=see)
    if game.cut_short:
        log.warning("%s: %s", path, game.cut_short)
    shots = {shot.time: shot for shot in shots_in(game, path)}
    return {
        name: [(moment, shots.get(moment.view.time)) for moment in spotters[letter].moments]
        for letter, name in game.teams.items()
    }


def _the_rival(team: str | None, games: Counter[str], logs: int) -> str:
    fitting = [name for name in games if (name.lower() == team.lower() if team else games[name] == logs)]
    if len(fitting) == 1:
        return fitting[0]
    if team:
        raise GoalieError(f"no one team in the game logs is named {team!r}{suggestion(team, games)}")
    raise GoalieError(f"say with --team which is the rival; the game logs have {', '.join(games) or 'no team'}")


def _split(team: str, events: Sequence[Event]) -> Scouting:
    """Keep the last shots for the test, and learn nothing from them or from their build-ups."""
    shots = [(at, shot) for at, (_, shot) in enumerate(events) if shot]
    kept = shots[len(shots) - int(TEST_SHARE * len(shots)) :]
    if not kept:
        least = round(1 / TEST_SHARE)
        raise GoalieError(f"the game logs hold {len(shots)} shots on target by {team}, and a test needs {least}")
    end, first = kept[0]
    while end and 0 <= first.time - events[end - 1][0].view.time < BUILD_UP_CYCLES:
        end -= 1
    return Scouting(team, [moment for moment, _ in events[:end]], [shot for _, shot in kept])
