"""How a policy was made, and pictures of what it does."""

import itertools
import math
from pathlib import Path
from typing import Any

import numpy as np
from matplotlib import colormaps, rc_context
from matplotlib.figure import Figure

from goalie.errors import GoalieError
from goalie.files import bears_mark, check_writable
from goalie.policy.table import Floats, Policy, Table
from goalie.reports.figure_page import Sheet, new_figure

BINS = 8  # along each feature, when looking for the two that best explain a table
MOST_FEATURES = 16  # that are considered
MOST_ACTIONS = 19  # that get a colour of their own


def describe_policy(policy: Policy) -> dict[str, Any]:
    """What `goalie inspect --json` prints."""
    tables = {
        name: {
            "cells": len(table.q),
            "unvisited_cells": int(np.count_nonzero(table.visits.sum(axis=1) == 0)),
            "visits": int(table.visits.sum()),
            "features": list(table.features),
            "action_shares": dict(zip(table.actions, _shares(table).sum(axis=0).round(4).tolist(), strict=True)),
        }
        for name, table in policy.tables.items()
    }
    made = {"fingerprint": policy.fingerprint(), "seed": policy.seed, "recipe": policy.recipe}
    return made | {"history": policy.history, "tables": tables}


def inspect_policy(policy: Policy, name: str, out: str | Path, *, force: bool = False) -> Sheet:
    """Write the page to `out`. Without `force`, it replaces nothing but a page about this very policy."""
    out = Path(out)
    facts = describe_policy(policy)
    sheet = Sheet(f"The policy {name}", subject=f"policy {facts['fingerprint']}")
    check_writable(out, may_exist=force or bears_mark(out, sheet.mark.encode()))
    with rc_context({"text.parse_math": False}):  # a name with dollar signs stays text
        try:
            sheet.add_table("How it was made", [("Setting", "Value"), *_origin(policy)], words=2)
            if policy.history.get("curve"):
                sheet.add_figure("learning curve", _draw_curve(policy.history["curve"]), _CURVE)
        except (TypeError, ValueError, LookupError, AttributeError, ArithmeticError) as error:
            raise GoalieError(f"{name} has a damaged record of its training ({error!r})") from None
        rows = [("Table", "Features", "Cells", "Never visited", "Visits")]
        for title, table in facts["tables"].items():
            cells, unvisited, visits = (f"{table[key]:,}" for key in ("cells", "unvisited_cells", "visits"))
            rows.append((title, ", ".join(table["features"]) or "none", cells, unvisited, visits))
        sheet.add_table("Its tables", rows, words=2)
        for title, table in policy.tables.items():
            shares = sorted(facts["tables"][title]["action_shares"].items(), key=lambda item: -item[1])
            rows_ = [("Action", "Share"), *((action, f"{share:.1%}") for action, share in shares)]
            sheet.add_table(f"What {title} prefers", rows_, _SHARES)
            if table.features:
                sheet.add_figure(title, _draw_table(table), _MAP)
    sheet.write(out)
    return sheet


_CURVE = "The save rate while it learned. On-line that includes its random choices, so the finished policy saves more."
_SHARES = (
    "The action of highest value in each cell, which counts as often as training visited it. "
    "When that action is impossible, the goalie takes the best possible one instead."
)
_MAP = "Each dot is a cell, larger if often visited, over the two features that best explain the choice of action."


def _origin(policy: Policy) -> list[tuple[str, str]]:
    recipe = policy.recipe
    history = policy.history
    if not recipe:
        return [("Recipe", "none; it was not trained")]
    kinds = [*dict.fromkeys(recipe["scenarios"]), *["attacks"] * bool(recipe.get("attacks"))]
    rewards = [f"{outcome} {reward:g}" for outcome, reward in recipe["rewards"].items() if reward]
    rows = {
        "Recipe": f"{recipe['name']}, with seed {policy.seed}",
        "Episodes": ", ".join(kinds),
        "Server options": " ".join(recipe.get("server_options", ())),
        "Rewards": ", ".join(filter(None, [*rewards, recipe.get("own_reward")])),
        "Learning": "discount {discount:g}, rate power {rate_power:g}, trace {trace:g}".format_map(recipe),
        "Own module": recipe.get("module"),
    }
    if history:
        progress = f"{history['learned']:,}"
        if history["learned"] < history["planned"]:
            progress += f" of {history['planned']:,}"
        rows["Learned from"] = f"{progress} episodes ({history['source']})"
        rows["Refines the policy"] = history["inputs"].get("start", "")[:12]
    rows["Fingerprint"] = policy.fingerprint()[:12]
    return [(title, str(text)) for title, text in rows.items() if text]


def _shares(table: Table) -> Floats:
    """Of all decisions, for each cell and action. Actions that are worth the same take equal parts."""
    is_best = table.q == table.q.max(axis=1, keepdims=True)
    visits = np.maximum(table.visits.sum(axis=1), 1e-9)
    shares: Floats = is_best / is_best.sum(axis=1, keepdims=True) * (visits / visits.sum())[:, None]
    return shares


def _telling_features(table: Table) -> tuple[int, int]:
    """The two whose coarse grid most often agrees with the table's choice."""
    shares = _shares(table)
    count = min(BINS, 1 + math.isqrt(len(table.q) // 8))
    bins = []
    for column in table.codebook.T[:MOST_FEATURES]:
        bins.append(np.searchsorted(np.quantile(column, np.linspace(0, 1, count + 1)[1:-1]), column))

    def agreement(pair: tuple[int, int]) -> float:
        votes = np.zeros((BINS, BINS, len(table.actions)))
        np.add.at(votes, (bins[pair[0]], bins[pair[1]]), shares)
        return float(votes.max(axis=2).sum())

    return max(itertools.combinations(range(len(bins)), 2), key=agreement, default=(0, 0))


def _draw_table(table: Table) -> Figure:
    has_values = np.ptp(table.q.max(axis=1)) > 0  # which QLVQ's prototypes have not
    figure, (choices, *values) = new_figure(1 + int(has_values), height=4.8, sharex=True, sharey=True)
    across, up = _telling_features(table)
    x, y = table.codebook[:, across], table.codebook[:, up]
    shares = _shares(table)
    sizes = 2.0 + np.minimum(150.0, 700.0 * np.sqrt(shares.sum(axis=1)))
    colours = np.minimum(np.arange(len(table.actions)), MOST_ACTIONS)
    palette = np.concatenate([colormaps["tab20"](range(first, 20, 2)) for first in (0, 1)])
    choices.scatter(x, y, sizes, palette[colours[table.q.argmax(axis=1)]], alpha=0.8, linewidths=0)
    for action in range(min(len(colours), MOST_ACTIONS + 1)):
        choices.scatter(
            [],
            [],
            color=palette[colours[action]],
            label=table.actions[action] if colours[action] < MOST_ACTIONS else "others",
        )
    figure.legend(loc="outside lower center", ncols=7, frameon=False)
    choices.set(title="Best action", xlabel=table.features[across], ylabel=table.features[up])
    for axes in values:
        figure.colorbar(axes.scatter(x, y, sizes, table.q.max(axis=1), linewidths=0), ax=axes)
        axes.set(title="Its Q value", xlabel=table.features[across])
    return figure


def _draw_curve(curve: list[list[int]]) -> Figure:
    figure, (axes,) = new_figure(height=3.0)
    learned, played, saved = np.array(curve, float).T
    axes.plot(learned, 100.0 * saved / played, marker=".")
    axes.set(xlabel="episodes learned from", ylabel="saved, %", xlim=(0, None))
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.grid(alpha=0.3)
    return figure
