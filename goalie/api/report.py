"""`goalie.report`"""

from collections.abc import Iterable
from pathlib import Path

from goalie.api.argument_types import with_checked_types
from goalie.api.options import listed
from goalie.api.output import Summary
from goalie.reports.page import write_report


@with_checked_types
def report(
    folders: str | Path | Iterable[str | Path], *, out: str | Path | None = None, force: bool = False
) -> Summary:
    """Write one self-contained HTML page about the runs in these folders, by default into the first."""
    return {"out": str(write_report(listed(folders), out, force=force))}
