"""Options and output that several commands share."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from goalie.reports.sheet import Sheet

POLICY_HELP = "A policy file, or champion, paper, chase, random or still."

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object instead of text.")]
Seed = Annotated[int, typer.Option(metavar="S", min=0, max=2**63 - 1, help="The seed of all random draws.")]
Module = Annotated[
    Path | None, typer.Option(metavar="FILE", help="The Python file with your own features and rewards.")
]
Force = Annotated[bool, typer.Option("--force", help="Replace the output if it exists.")]
Protocol = Annotated[int, typer.Option(metavar="V", help="The client version to ask for first, from 14 to 19.")]


def print_json(value: dict[str, Any]) -> None:
    print(json.dumps(value))


def print_table(rows: Sequence[Sequence[str]], *, words: int = 1) -> None:
    """The first columns hold words, and are set to the left."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = [*map(str.ljust, row[:words], widths), *map(str.rjust, row[words:], widths[words:])]
        print("  ".join(cells).rstrip())


def print_sheet(sheet: "Sheet", page: Path) -> None:
    for table in sheet.tables:
        print(table.title, end="\n\n")
        print_table(table.rows, words=table.words)
        print()
    print(f"Wrote {page}")


@contextmanager
def progress_bar(title: str) -> Iterator[Callable[[int, int, str], None]]:
    """Gives a function to call with the steps done, all steps and a remark. It draws only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total, remark: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        task = progress.add_task(escape(title), total=None)
        yield lambda done, total, remark: progress.update(
            task, completed=done, total=total, description=escape(f"{title} {remark}")
        )
