"""Section 6 of Fernández and Borrajo's "VQQL", on today's physics, with each published figure beside ours."""

import itertools
import math
from collections import defaultdict
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from goalie.keeper.playbooks.paper import FEATURES
from goalie.learning import design_codebook
from goalie.policy.table import Floats
from goalie.reports.figure_page import Sheet, new_figure
from goalie.studies.findings import Findings, Progress, spread, unwatched
from goalie.studies.vqql.questions import QUESTIONS
from goalie.studies.vqql.task import PaperTask

SEEDS = 3
SIZES = tuple(2**power for power in range(1, 15))
SCALAR_STEPS = np.array([1.0, 4.0, 0.2, 4.0])  # twice the greatest error that the paper allows in each feature
MEASURES = {"plain": "plain squared error, as in the paper", "weighted": "the weights of the paper recipe"}
# The paper's plots are lost, so these are the figures that its text gives.
PUBLISHED_RATES = {"random": 0.20, "chase": 0.25, "best": 0.60}


def reproduce_vqql(
    seeds: Sequence[int] = range(SEEDS),
    *,
    sizes: Sequence[int] = SIZES,
    episodes: int = 150_000,
    tests: int = 5000,
    on_progress: Progress = unwatched,
) -> Findings:
    """For each seed, learn off-line from `episodes` shots, and test on `tests` others."""
    rates: dict[str, dict[Any, list[float]]] = defaultdict(lambda: defaultdict(list))
    steps = itertools.count()
    total = len(seeds) * (1 + len(sizes) + len(QUESTIONS))
    for seed in reversed(seeds):  # the first seed's states are the ones that are drawn
        on_progress(next(steps), total, "collecting")
        task = PaperTask(seed, episodes, tests)
        for name in ("random", "chase"):
            rates["baselines"][name].insert(0, task.save_rate(name))
        for cells in sizes:
            on_progress(next(steps), total, f"{cells:,} cells")
            plain = task.varied(cells=cells, features=dict.fromkeys(FEATURES, 1.0))
            for measure, recipe in (("plain", plain), ("weighted", task.varied(cells=cells))):
                rates[measure][cells].insert(0, task.save_rate(task.learn(recipe)))
        for question, experiment in QUESTIONS.items():
            on_progress(next(steps), total, question)
            rates["questions"][question].insert(0, experiment(task))
    figures = {
        "seeds": list(seeds),
        "states": len(task.states),
        "episodes": episodes,
        "tests": tests,
        "distortion": {cells: design_codebook(task.states, cells).distortion for cells in (1, *sizes)},
        "scalar": _scalar_quantization(task.states),
        "save_rates": {name: dict(found) for name, found in rates.items()},
    }
    return Findings(figures, _report(figures, task.states))


def _scalar_quantization(states: Floats) -> dict[str, float]:
    offsets = (states - states.min(axis=0)) / SCALAR_STEPS
    levels = np.floor(offsets)
    errors = (offsets % 1.0 - 0.5) * SCALAR_STEPS
    return {
        "cells": math.prod(int(most) + 1 for most in levels.max(axis=0)),
        "cells_used": len(np.unique(levels, axis=0)),
        "distortion": float((errors**2).sum(axis=1).mean()),
    }


def _report(figures: dict[str, Any], states: Floats) -> Sheet:
    sheet = Sheet("VQQL, reproduced")
    rates = figures["save_rates"]
    method = (
        f"Each of {len(figures['seeds'])} seeds designs its codebooks from {figures['states']:,} states, learns "
        f"off-line from {figures['episodes']:,} shots of random play, and is tested on {figures['tests']:,} others, "
        "all in compiled episodes. Brackets hold the range over the seeds."
    )
    sheet.add_table("The paper's claims", _claims(figures), method, words=2)
    sheet.add_figure("figure1", _draw_distortion(figures), "Figure 1. Average distortion by the codebook's size.")
    sheet.add_figure(
        "figure2", _draw_states(states), "Figure 2. Distance and direction of the states, and of a codebook."
    )
    sheet.add_figure("figure3", _draw_rates(rates), "Figure 3. Save rate by the codebook's size. Bands span the seeds.")
    by_size = (
        (f"{n:,}", f"{figures['distortion'][n]:.2f}", *(spread(rates[m][n]) for m in MEASURES)) for n in rates["plain"]
    )
    sheet.add_table("By size", [("Cells", "Distortion", "Saved, plain error", "Saved, weighted"), *by_size])
    answers = ((question, spread(found)) for question, found in rates["questions"].items())
    note = "Each table has 1,024 cells, and the usual number of shots to learn from. Codebooks use the weighted error."
    sheet.add_table("The open questions", [("Variant", "Saved"), *answers], note)
    return sheet


