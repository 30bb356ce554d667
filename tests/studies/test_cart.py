import numpy as np
import pytest

from goalie.studies import cart_learning
from goalie.studies.cart import reproduce_cart
from goalie.studies.cart_task import GRIDS, LEFT, RIGHT, Grid, time_optimal


def test_a_push_follows_the_papers_equations():
    grid = GRIDS[0]
    x, v = grid.push(np.array([[0.1 / grid.reach, 0.2 / grid.top_speed]]), np.array([RIGHT]))[0]
    assert (x * grid.reach, v * grid.top_speed) == pytest.approx((0.1 + 0.02 * 0.2, 0.2 + 0.02 * 1 / 2))


def test_the_analytic_controller_never_fails_and_a_constant_push_nearly_always():
    assert GRIDS[0].failures(time_optimal) == (0, 0)
    assert GRIDS[0].failures(lambda states: np.full(len(states), LEFT))[1] > 0.95


def test_the_repair_is_what_makes_qlvq_work(monkeypatch):
    monkeypatch.setattr(cart_learning, "LESSONS", 400_000)
    findings = reproduce_cart([0], grids=[Grid(161, 57, 0.28)])
    methods = findings.figures["grids"]["57 × 161"]["methods"]
    assert methods["QLVQ as printed"][0]["failures_on_grid"] > 0.8
    assert methods["QLVQ repaired"][0]["failures_on_grid"] < 0.05
    assert methods["Q-learning"][0]["failures_on_grid"] < 0.05
    assert len(findings.sheet.pictures) == 1
