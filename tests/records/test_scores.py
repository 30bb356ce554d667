import random

import numpy as np
import pytest

from goalie.records.intervals import paired_interval, wilson_interval
from goalie.records.results import Result
from goalie.records.save_rates import Sampling, Scoreboard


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


def coverage(sampling, trials, draw_goals, true_rate):
    """How often the intervals hold the true rate, and the true difference of nothing, for two goalies alike."""
    dice, covered = np.random.default_rng(1), np.zeros(2)
    for _ in range(400):
        scores = Scoreboard(["a", "b"], sampling)
        for name in "ab":
            for trial, goals in enumerate(draw_goals(dice, sampling.clusters(np.arange(trials))).tolist()):
                scores.add(result(name, trial, True)._replace(goals=goals))
        (low, high), (least, most) = scores.figures()[0]["ci95"], scores.differences()[0]["ci95"]
        covered += low <= true_rate <= high, least <= 0 <= most
    return covered / 400


@pytest.mark.parametrize("shots", [1, 3, 10])
def test_intervals_hold_when_a_few_logged_shots_are_fired_in_turn(shots):
    def draw_goals(dice, clusters):
        return (dice.random(len(clusters)) < dice.beta(0.3, 0.7, shots)[clusters]).astype(int)

    assert coverage(Sampling(logged_shots=shots), 100, draw_goals, 0.7).min() > 0.93


def test_intervals_hold_when_halves_share_their_player_types():
    def draw_goals(dice, clusters):
        return dice.poisson(dice.gamma(1.5, 1.0, 20)[clusters])

    assert 0.9 < coverage(Sampling(is_match=True, trials_per_game=2), 40, draw_goals, 1.5).min() < 0.99


@pytest.mark.parametrize("sampling", [Sampling(logged_shots=3), Sampling(trials_per_game=10)])
def test_one_goal_does_not_narrow_the_interval_of_a_few_clusters(sampling):
    lows = []
    for goals in (0, 1):
        scores = Scoreboard(["a"], sampling)
        for trial in range(100):
            scores.add(result("a", trial, trial >= goals))
        lows.append(scores.figures()[0]["ci95"][0])
    assert lows[1] == pytest.approx(lows[0], abs=0.02)
