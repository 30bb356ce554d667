"""Options and output that several commands share."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import typer

POLICY_HELP = "A policy file, or champion, paper, chase, random or still."

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object instead of text.")]
Seed = Annotated[int, typer.Option(metavar="S", min=0, max=2**63 - 1, help="The seed of all random draws.")]
Protocol = Annotated[int, typer.Option(metavar="V", help="The client version to ask for first, from 14 to 19.")]


def print_json(value: dict[str, Any]) -> None:
    print(json.dumps(value))


@contextmanager
def progress_bar(title: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function that advances the bar. It is drawn only on a terminal, and erased at the end."""
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task(escape(title), total=total)
        yield lambda steps: progress.advance(task, steps)
