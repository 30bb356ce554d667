import numpy as np
import pytest

from goalie.studies.cart import learners, reproduce_cart
from goalie.studies.cart.task import GRIDS, LEFT, RIGHT, Grid, time_optimal


def test_a_push_follows_the_papers_equations():
    grid = GRIDS[0]
    x, v = grid.push(np.array([[0.1 / grid.reach, 0.2 / grid.top_speed]]), np.array([RIGHT]))[0]
    assert (x * grid.reach, v * grid.top_speed) == pytest.approx((0.1 + 0.02 * 0.2, 0.2 + 0.02 * 1 / 2))


def seconds_to_rest(grid, sign):
    """From each point, by pushing one way and then the other until x = v = 0. Infinite where that cannot be done.

    This solves the equations of motion at 0.5 m/s², and knows no switching curve.
    """
    x, v = sign * (grid.points * [grid.reach, grid.top_speed]).T
    squared_peak = v**2 / 2 - 0.5 * x  # of the speed at which the push is reversed
    peak = np.sqrt(squared_peak.clip(0))
    return np.where((squared_peak >= 0) & (peak >= v), (2 * peak - v) / 0.5, np.inf)


def slower_first_pushes(grid, controller):
    right, left = seconds_to_rest(grid, 1), seconds_to_rest(grid, -1)
    # On the curve itself, a first push that lasts no time may go either way.
    x, v = (grid.points * [grid.reach, grid.top_speed]).T
    stops_at_centre = np.isclose(x + v * np.abs(v) / (2 * 0.5), 0)
    is_slower = np.where(controller(grid.points) == RIGHT, right > left, left > right)
    return np.count_nonzero(is_slower & ~stops_at_centre)


@pytest.mark.parametrize("grid", GRIDS)
def test_the_analytic_controller_begins_the_quickest_way_to_rest_from_every_point(grid):
    assert slower_first_pushes(grid, time_optimal) == 0


@pytest.mark.parametrize(
    "curve", [lambda v: 0.98 * v * abs(v), lambda v: 1.02 * v * abs(v), lambda v: v, lambda v: v**3, lambda v: v * v]
)
def test_a_wrong_switching_curve_does_not(curve):
    assert (
        slower_first_pushes(GRIDS[0], lambda states: np.where(-states[:, 0] > curve(states[:, 1]), RIGHT, LEFT)) > 100
    )


def test_the_steps_that_learners_are_held_to_are_near_the_minimum_time():
    """Rest is a small box, which saves a little, and whole steps overshoot, which costs a little more."""
    grid = GRIDS[0]
    least = np.minimum(seconds_to_rest(grid, 1), seconds_to_rest(grid, -1))
    excess = 0.02 * grid.optimum[0] - least
    assert -0.25 < excess.min() < excess.max() < 0.75
    assert 0 < excess.mean() < 0.25


def test_the_mark_itself_never_fails_and_a_constant_push_nearly_always():
    assert GRIDS[0].failures(time_optimal) == (0, 0)
    assert GRIDS[0].failures(lambda states: np.full(len(states), LEFT))[1] > 0.95


def test_the_repair_is_what_makes_qlvq_work(monkeypatch):
    monkeypatch.setattr(learners, "LESSONS", 400_000)
    findings = reproduce_cart([0], grids=[Grid(161, 57, 0.28)])
    methods = findings.figures["grids"]["57 × 161"]["methods"]
    assert methods["QLVQ as printed"][0]["failures_on_grid"] > 0.8
    assert methods["QLVQ repaired"][0]["failures_on_grid"] < 0.05
    assert methods["Q-learning"][0]["failures_on_grid"] < 0.05
    assert len(findings.sheet.pictures) == 1
