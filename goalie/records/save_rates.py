"""From trials to rates, with their 95% intervals."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from goalie.errors import GoalieError
from goalie.outcomes import OUTCOME_NAMES
from goalie.records.intervals import (
    paired_interval,
    poisson_difference_interval,
    poisson_interval,
    wilson_interval,
    worth_of_a_trial,
)
from goalie.records.results import PLAYED, Result, Void

# Each void draw might have been a goal or a save, so this many can shift a rate by two points.
VOID_SHARE = 0.02
SPARE_VOID_DRAWS = 5
_UNPLAYED = 255

Ints = NDArray[np.int64]


class BiasError(GoalieError):
    """So many draws were void that the rest are no fair sample."""

    def __init__(self, finding: str, cause: Void | None = None) -> None:
        advice = f", because {cause.reason}, and a rate from the rest would be biased; {cause.advice}" if cause else ""
        super().__init__(finding + advice)


class Sampling(NamedTuple):
    """What a run's trials are, and which of them are alike."""

    is_match: bool = False  # a trial is a half
    trials_per_game: int = 1  # which share a draw of the player types
    logged_shots: int = 0  # which are fired in turn
    tricks: tuple[str, ...] = ()  # which take turns

    @classmethod
    def stored_in(cls, manifest: Mapping[str, Any]) -> "Sampling":
        """Raises KeyError, TypeError or ValueError if the manifest is damaged."""
        if manifest["version"] > 1:
            stored = {"tricks": (), **manifest["sampling"]}
            return cls(
                bool(int(stored["is_match"])),
                max(1, int(stored["trials_per_game"])),
                max(0, int(stored["logged_shots"])),
                tuple(map(str, stored["tricks"])),
            )
        scenario = manifest["scenario"]
        is_match = scenario["match"] is not None
        trials_per_game = 2 if is_match else 1 if scenario["penalties"] is None else 10
        return cls(is_match, trials_per_game, len(scenario["logged_shots"]))

    def as_data(self) -> dict[str, Any]:
        """Older runs have no `tricks`, and can still be continued."""
        return {name: value for name, value in self._asdict().items() if name != "tricks" or value}

    def trick_of(self, trial: int) -> str | None:
        return self.tricks[trial % len(self.tricks)] if self.tricks else None

    def clusters(self, trials: Ints) -> Ints:
        return trials % self.logged_shots if self.logged_shots else trials // self.trials_per_game


@dataclass
class _Tally:
    goals: bytearray = field(default_factory=bytearray)  # by the trial's number
    outcomes: Counter[str] = field(default_factory=Counter)
    sums: Counter[str] = field(default_factory=Counter)
    void_causes: Counter[Void] = field(default_factory=Counter)
    knows_stops: bool = True  # version 1 of the results has none

    def add(self, result: Result) -> None:
        self.goals.extend([_UNPLAYED] * (result.trial + 1 - len(self.goals)))
        self.goals[result.trial] = min(result.goals, _UNPLAYED - 1)
        self.outcomes[result.outcome] += 1
        self.sums.update(
            faults=result.faults, stops=result.stops or 0, wide=result.wide, void=result.void, restarts=result.restarts
        )
        self.knows_stops &= result.stops is not None
        if result.void_cause:
            self.void_causes[result.void_cause] += result.void

    def played(self) -> tuple[Ints, Ints]:
        """The trials' numbers, and their goals."""
        goals = np.array(self.goals, np.int64)
        trials = np.flatnonzero(goals != _UNPLAYED)
        return trials, goals[trials]


