"""A box of live widgets that leaves a still picture behind in the saved notebook."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import anywidget
import ipywidgets
import traitlets

from lldtictactoe.display.facts import facts
from lldtictactoe.display.picture import Picture

RUN_ME = "<p><em>A still picture. Run this cell to bring it to life.</em></p>"


class PanelScript(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("panel.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("panel.css").read_text(encoding="utf-8")

    keeps_fresh = traitlets.Bool(False).tag(sync=True)


class Panel(ipywidgets.VBox):
    """Live widgets, with a still picture.

    The still is what a reader sees before the cell has run, and what a lesson's tests compare.
    """

    def __init__(self, children: Sequence[ipywidgets.Widget], still: Picture | None = None) -> None:
        self._script = PanelScript()
        self._script.on_msg(lambda script, *_: script.send({}))  # "Yes, the kernel is here."
        super().__init__(children)
        self.still = still
        self.add_class("ttt-panel")

    @traitlets.validate("children")
    def _keep_the_script(self, proposal: Any) -> tuple[ipywidgets.Widget, ...]:
        return *(child for child in proposal.value if child is not self._script), self._script

    def on_view(self, refresh: Callable[[], None]) -> None:
        """Call `refresh` when the panel comes into view, or a file is saved while it is in view."""

        def receive(_widget: object, message: dict[str, Any], _buffers: object) -> None:
            if message.get("refresh"):
                refresh()

        self._script.keeps_fresh = True
        self._script.on_msg(receive)

    def still_outputs(self) -> dict[str, Any]:
        """Return what a saved notebook keeps of the panel, by MIME type."""
        if self.still is None:
            return placeholder("A still picture. Run this cell to bring it to life.")
        return self.still._repr_mimebundle_() | {"text/html": self.still.html() + RUN_ME}

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return {**super()._repr_mimebundle_(**options), **self.still_outputs()}


def row_of(*widgets: ipywidgets.Widget) -> ipywidgets.HBox:
    """Lay the widgets out side by side, or one under another where the page is narrow."""
    return ipywidgets.HBox(widgets, layout={"flex_flow": "row wrap", "grid_gap": "4px 16px"})


def show_in(area: ipywidgets.Output, thing: Any) -> None:
    """Show the thing in the area as a cell would show it, so that Markdown and links work."""
    area.outputs = [
        {"output_type": "display_data", "data": thing._repr_mimebundle_(), "metadata": {}}
    ]


def placeholder(text: str) -> dict[str, Any]:
    """Return the still of a panel that has no result to show: one line that says what it is."""
    return {**facts("placeholder"), "text/html": f"<p><em>{text}</em></p>", "text/plain": text}
