"""A run's figures in words, the same for the terminal and the page."""

from collections.abc import Iterator
from typing import Any

from goalie.outcomes import OUTCOME_NAMES

Figure = dict[str, Any]


def title_of(scenario: str, rival: str | None) -> str:
    return f"{scenario} against {rival}" if rival else scenario


def table_of(summary: dict[str, Any]) -> tuple[list[list[str]], list[str]]:
    """A table with its headings first, and the sentences that go under it."""
    figures = [figure for figure in summary.get("goalies", [summary]) if figure["trials"]]
    is_match = any("goals" in figure for figure in figures)
    rows = [row for figure in figures for row in ([_match_cells(figure)] if is_match else _save_rows(figure))]
    is_shown = {
        "trick": any("tricks" in figure for figure in figures),
        "own stops": all(figure.get("stops") is not None for figure in figures),
        "wide": any(figure["wide"] for figure in figures),
        "void": is_match or all(figure["stops"] is not None for figure in figures),
    }
    headings = [heading for heading in rows[0] if is_shown.get(heading, True)]
    table = [headings, *([str(row[heading]) for heading in headings] for row in rows)]
    differences = [line for pair in summary.get("differences", []) for line in _differences(pair, is_match)]
    return table, [*differences, *dict.fromkeys(remark for figure in figures for remark in _remarks(figure))]


def _save_rows(figure: Figure) -> Iterator[dict[str, object]]:
    yield {"goalie": figure["goalie"], "trick": "all"} | _save_cells(figure)
    for trick, part in figure.get("tricks", {}).items():
        label = f"{trick} (worst)" if trick == _worst_trick(figure) else trick
        yield {"goalie": figure["goalie"], "trick": label} | _save_cells(part)


def _worst_trick(figure: Figure) -> str | None:
    """Where there are several."""
    return figure["worst_trick"] if len(figure.get("tricks", ())) > 1 else None


def _save_cells(figure: Figure) -> dict[str, object]:
    return {
        "trials": figure["trials"],
        "kept out": f"{figure['save_rate']:.1%}",
        "95% interval": "{:.1%}-{:.1%}".format(*figure["ci95"]),
        "own stops": f"{(figure['stops'] or 0) / figure['trials']:.1%}",
        **{outcome: figure["outcomes"][outcome] for outcome in OUTCOME_NAMES},
        "wide": figure["wide"],
        "void": figure["void"],
    }


def _match_cells(figure: Figure) -> dict[str, object]:
    return {
        "goalie": figure["goalie"],
        "halves": figure["trials"],
        "goals a half": f"{figure['goals_per_half']:.2f}",
        "95% interval": "{:.2f}-{:.2f}".format(*figure["ci95"]),
        **{count: figure[count] for count in ("goals", "faults", "void")},
    }


def _differences(pair: dict[str, Any], is_match: bool) -> Iterator[str]:
    names = f"{pair['goalie']} against {pair['against']}"
    yield f"{names}: {_difference(pair, is_match)}"
    for trick, part in pair.get("tricks", {}).items():
        yield f"{names} on {trick}: {_difference(part, is_match)}"


def _difference(pair: dict[str, Any], is_match: bool) -> str:
    scale, digits, unit = (1, 2, "goals a half") if is_match else (100, 1, "points")
    difference, low, high = (f"{scale * value:+.{digits}f}" for value in (pair["difference"], *pair["ci95"]))
    return f"{difference} {unit} (95% interval {low} to {high}, {pair['pairs']} pairs)"


def _remarks(figure: Figure) -> Iterator[str]:
    if trick := _worst_trick(figure):
        cells = _save_cells(figure["tricks"][trick])
        yield f"{figure['goalie']}'s worst trick is {trick}: {cells['kept out']} kept out ({cells['95% interval']})."
    if figure["independent"] < figure["trials"]:
        groups = _counted(figure["independent"], "independent group")
        yield (
            f"The {figure['trials']} trials come in {groups}, each with one logged shot"
            " or one draw of the player types. The intervals allow for that."
        )
    if figure["restarts"]:
        times = _counted(figure["restarts"], "time")
        yield f"{figure['goalie']}'s game broke off and was started again {times}. No broken trial is counted."


def _counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
