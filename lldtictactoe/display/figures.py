"""Draws the figures of `charts` with matplotlib."""

import base64
import io
from collections.abc import Mapping, Sequence
from itertools import cycle
from math import ceil
from typing import Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

COLOURS = ["#2b83d6", "#e69f00", "#999999", "#cc79a7"]  # Told apart with any colour vision.
MARKERS = "os^D"
SHADES = LinearSegmentedColormap.from_list("reads", ["#2b83d614", "#2b83d6"])

# A chart has no background, and its words are a middle grey, so it suits a light or a dark page.
INKED = ["text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"]
STYLE: dict[Any, Any] = dict.fromkeys(INKED, "#7a7a7a") | {"savefig.transparent": True}


@rc_context(STYLE)
def png_base64(figure: Figure) -> str:
    image = io.BytesIO()
    figure.savefig(image, format="png", dpi=90, metadata={"Software": None})
    return base64.b64encode(image.getvalue()).decode()


@rc_context(STYLE)
def lines(
    title: str, x_label: str, y_label: str, xs: Sequence[int], series: Mapping[str, Sequence[float]]
) -> Figure:
    figure, axes = _figure(title, x_label, y_label, height=3.8)
    for (name, ys), colour, marker in zip(series.items(), cycle(COLOURS), cycle(MARKERS)):
        axes.plot(xs, ys, label=name, color=colour, marker=marker)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True))
    axes.legend(frameon=False)
    return figure


@rc_context(STYLE)
def bars(
    title: str,
    x_label: str,
    y_label: str,
    names: Sequence[str],
    series: Mapping[str, Sequence[float]],
    limit: float,
) -> Figure:
    figure, axes = _figure(title, x_label, y_label, height=1.5 + 0.4 * len(names))
    left = [0.0] * len(names)
    for (name, widths), colour in zip(series.items(), cycle(COLOURS)):
        drawn = axes.barh(names, widths, left=left, label=name, color=colour)
        labels = [f"{width:,g}" if width else "" for width in widths]
        if len(series) == 1:
            axes.bar_label(drawn, labels, padding=3)
        left = [start + width for start, width in zip(left, widths, strict=True)]
    axes.set_xlim(0, 1.1 * max([*left, limit]) or 1)
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    axes.invert_yaxis()
    if len(series) > 1:
        figure.legend(loc="outside right center", frameon=False)
    return figure


@rc_context(STYLE)
def heat_maps(title: str, size: int, grids: Mapping[str, list[list[int]]]) -> Figure:
    most = max(max(row) for grid in grids.values() for row in grid) or 1
    rows = ceil(len(grids) / 2)  # Two abreast can still be read on a narrow page.
    figure = Figure(figsize=(5, 2.4 * rows + 0.4), layout="constrained")
    figure.suptitle(title)
    for position, (name, grid) in enumerate(grids.items(), start=1):
        axes = figure.add_subplot(rows, 2, position)
        image = axes.imshow(grid, cmap=SHADES, vmin=0, vmax=most)
        axes.set(xlabel="column", ylabel="row", xticks=range(size), yticks=range(size))
        axes.set_title(name, fontsize="medium")
    figure.colorbar(image, ax=figure.axes, label="reads", ticks=range(most + 1), shrink=0.5)
    return figure


def _figure(title: str, x_label: str, y_label: str, height: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(7.5, height), layout="constrained")
    axes = figure.add_subplot(title=title, xlabel=x_label, ylabel=y_label)
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes
