"""What a call gives back: its summary at the end, and news on the way."""

import json
from collections.abc import Callable
from typing import Any

Summary = dict[str, Any]
OnProgress = Callable[[int, int | None, str], None]  # steps done, all steps once they are known, and a label
OnSummary = Callable[[Summary], None]


def ignore(*news: object) -> None:
    """The callback of a caller who passes none."""


def as_printed(summary: Summary) -> Summary:
    """As a reader of `--json` gets it: with lists for tuples, and strings for keys."""
    printed: Summary = json.loads(json.dumps(summary))
    return printed
