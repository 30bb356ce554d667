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


def paired_interval(only_first: int, only_second: int, pairs: int) -> tuple[float, float]:
    """For the first rate minus the second, from the pairs that differ (Bonett and Price's adjusted Wald)."""
    first, second = (only_first + 1) / (pairs + 2), (only_second + 1) / (pairs + 2)
    spread = Z95 * math.sqrt((first + second - (first - second) ** 2) / (pairs + 2))
    return max(-1.0, first - second - spread), min(1.0, first - second + spread)


class Scoreboard:
    """Counts each goalie's trials, each once, in one byte apiece."""

    def __init__(self, goalies: Sequence[str]) -> None:
        self._goals = {name: bytearray() for name in goalies}
        self._outcomes = {name: Counter[str]() for name in goalies}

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
        return True

    def figures(self) -> list[dict[str, Any]]:
        figures = []
        for name, outcomes in self._outcomes.items():
            trials, saves = outcomes.total(), self._goals[name].count(0)
            figures.append(
                {
                    "goalie": name,
                    "trials": trials,
                    "save_rate": saves / trials if trials else None,
                    "ci95": list(wilson_interval(saves, trials)),
                    "outcomes": {outcome: outcomes[outcome] for outcome in OUTCOMES},
                }
            )
        return figures

    def differences(self) -> list[dict[str, Any]]:
        """Each later goalie against the first, on the set-ups that both have faced."""
        first, *others = self._goals
        differences = []
        for name in others:
            shared = min(len(self._goals[name]), len(self._goals[first]))
            own, base = (np.array(self._goals[goalie][:shared], np.int64) for goalie in (name, first))
            both = (own != _UNPLAYED) & (base != _UNPLAYED)
            own, base, pairs = own[both], base[both], int(both.sum())
            better, worse = int((own < base).sum()), int((own > base).sum())
            if pairs:
                interval = list(paired_interval(better, worse, pairs))
                differences.append(
                    {
                        "goalie": name,
                        "against": first,
                        "pairs": pairs,
                        "difference": (better - worse) / pairs,
                        "ci95": interval,
                    }
                )
        return differences
