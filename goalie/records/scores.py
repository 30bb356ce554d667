"""From trials to rates, with their 95% intervals."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from goalie.records.results import Result

Z95 = 1.959964
OUTCOMES = ("caught", "cleared", "out", "fault", "goal")
_UNPLAYED = 255


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    """Unlike rate ± 2 standard errors, it is still right near 0% and 100%."""
    if trials == 0:
        return 0.0, 1.0
    spread = Z95 * math.sqrt(successes * (trials - successes) / trials + Z95**2 / 4)
    centre, scale = successes + Z95**2 / 2, trials + Z95**2
    return max(0.0, (centre - spread) / scale), min(1.0, (centre + spread) / scale)


def poisson_interval(events: int, periods: int) -> tuple[float, float]:
    """For the rate of events a period: the score interval, as Wilson's is for a share."""
    centre, spread = events + Z95**2 / 2, Z95 * math.sqrt(events + Z95**2 / 4)
    return max(0.0, centre - spread) / periods, (centre + spread) / periods


def paired_interval(only_first: int, only_second: int, pairs: int) -> tuple[float, float]:
    """For the first rate minus the second, from the pairs that differ (Bonett and Price's adjusted Wald)."""
    first, second = (only_first + 1) / (pairs + 2), (only_second + 1) / (pairs + 2)
    spread = Z95 * math.sqrt((first + second - (first - second) ** 2) / (pairs + 2))
    return max(-1.0, first - second - spread), min(1.0, first - second + spread)


class Scoreboard:
    """Counts each goalie's trials, each once, in one byte apiece. In a match, a trial is a half."""

    def __init__(self, goalies: Sequence[str], *, is_match: bool = False) -> None:
        self._is_match = is_match
        self._goals = {name: bytearray() for name in goalies}
        self._outcomes = {name: Counter[str]() for name in goalies}
        self._faults = Counter[str]()

    def __contains__(self, trial: object) -> bool:
        match trial:
            case str(goalie), int(number):
                return number < len(self._goals[goalie]) and self._goals[goalie][number] != _UNPLAYED
        return False

    def __len__(self) -> int:
        return sum(outcomes.total() for outcomes in self._outcomes.values())

    def add(self, result: Result) -> bool:
        """False if that trial has been counted already."""
        if result.goalie not in self._goals or (result.goalie, result.trial) in self:
            return False
        goals = self._goals[result.goalie]
        goals.extend([_UNPLAYED] * (result.trial + 1 - len(goals)))
        goals[result.trial] = min(result.goals, _UNPLAYED - 1)
        self._outcomes[result.goalie][result.outcome] += 1
        self._faults[result.goalie] += result.faults
        return True

    def figures(self) -> list[dict[str, Any]]:
        figures = []
        for name, outcomes in self._outcomes.items():
            trials, goals = outcomes.total(), np.array(self._goals[name], np.int64)
            figure: dict[str, Any] = {"goalie": name, "trials": trials}
            if self._is_match:
                figure["goals"] = conceded = int(goals[goals != _UNPLAYED].sum())
                figure["goals_per_half"] = conceded / trials if trials else None
                figure["ci95"] = list(poisson_interval(conceded, trials or 1))
                figure["faults"] = self._faults[name]
            else:
                saves = int((goals == 0).sum())
                figure["save_rate"] = saves / trials if trials else None
                figure["ci95"] = list(wilson_interval(saves, trials))
                figure["outcomes"] = {outcome: outcomes[outcome] for outcome in OUTCOMES}
            figures.append(figure)
        return figures

    def differences(self) -> list[dict[str, Any]]:
        """Each later goalie's rate minus the first's, on the trials that both have played."""
        first, *others = self._goals
        differences = []
        for name in others:
            shared = min(len(self._goals[name]), len(self._goals[first]))
            own, base = (np.array(self._goals[goalie][:shared], np.int64) for goalie in (name, first))
            both = (own != _UNPLAYED) & (base != _UNPLAYED)
            own, base, pairs = own[both], base[both], int(both.sum())
            if pairs == 0:
                continue
            if self._is_match:  # two halves share nothing but their number, so the counts are independent
                difference = float((own - base).mean())
                spread = Z95 * math.sqrt(own.sum() + base.sum() + Z95**2) / pairs
                interval = difference - spread, difference + spread
            else:
                better, worse = int((own < base).sum()), int((own > base).sum())
                difference, interval = (better - worse) / pairs, paired_interval(better, worse, pairs)
            differences.append(
                {"goalie": name, "against": first, "pairs": pairs, "difference": difference, "ci95": list(interval)}
            )
        return differences


def table_of(summary: dict[str, Any]) -> tuple[list[list[str]], list[str]]:
    """A summary's figures in words: a table with its headings first, and a sentence for each difference."""
    figures = [figure for figure in summary.get("goalies", [summary]) if figure["trials"]]
    is_match = any("goals" in figure for figure in figures)
    if is_match:
        rows = [["goalie", "halves", "goals a half", "95% interval", "goals", "faults"]]
        for f in figures:
            interval, counts = "{:.2f}-{:.2f}".format(*f["ci95"]), map(str, (f["goals"], f["faults"]))
            rows.append([f["goalie"], str(f["trials"]), f"{f['goals_per_half']:.2f}", interval, *counts])
    else:
        rows = [["goalie", "trials", "saved", "95% interval", *OUTCOMES]]
        for f in figures:
            interval, counts = "{:.1%}-{:.1%}".format(*f["ci95"]), map(str, f["outcomes"].values())
            rows.append([f["goalie"], str(f["trials"]), f"{f['save_rate']:.1%}", interval, *counts])
    scale, digits, unit = (1, 2, "goals a half") if is_match else (100, 1, "points")
    sentences = []
    for pair in summary.get("differences", []):
        difference, low, high = (f"{scale * value:+.{digits}f}" for value in (pair["difference"], *pair["ci95"]))
        sentences.append(
            f"{pair['goalie']} against {pair['against']}: {difference} {unit}"
            f" (95% interval {low} to {high}, {pair['pairs']} pairs)"
        )
    return rows, sentences
