"""Successive halving (Karnin, Koren and Somekh, 2013) over the tricks, and the places to play them from."""

import itertools
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from goalie.trials.kinds.tricks import Tricks
from goalie.world.span import Span

DISTANCES = Span(12.0, 16.0), Span(16.0, 20.0)
ANGLES = Span(-45.0, -15.0), Span(-15.0, 15.0), Span(15.0, 45.0)
SET_UPS = tuple(Tricks(distance=distance, angle=angle) for distance, angle in itertools.product(DISTANCES, ANGLES))
FINALISTS = 8, 3  # in the rounds after the first
FIRST_SHARE = 0.1  # of the final test's trials, for each candidate; it doubles with each round

Play = Callable[[Tricks, int], dict[str, Any]]  # this many fresh trials, for their summary


class TrickSearch:
    def __init__(self, play: Play, trials: int) -> None:
        self._play = play
        self._first_trials = max(1, round(FIRST_SHARE * trials))
        self._played = Counter[Tricks]()
        self._kept_out = Counter[Tricks]()

    @property
    def total(self) -> int:
        """The trials that it plays in all."""
        candidates = sum(len(set_up.names) for set_up in SET_UPS), *FINALISTS
        return self._first_trials * sum(count << number for number, count in enumerate(candidates))

    def survey(self) -> dict[str, float]:
        """The first round. Returns the share of each trick that was kept out, from all places together."""
        rates: dict[str, float] = dict.fromkeys(SET_UPS[0].names, 0.0)
        for set_up in SET_UPS:
            figures = self._play(set_up, self._first_trials * len(set_up.names))["tricks"]
            for name in set_up.names:
                self._count(replace(set_up, names=(name,)), figures[name])
                rates[name] += figures[name]["save_rate"] / len(SET_UPS)
        return rates

    def worst(self) -> Tricks:
        """After the survey. Its rate so far is low partly by luck, so it needs a test of its own."""
        candidates = list(self._played)
        for number, count in enumerate(FINALISTS, start=1):
            candidates = sorted(candidates, key=self._rate)[:count]
            for candidate in candidates:
                self._count(candidate, self._play(candidate, self._first_trials << number))
        return min(candidates, key=self._rate)

    def _count(self, candidate: Tricks, figure: dict[str, Any]) -> None:
        self._played[candidate] += figure["trials"]
        self._kept_out[candidate] += round(figure["save_rate"] * figure["trials"])

    def _rate(self, candidate: Tricks) -> float:
        return self._kept_out[candidate] / self._played[candidate]