class Scoreboard:
    """Counts each goalie's trials, each once, in one byte apiece."""

    def __init__(self, goalies: Sequence[str], sampling: Sampling = Sampling()) -> None:  # noqa: B008 (immutable)
        self._sampling = sampling
        self._tallies = {name: _Tally() for name in goalies}
        self._trick_tallies = {name: {trick: _Tally() for trick in sampling.tricks} for name in goalies}

    def __contains__(self, trial: object) -> bool:
        match trial:
            case str(goalie), int(number):
                goals = self._tallies[goalie].goals
                return number < len(goals) and goals[number] != _UNPLAYED
        return False

    def __len__(self) -> int:
        return sum(tally.outcomes.total() for tally in self._tallies.values())

    def add(self, result: Result) -> bool:
        """False if that trial has been counted already."""
        if (result.goalie, result.trial) in self:
            return False
        self._tallies[result.goalie].add(result)
        if trick := self._sampling.trick_of(result.trial):
            self._trick_tallies[result.goalie][trick].add(result)
        return True

    def add_stored(self, results: Iterable[Result], table: object) -> Iterable[Result]:
        """Count the rows of a table that anyone may have edited, and give those that are new."""
        for result in results:
            trial = f"trial {result.trial} of {result.goalie!r}"
            if result.goalie not in self._tallies or (result.outcome == PLAYED) != self._sampling.is_match:
                raise GoalieError(f"{table} has {trial}, which is no part of this run; correct or remove that row")
            if result.trick not in (None, self._sampling.trick_of(result.trial)):
                raise GoalieError(f"{table} has {trial} with the wrong trick, {result.trick!r}; correct that row")
            if self.add(result):
                yield result
            elif self._tallies[result.goalie].goals[result.trial] != result.goals:
                raise GoalieError(f"{table} has {trial} twice, with different results; were two runs joined?")

    def refuse_bias(self) -> None:
        for name, tally in self._tallies.items():
            trials = tally.outcomes.total()
            void = tally.sums["void"]
            if void > min(SPARE_VOID_DRAWS + VOID_SHARE * trials, 1 + trials / 4):
                cause = max(tally.void_causes, key=tally.void_causes.__getitem__, default=None)
                raise BiasError(f"{void} draws were void in {trials} trials of {name}", cause)

    def figures(self) -> list[dict[str, Any]]:
        return [
            {"goalie": name} | self._figure(tally) | self._trick_figures(name) for name, tally in self._tallies.items()
        ]

    def differences(self) -> list[dict[str, Any]]:
        """Each later goalie's rate minus the first's, on the trials that both have played."""
        first, *others = self._tallies
        differences = []
        for name in others:
            if difference := self._difference(self._tallies[name], self._tallies[first]):
                differences.append(
                    {"goalie": name, "against": first} | difference | self._trick_differences(name, first)
                )
        return differences

    def _figure(self, tally: _Tally) -> dict[str, Any]:
        trials, goals = tally.played()
        clusters = self._sampling.clusters(trials)
        figure = {"trials": len(trials), "independent": len(np.unique(clusters))}
        figure |= (_match_figures if self._sampling.is_match else _save_figures)(tally, goals, clusters)
        return figure | {count: tally.sums[count] for count in ("wide", "void", "restarts")}

    def _trick_figures(self, goalie: str) -> dict[str, Any]:
        """Of the tricks that have been played."""
        figures = {trick: self._figure(tally) for trick, tally in self._trick_tallies[goalie].items() if tally.outcomes}
        if not figures:
            return {}
        return {"tricks": figures, "worst_trick": min(figures, key=lambda trick: figures[trick]["save_rate"])}

    def _difference(self, own: _Tally, base: _Tally) -> dict[str, Any]:
        """Empty if they have no trial in common."""
        own_trials, own_goals = own.played()
        base_trials, base_goals = base.played()
        shared, own_at, base_at = np.intersect1d(own_trials, base_trials, assume_unique=True, return_indices=True)
        if not len(shared):
            return {}
        compare = _match_difference if self._sampling.is_match else _save_difference
        difference, interval = compare(own_goals[own_at], base_goals[base_at], self._sampling.clusters(shared))
        return {"pairs": len(shared), "difference": difference, "ci95": list(interval)}

    def _trick_differences(self, goalie: str, first: str) -> dict[str, Any]:
        differences = {
            trick: difference
            for trick, tally in self._trick_tallies[goalie].items()
            if (difference := self._difference(tally, self._trick_tallies[first][trick]))
        }
        return {"tricks": differences} if differences else {}


def _save_figures(tally: _Tally, goals: Ints, clusters: Ints) -> dict[str, Any]:
    trials = len(goals)
    saves = trials - int(goals.sum())
    worth = worth_of_a_trial(goals, clusters, extremes=(0, 1)) if trials else 1.0
    return {
        "save_rate": saves / trials if trials else None,
        "ci95": list(wilson_interval(worth * saves, worth * trials)),
        "stops": tally.sums["stops"] if tally.knows_stops else None,
        "outcomes": {outcome: tally.outcomes[outcome] for outcome in OUTCOME_NAMES},
    }


def _match_figures(tally: _Tally, goals: Ints, clusters: Ints) -> dict[str, Any]:
    halves = len(goals)
    conceded = int(goals.sum())
    worth = worth_of_a_trial(goals, clusters, variance=conceded / halves) if halves else 1.0
    return {
        "goals": conceded,
        "goals_per_half": conceded / halves if halves else None,
        "ci95": list(poisson_interval(worth * conceded, worth * (halves or 1))),
        "faults": tally.sums["faults"],
    }


def _save_difference(own: Ints, base: Ints, clusters: Ints) -> tuple[float, tuple[float, float]]:
    gains = base - own
    worth = worth_of_a_trial(gains, clusters, extremes=(-1, 1))
    better, worse = int((gains > 0).sum()), int((gains < 0).sum())
    return float(gains.mean()), paired_interval(worth * better, worth * worse, worth * len(gains))


def _match_difference(own: Ints, base: Ints, clusters: Ints) -> tuple[float, tuple[float, float]]:
    worth = worth_of_a_trial(own - base, clusters, variance=float(own.mean() + base.mean()))
    interval = poisson_difference_interval(worth * int(own.sum()), worth * int(base.sum()), worth * len(own))
    return float((own - base).mean()), interval
