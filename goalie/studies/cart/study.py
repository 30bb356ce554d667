"""Section 5 of Claussen, Gutta and Wechsler: cart centering, with each published figure beside ours."""

import itertools
import operator
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

from goalie.learning.threads import thread_pool
from goalie.reports.figure_page import Sheet, new_figure
from goalie.studies.cart.learners import CartLearner, Learned
from goalie.studies.cart.task import GRIDS, Grid, time_optimal
from goalie.studies.findings import Findings, Progress, spread, unwatched

SEEDS = 5
Q_LEARNING = "Q-learning"
PRINTED = "QLVQ as printed"
REPAIRED = "QLVQ repaired"
METHODS = Q_LEARNING, PRINTED, REPAIRED
PRINTED_CYCLES = {101: 176, 202: 328}
PUBLISHED = {  # failures and cycles, by the grid's velocities
    101: {Q_LEARNING: ("13%", "567, given up"), PRINTED: ("3.9%", f"{PRINTED_CYCLES[101]}")},
    202: {Q_LEARNING: ("11.9%", "1,016, given up"), PRINTED: ("1.8%", f"{PRINTED_CYCLES[202]}")},
}

Scored = tuple[Learned, dict[str, float]]


def reproduce_cart(
    seeds: Sequence[int] = range(SEEDS), *, grids: Sequence[Grid] = GRIDS, on_progress: Progress = unwatched
) -> Findings:
    sheet = Sheet("Cart centering, reproduced")
    figures: dict[str, Any] = {"seeds": list(seeds), "grids": {}}
    steps = itertools.count()
    for grid in grids:
        name = f"{grid.velocities} × {grid.positions}"
        stays = float(grid.optimum[1].mean())
        runs: dict[str, list[Scored]] = {method: [] for method in METHODS}
        with thread_pool() as pool:
            for found in pool.map(operator.call, [partial(run, grid, seed) for run in _RUNS for seed in seeds]):
                for method, scored in found.items():
                    runs[method].append(scored)
                on_progress(next(steps) + 1, len(_RUNS) * len(seeds) * len(grids), name)
        scores = {method: [score for _, score in found] for method, found in runs.items()}
        figures["grids"][name] = {"starts_that_stay": stays, "methods": scores}
        note = (
            f"A start fails if it takes over two steps more than the analytic controller. That keeps to the grid from "
            f"{stays:.1%} of the starts. Brackets hold the range over {len(seeds)} seeds. QLVQ as printed is "
            "given its published number of cycles."
        )
        sheet.add_table(f"The {name} grid", _rows(scores, PUBLISHED.get(grid.velocities, {})), note)
        maps = {"Analytic": Learned(time_optimal, 0, 0)} | {method: runs[method][0][0] for method in METHODS}
        caption = "The first seed's policies. Blue pushes right. The line is the true switching curve."
        sheet.add_figure(f"policies_{grid.velocities}", _draw_maps(grid, maps), caption)
    return Findings(figures, sheet)


def _run_repaired(grid: Grid, seed: int) -> dict[str, Scored]:
    """It leaves Q-learning's table too, after just as many cycles."""
    learner = CartLearner(grid, seed)
    return {REPAIRED: _score(grid, learner.qlvq_repaired()), Q_LEARNING: _score(grid, learner.table())}


def _run_printed(grid: Grid, seed: int) -> dict[str, Scored]:
    return {PRINTED: _score(grid, CartLearner(grid, seed).qlvq_as_printed(PRINTED_CYCLES.get(grid.velocities, 176)))}


_RUNS = _run_repaired, _run_printed


def _score(grid: Grid, learned: Learned) -> Scored:
    failures = dict(zip(("failures", "failures_on_grid"), grid.failures(learned.controller), strict=True))
    return learned, failures | {"cycles": learned.cycles, "size": learned.size}


def _rows(scores: dict[str, list[dict[str, float]]], published: dict[str, tuple[str, str]]) -> list[tuple[str, ...]]:
    rows: list[tuple[str, ...]] = [
        ("", "Failures, of all", "Of those on the grid", "Published", "Cycles", "Published", "Size")
    ]
    for method, runs in scores.items():
        failures = (spread([run[key] for run in runs], 2) for key in ("failures", "failures_on_grid"))
        their_failures, their_cycles = published.get(method, ("", ""))
        cycles = np.mean([run["cycles"] for run in runs])
        rows.append((method, *failures, their_failures, f"{cycles:.0f}", their_cycles, f"{runs[0]['size']:,} numbers"))
    return rows


def _draw_maps(grid: Grid, maps: dict[str, Learned]) -> Figure:
    figure, panels = new_figure(2, 2, height=3.8, sharex=True, sharey=True)
    x, v = grid.reach, grid.top_speed
    speeds = np.linspace(-1.0, 1.0, 200)
    for axes, (name, learned) in zip(panels, maps.items(), strict=True):
        actions = learned.controller(grid.points).reshape(grid.positions, -1).T
        pale = ListedColormap(["#f4b6a6", "#a9cbe8"])
        axes.imshow(actions, pale, vmin=0, vmax=1, origin="lower", extent=(-x, x, -v, v), aspect="auto")
        axes.plot(-x * speeds * np.abs(speeds), v * speeds, "k", lw=1)
        if learned.prototypes:
            colours = np.array(["#b2182b", "#2166ac"])[learned.prototypes.actions]
            axes.scatter(*(learned.prototypes.vectors * [x, v]).T, 12, colours)
        axes.set(title=name, xlabel="position, m", ylabel="velocity, m/s", xlim=(-x, x), ylim=(-v, v))
        axes.label_outer()
    return figure
