from pathlib import Path
from typing import Annotated

import typer

from goalie.cli.common import AsJson, Force, print_json


def report(
    folders: Annotated[list[Path], typer.Argument(metavar="DIR...", help="Folders that `goalie trial --out` wrote.")],
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="The page.  [default: report.html in the first folder]")
    ] = None,
    force: Force = False,
    as_json: AsJson = False,
) -> None:
    """Write one self-contained HTML page about one or more runs."""
    from goalie.reports.page import write_report

    page = write_report(folders, out, force=force)
    if as_json:
        print_json({"out": str(page)})
    else:
        print(f"Wrote {page}")
