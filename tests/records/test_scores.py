import random

import pytest

from goalie.records.results import Result
from goalie.records.scores import Scoreboard, paired_interval, wilson_interval


def result(goalie, trial, saved):
    return Result(goalie, trial, "caught" if saved else "goal", int(not saved), 0.0, 0.0, 0.0, 1)


def test_wilson_interval():
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson_interval(20, 20) == pytest.approx((0.8389, 1), abs=1e-4)


def test_the_paired_interval_covers_the_truth_95_times_in_100():
    dice, covered = random.Random(1), 0
    for _ in range(1000):
        draws = [dice.random() for _ in range(200)]
        low, high = paired_interval(sum(draw < 0.15 for draw in draws), sum(draw > 0.95 for draw in draws), 200)
        covered += low < 0.1 < high
    assert 930 < covered < 975


def test_each_trial_counts_once_and_only_shared_trials_are_paired():
    scores = Scoreboard(["a", "b"])
    played = [("a", 0, True), ("a", 1, False), ("a", 5, False), ("b", 1, True), ("b", 0, True), ("a", 0, False)]
    assert [scores.add(result(*row)) for row in played] == [True] * 5 + [False]
    assert [(figure["trials"], figure["save_rate"]) for figure in scores.figures()] == [(3, 1 / 3), (2, 1)]
    assert [(pair["pairs"], pair["difference"]) for pair in scores.differences()] == [(2, 0.5)]
