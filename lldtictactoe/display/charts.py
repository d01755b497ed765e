"""Charts. Each carries its numbers too, since nbval ignores pixels.

Where matplotlib is missing, as it may be in a browser tab, a chart shows those numbers as a table.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import Any

from lldtictactoe.display.table import Table

try:
    from lldtictactoe.display import figures
except ImportError:
    figures = None  # type: ignore[assignment]


@dataclass(frozen=True)
class Chart:
    figure: Any
    """matplotlib's figure, or None."""
    title: str
    data: Table

    def png_base64(self) -> str:
        return figures.png_base64(self.figure)

    def html(self) -> str:
        if self.figure is None:
            return f"<p><strong>{escape(self.title)}</strong></p>{self.data.html()}"
        words = escape(f"{self.title}: {self.data.text()}")
        return f'<img alt="{words}" src="data:image/png;base64,{self.png_base64()}">'

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        shown = {"image/png": self.png_base64()} if self.figure else {"text/html": self.html()}
        return shown | {"text/plain": f"{self.title}\n{self.data.text()}"}


def line_chart(
    title: str, x_label: str, y_label: str, xs: Sequence[int], series: Mapping[str, Sequence[float]]
) -> Chart:
    """Draw one line for each series, with a legend."""
    figure = figures and figures.lines(title, x_label, y_label, xs, series)
    return Chart(figure, title, Table([x_label, *series], zip(xs, *series.values(), strict=True)))


def bar_chart(
    title: str,
    x_label: str,
    y_label: str,
    names: Sequence[str],
    series: Mapping[str, Sequence[float]],
    limit: float = 0,
) -> Chart:
    """Draw one horizontal bar for each name. Several series are stacked."""
    figure = figures and figures.bars(title, x_label, y_label, names, series, limit)
    rows = zip(names, *series.values(), strict=True)
    return Chart(figure, title, Table([y_label, *series], rows))


def heat_maps(title: str, size: int, reads: Mapping[str, Iterable[tuple[int, int]]]) -> Chart:
    """Draw one board for each name, with every cell coloured by how often it was read."""
    counts = {name: Counter(cells) for name, cells in reads.items()}
    grids = {
        name: [[cells[row, col] for col in range(size)] for row in range(size)]
        for name, cells in counts.items()
    }
    rows = [[name, "/".join(" ".join(map(str, row)) for row in grids[name])] for name in grids]
    figure = figures and figures.heat_maps(title, size, grids)
    return Chart(figure, title, Table(["Method", "Reads of each cell"], rows))
