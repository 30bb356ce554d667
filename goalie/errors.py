"""The one kind of error that is meant for a user's eyes."""

import difflib
from collections.abc import Iterable

LOG_FORMAT = "goalie: %(message)s"


class GoalieError(Exception):
    """Something the user can put right. The message names the cause and the next step."""


def suggestion(name: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name."""
    choices = sorted(known)
    if close := difflib.get_close_matches(name.lower(), choices, n=1):
        return f"; did you mean {close[0]!r}?"
    return f"; choose from {', '.join(choices)}" if 0 < len(choices) <= 16 else ""
