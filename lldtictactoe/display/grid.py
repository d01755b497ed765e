"""The live board: one widget however many cells it has, so a large board draws quickly."""

from collections.abc import Callable, Mapping
from pathlib import Path

import anywidget
import traitlets

from lldtictactoe.display.picture import Cell, Picture


class GridWidget(anywidget.AnyWidget):
    _esm = Path(__file__).with_name("grid.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("grid.css").read_text(encoding="utf-8")

    view = traitlets.Dict().tag(sync=True)
    clickable = traitlets.Bool(False).tag(sync=True)
    _version = 0
    """Goes to the page with each view, and comes back with each click."""

    def show(
        self,
        picture: Picture,
        problem: str = "",
        notes: Mapping[Cell, str] | None = None,
        printed: str = "",
    ) -> None:
        """Draw the picture, with notes in its free cells, and a problem and any prints under it."""
        self.view = {
            "version": self._version,
            "grid": [[mark or "" for mark in row] for row in picture.grid],
            "caption": picture.caption,
            "problem": problem,
            "printed": printed,
            "last": [list(picture.last)] if picture.last else [],
            "line": [list(cell) for cell in picture.line],
            "shaded": [list(cell) for cell in picture.shaded],
            "notes": {f"{row},{col}": note for (row, col), note in (notes or {}).items()},
        }

    def ignore_clicks_until_shown(self) -> None:
        """Ignore every click that is made before the reader sees the next picture."""
        self._version += 1

    def on_click(self, handler: Callable[[int, int], None]) -> None:
        def receive(_widget: object, click: dict[str, int], _buffers: object) -> None:
            if click["version"] == self._version:
                handler(click["row"], click["col"])

        self.clickable = True
        self.on_msg(receive)