def _claims(figures: dict[str, Any]) -> list[tuple[str, str, str]]:
    distortion = figures["distortion"]
    scalar = figures["scalar"]
    rates = figures["save_rates"]
    plain = rates["plain"]
    rows = [("", "Published", "Ours")]

    def at(cells: int, claim: str, published: str, ours: str = "") -> None:
        if cells in plain:
            rows.append((f"{claim}, {cells:,} cells", published, ours or spread(plain[cells])))

    for cells in (64, 256):
        share = distortion.get(cells, math.nan) / distortion[1]
        at(cells, "Distortion", "practically 0", f"{distortion.get(cells, 0):.1f}, {share:.1%} of one cell's")
    at(2048, "Distortion", "under 2.0", f"{distortion.get(2048, 0):.2f}")
    rows.append(
        ("Scalar quantization, cells", "1,950,750", f"{scalar['cells']:,}, of which {scalar['cells_used']:,} used")
    )
    rows.append(("Scalar quantization, distortion", "2.7 (its terms add up to 2.07)", f"{scalar['distortion']:.2f}"))
    rows += [
        (f"Saved, {name}", f"{PUBLISHED_RATES[name]:.0%}", spread(found)) for name, found in rates["baselines"].items()
    ]
    at(64, "Saved", "as at random")
    at(1024, "Saved", "close to 60%, the best")
    at(4096, "Saved", "less again")
    at(16384, "Saved", "less again")
    for measure in MEASURES:
        cells, found = max(rates[measure].items(), key=lambda item: sum(item[1]))
        published = "1,024 cells" if measure == "plain" else "not tried"
        rows.append((f"The best size, {measure} error", published, f"{cells:,} cells, {spread(found)}"))
    return rows


def _draw_distortion(figures: dict[str, Any]) -> Figure:
    figure, both = new_figure(2, sharex=True)
    for axes, scale in zip(both, ("linear", "log"), strict=True):
        axes.plot(*zip(*figures["distortion"].items(), strict=True), marker="o", label="ours")
        axes.axhline(figures["scalar"]["distortion"], color="C2", ls="--", label="scalar quantization, ours")
        axes.plot(2048, 2.0, "kv", label="published: under 2.0")
        _label_sizes(axes, ylabel=f"distortion, on a {scale} scale", yscale=scale)
    both[1].legend()
    return figure


def _draw_states(states: Floats) -> Figure:
    figure, (left, right) = new_figure(2, sharex=True, sharey=True)
    left.plot(*states[:, :2].T, ".", ms=1, alpha=0.25)
    right.plot(*design_codebook(states, 1024).vectors[:, :2].T, ".", ms=3, color="C3")
    left.set(title=f"(a) {len(states):,} states", xlabel="distance, m", ylabel="direction, degrees")
    right.set(title="(b) 1,024 code vectors", xlabel="distance, m")
    return figure


def _draw_rates(rates: dict[str, Any]) -> Figure:
    figure, (axes,) = new_figure(height=4.8)
    for measure, label in MEASURES.items():
        sizes = list(rates[measure])
        found = 100.0 * np.array(list(rates[measure].values()))
        axes.plot(sizes, found.mean(axis=1), marker="o", label=label)
        axes.fill_between(sizes, found.min(axis=1), found.max(axis=1), alpha=0.2)
    for (name, found), colour in zip(rates["baselines"].items(), ("C2", "C3"), strict=True):
        axes.axhline(100.0 * np.mean(found), color=colour, label=name)
        axes.axhline(100.0 * PUBLISHED_RATES[name], color=colour, ls=":", label=f"{name}, published")
    axes.plot(1024, 100.0 * PUBLISHED_RATES["best"], "k*", ms=12, label="the published best")
    _label_sizes(axes, ylabel="saved, %", ylim=(0, None))
    figure.legend(loc="outside lower center", ncols=4, frameon=False)
    return figure


def _label_sizes(axes: Any, **settings: Any) -> None:
    axes.set_xscale("log", base=2)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.set(xlabel="cells", **settings)
    axes.grid(alpha=0.3)
