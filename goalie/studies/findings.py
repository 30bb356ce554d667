"""What every study returns, and how that is written to a folder."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from goalie.errors import GoalieError
from goalie.files import check_writable, replacing
from goalie.reports.figure_page import Sheet

PAGE = "report.html"
FIGURES = "results.json"

Progress = Callable[[int, int, str], None]  # steps done, all steps, and the present one's name


class Findings(NamedTuple):
    figures: dict[str, Any]
    sheet: Sheet

    def write(self, folder: str | Path) -> None:
        folder = Path(folder)
        pictures = {f"{picture.name}.png": picture.png for picture in self.sheet.pictures}
        for name, contents in (pictures | {FIGURES: json.dumps(self.figures, indent=1).encode()}).items():
            with replacing(folder / name) as file:
                file.write(contents)
        self.sheet.write(folder / PAGE)


def check_folder(folder: Path, *, force: bool) -> None:
    check_writable(folder / PAGE, may_exist=True)
    if not force and any(folder.iterdir()):
        raise GoalieError(f"{folder} is not empty; choose another --out, or add --force to write over it")


def unwatched(done: int, total: int, name: str) -> None:
    """The `Progress` that shows nothing."""


def spread(shares: Sequence[float], digits: int = 1) -> str:
    """The mean over some seeds, and their range."""
    low, mean, high = (f"{100 * share:.{digits}f}" for share in (min(shares), sum(shares) / len(shares), max(shares)))
    return f"{mean}% ({low}–{high})" if len(shares) > 1 else f"{mean}%"
