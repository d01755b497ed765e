"""A small table of results, as HTML and as text."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Any

from lldtictactoe.display.facts import facts


class Table:
    def __init__(self, headings: Sequence[object], rows: Iterable[Sequence[object]]) -> None:
        self._rows = [[_spell(value) for value in row] for row in [headings, *rows]]

    def text(self) -> str:
        widths = [max(map(len, column)) for column in zip(*self._rows, strict=True)]
        return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in self._rows)

    def html(self) -> str:
        headings, *rows = self._rows
        body = "".join(_row_html("td", row) for row in rows)
        return f"<table><thead>{_row_html('th', headings)}</thead><tbody>{body}</tbody></table>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        text = self.text()
        return {**facts("table", text=text), "text/html": self.html(), "text/plain": text}


def _spell(value: object) -> str:
    return f"{value:,}" if type(value) is int else str(value)


def _row_html(tag: str, cells: Sequence[str]) -> str:
    style = "text-align:left;padding:3px 12px"
    return "<tr>" + "".join(f'<{tag} style="{style}">{escape(c)}</{tag}>' for c in cells) + "</tr>"
