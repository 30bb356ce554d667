from pathlib import Path
from typing import Annotated

import typer

import goalie
from goalie.cli.common import AsJson, Force, print_summary


def report(
    folders: Annotated[list[Path], typer.Argument(metavar="DIR...", help="Folders that `goalie trial --out` wrote.")],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The page.  [default: report.html in the first folder]")
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Write one self-contained HTML page about one or more runs."""
    print_summary(goalie.report(folders, out=out, force=force), "Wrote {out}", as_json)
