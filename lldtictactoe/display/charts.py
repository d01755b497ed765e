"""Charts. nbval ignores pixels, so each chart also carries its numbers as text."""

import base64
import io
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from itertools import cycle
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from lldtictactoe.display.table import Table

COLOURS = ["#2b83d6", "#e69f00", "#999999", "#cc79a7"]  # Told apart with any colour vision.
MARKERS = "os^D"
SHADES = LinearSegmentedColormap.from_list("reads", ["#2b83d614", "#2b83d6"])

# A chart has no background, and its words are a middle grey, so it suits a light or a dark page.
INKED = ["text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"]
STYLE: dict[Any, Any] = dict.fromkeys(INKED, "#7a7a7a") | {"savefig.transparent": True}


@dataclass(frozen=True)
class Chart:
    figure: Figure
    title: str
    data: Table

    @rc_context(STYLE)
    def png_base64(self) -> str:
        image = io.BytesIO()
        self.figure.savefig(image, format="png", dpi=90, metadata={"Software": None})
        return base64.b64encode(image.getvalue()).decode()

    def html(self) -> str:
        words = escape(f"{self.title}: {self.data.text()}")
        return f'<img alt="{words}" src="data:image/png;base64,{self.png_base64()}">'

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"image/png": self.png_base64(), "text/plain": f"{self.title}\n{self.data.text()}"}


@rc_context(STYLE)
def line_chart(
    title: str, x_label: str, y_label: str, xs: Sequence[int], series: Mapping[str, Sequence[float]]
) -> Chart:
    """Draw one line for each series, with a legend."""
    figure, axes = _figure(title, x_label, y_label, height=3.8)
    for (name, ys), colour, marker in zip(series.items(), cycle(COLOURS), cycle(MARKERS)):
        axes.plot(xs, ys, label=name, color=colour, marker=marker)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(frameon=False)
    return Chart(figure, title, Table([x_label, *series], zip(xs, *series.values(), strict=True)))


@rc_context(STYLE)
def bar_chart(
    title: str,
    x_label: str,
    y_label: str,
    names: Sequence[str],
    series: Mapping[str, Sequence[float]],
    limit: float = 0,
) -> Chart:
    """Draw one horizontal bar for each name. Several series are stacked."""
    figure, axes = _figure(title, x_label, y_label, height=1.5 + 0.4 * len(names))
    left = [0.0] * len(names)
    for (name, widths), colour in zip(series.items(), cycle(COLOURS)):
        bars = axes.barh(names, widths, left=left, label=name, color=colour)
        labels = [f"{width:,g}" if width else "" for width in widths]
        if len(series) == 1:
            axes.bar_label(bars, labels, padding=3)
        left = [start + width for start, width in zip(left, widths, strict=True)]
    axes.set_xlim(0, 1.1 * max([*left, limit]) or 1)
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    axes.invert_yaxis()
    if len(series) > 1:
        figure.legend(loc="outside right center", frameon=False)
    return Chart(
        figure, title, Table([y_label, *series], zip(names, *series.values(), strict=True))
    )


@rc_context(STYLE)
def heat_maps(title: str, size: int, reads: Mapping[str, Iterable[tuple[int, int]]]) -> Chart:
    """Draw one board for each name, with every cell coloured by how often it was read."""
    counts = {name: Counter(cells) for name, cells in reads.items()}
    most = max((count for cells in counts.values() for count in cells.values()), default=1)
    figure = Figure(figsize=(2.6 * len(counts) + 1, 3.2), layout="constrained")
    figure.suptitle(title)
    rows = []
    for position, (name, cells) in enumerate(counts.items(), start=1):
        grid = [[cells[row, col] for col in range(size)] for row in range(size)]
        axes = figure.add_subplot(1, len(counts), position)
        image = axes.imshow(grid, cmap=SHADES, vmin=0, vmax=most)
        axes.set(title=name, xlabel="column", ylabel="row", xticks=range(size), yticks=range(size))
        rows.append([name, "/".join(" ".join(map(str, row)) for row in grid)])
    figure.colorbar(image, ax=figure.axes, label="reads", ticks=range(most + 1), shrink=0.7)
    return Chart(figure, title, Table(["Method", "Reads of each cell"], rows))


def _figure(title: str, x_label: str, y_label: str, height: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(7.5, height), layout="constrained")
    axes = figure.add_subplot(title=title, xlabel=x_label, ylabel=y_label)
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes
