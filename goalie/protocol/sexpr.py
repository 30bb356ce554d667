"""The bracketed text that messages, commands and logs are all written in."""

import re
from collections.abc import Iterator
from typing import TypeAlias

Expression: TypeAlias = "str | list[Expression]"

MAX_DATAGRAM = 8192
MAX_DEPTH = 16

# Bounded, so that every number is finite and no arithmetic on it can overflow.
NUMBER = r"[-+]?(?:\d{1,12}(?:\.\d{1,40})?|\.\d{1,40})(?:[eE](?:-\d{1,3}|\+?0?\d))?"
_NUMBER = re.compile(NUMBER, re.ASCII)
_TOKEN = re.compile(r'[()]|"[^"]*"|[^\s()]+')


class MalformedError(ValueError):
    """The other end sent text that makes no sense."""


def read_each(text: str) -> Iterator[list[Expression]]:
    """The bracketed expressions in `text`, one by one, up to the first fault. Strings keep their quotes."""
    open_lists: list[list[Expression]] = []
    for token in _TOKEN.findall(text):
        if token == "(":
            if len(open_lists) == MAX_DEPTH:
                raise MalformedError(f"brackets nest deeper than {MAX_DEPTH}")
            open_lists.append([])
        elif not open_lists:
            raise MalformedError(f"{token[:20]!r} stands outside any bracket")
        elif token != ")":
            open_lists[-1].append(token)
        elif len(open_lists) > 1:
            closed = open_lists.pop()
            open_lists[-1].append(closed)
        else:
            yield open_lists.pop()
    if open_lists:
        raise MalformedError("a bracket is left open")


def read(text: str) -> list[Expression]:
    """The one bracketed expression that `text` holds."""
    expressions = list(read_each(text))
    if len(expressions) != 1:
        raise MalformedError(f"expected one bracketed expression, found {len(expressions)}")
    return expressions[0]


def is_number(atom: Expression) -> bool:
    return isinstance(atom, str) and _NUMBER.fullmatch(atom) is not None


def number(atom: Expression) -> float:
    if isinstance(atom, str) and _NUMBER.fullmatch(atom):
        return float(atom)
    raise MalformedError(f"{str(atom)[:20]!r} is not a number")


def whole(atom: Expression) -> int:
    return int(number(atom))


def point(x: Expression, y: Expression) -> complex:
    return complex(number(x), number(y))
