"""Options and output that several commands share."""

import json
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from goalie.api.output import OnProgress
    from goalie.reports.figure_page import Sheet

POLICY_HELP = "A policy file, or champion, paper, chase, random or still."

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object instead of text.")]
Seed = Annotated[int, typer.Option(metavar="S", help="The seed of all random draws, 0 or more.")]
Module = Annotated[
    Path | None, typer.Option(metavar="FILE", help="The Python file with your own features and rewards.")
]
Force = Annotated[bool, typer.Option("--force", help="Replace the output if it exists.")]
Protocol = Annotated[int, typer.Option(metavar="V", help="The client version to ask for first, from 14 to 19.")]


def print_json(value: dict[str, Any]) -> None:
    print(json.dumps(value))


def print_summary(summary: dict[str, Any], template: str, as_json: bool) -> None:
    print(json.dumps(summary) if as_json else template.format_map(summary))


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
def printed_afterwards(printer: Callable[..., None]) -> Iterator[Callable[..., None]]:
    """Gives a callback whose output waits until the block has ended, however it ends, and its progress bar is gone."""
    with ExitStack() as stack:

        def print_later(*news: Any) -> None:
            stack.callback(printer, *news)

        yield print_later


@contextmanager
def progress_bar() -> Iterator["OnProgress"]:
    """Gives an `on_progress` callback. The bar appears at its first call, and only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total, label: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    progress = Progress(*columns, console=Console(stderr=True), transient=True)
    task = progress.add_task("", total=None)
    with ExitStack() as stack:

        def show(done: int, total: int | None, label: str) -> None:
            progress.update(task, completed=done, total=total, description=escape(label))
            if not progress.live.is_started:
                stack.enter_context(progress)

        yield show
