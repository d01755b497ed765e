"""A box of live widgets that leaves a still picture behind in the saved notebook."""

from collections.abc import Sequence
from typing import Any

import ipywidgets

from lldtictactoe.display.picture import Picture

RUN_ME = "<p><em>A still picture. Run this cell to bring it to life.</em></p>"


class Panel(ipywidgets.VBox):
    """The still is what a reader sees before the cell has run, and what nbval compares."""

    def __init__(self, children: Sequence[ipywidgets.Widget], still: Picture | None = None) -> None:
        super().__init__(children)
        self.still = still
        self.add_class("ttt-panel")

    def still_outputs(self) -> dict[str, str]:
        if self.still is None:
            return {"text/html": RUN_ME, "text/plain": "Run this cell to bring it to life."}
        return {"text/html": self.still.html() + RUN_ME, "text/plain": self.still.text()}

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**options), **self.still_outputs()}


def row_of(*widgets: ipywidgets.Widget) -> ipywidgets.HBox:
    """Side by side, and one under another where the page is narrow."""
    return ipywidgets.HBox(widgets, layout={"flex_flow": "row wrap", "grid_gap": "4px 16px"})


def show_in(area: ipywidgets.Output, thing: Any) -> None:
    """JupyterLab draws it as it would a cell's output, so Markdown and links work."""
    area.outputs = [
        {"output_type": "display_data", "data": thing._repr_mimebundle_(), "metadata": {}}
    ]
