"""A self-contained page of tables and matplotlib figures."""

import base64
import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from matplotlib.figure import Figure

from goalie.files import replacing

_HEAD = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="generator" content="goalie">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">
"""
_STYLE = "img { max-width: 100% } figure { margin-top: 2rem } .words { text-align: left; white-space: normal }"


class TextTable(NamedTuple):
    title: str
    rows: Sequence[Sequence[str]]  # the first holds the headings
    note: str = ""
    words: int = 1  # the first columns hold words, and the rest numbers

    def html(self) -> str:
        def cell(tag: str, column: int, text: str) -> str:
            return f"<{tag}{' class=words' * (column < self.words)}>{escape(text)}</{tag}>"

        rows = (
            "".join(cell("td" if at else "th", *each) for each in enumerate(row)) for at, row in enumerate(self.rows)
        )
        table = f"<div class=scroll><table><tr>{'<tr>'.join(rows)}</table></div>"
        return f"<h2>{escape(self.title)}</h2><p class=about>{escape(self.note)}</p>{table}"


class Picture(NamedTuple):
    name: str
    png: bytes
    caption: str

    def html(self) -> str:
        image = f'<img alt="{escape(self.name)}" src="data:image/png;base64,{base64.b64encode(self.png).decode()}">'
        return f"<figure>{image}<figcaption>{escape(self.caption)}</figcaption></figure>"


@dataclass
class Sheet:
    title: str
    parts: list[TextTable | Picture] = field(default_factory=list)
    subject: str = ""  # what it is about, exactly enough to tell it from any other page

    @property
    def mark(self) -> str:
        """The page begins with this."""
        return f'{_HEAD}<meta name="subject" content="{escape(self.subject or self.title)}">\n'

    @property
    def tables(self) -> list[TextTable]:
        return [part for part in self.parts if isinstance(part, TextTable)]

    @property
    def pictures(self) -> list[Picture]:
        return [part for part in self.parts if isinstance(part, Picture)]

    def add_table(self, title: str, rows: Sequence[Sequence[str]], note: str = "", *, words: int = 1) -> None:
        self.parts.append(TextTable(title, rows, note, words))

    def add_figure(self, name: str, figure: Figure, caption: str) -> None:
        png = io.BytesIO()
        figure.savefig(png, format="png")
        self.parts.append(Picture(name, png.getvalue(), caption))

    def write(self, path: Path) -> None:
        style = Path(__file__).with_name("report.css").read_text("utf-8") + _STYLE
        title = escape(self.title)
        body = "\n".join(part.html() for part in self.parts)
        with replacing(path) as file:
            file.write(f"{self.mark}<title>{title}</title><style>{style}</style><h1>{title}</h1>\n{body}\n".encode())


def new_figure(columns: int = 1, rows: int = 1, *, height: float = 4.2, **sharing: Any) -> tuple[Figure, list[Any]]:
    """A figure as wide as the page, and its axes, row by row."""
    figure = Figure((10.5, height * rows), dpi=100, layout="constrained")
    return figure, list(figure.subplots(rows, columns, squeeze=False, **sharing).flat)
