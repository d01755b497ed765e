"""Step back and forth through a game, one move at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import ipywidgets

from lldtictactoe.display.facts import FACTS
from lldtictactoe.display.grid import GridWidget
from lldtictactoe.display.panel import RUN_ME, Panel, row_of
from lldtictactoe.display.picture import Picture
from lldtictactoe.display.table import Table


@dataclass(frozen=True)
class Frame:
    picture: Picture
    table: Table | None = None
    beside: Picture | None = None
    """A second board, to compare with the first."""


class Stepper(Panel):
    def __init__(self, frames: Sequence[Frame], start: int = 0) -> None:
        self.frames = frames
        self.grid, self.beside = GridWidget(), GridWidget()
        self._side = ipywidgets.HTML()
        self.slider = ipywidgets.IntSlider(start, max=len(frames) - 1, description="Step")
        self.slider.observe(lambda _: self._show(), "value")
        controls = [self._button("Back", -1), self._button("Next", 1), self.slider]
        super().__init__([row_of(self.grid, self.beside, self._side), row_of(*controls)])
        self._show()

    def still_outputs(self) -> dict[str, Any]:
        """Return the last frame as a picture, and every frame as text for the tests."""
        last = self.frames[-1]
        parts = [part for frame in self.frames for part in (frame.picture, frame.table) if part]
        text = "\n\n".join(part.text() for part in parts)
        return {
            FACTS: last.picture.facts()[FACTS] | {"text": text},
            "text/html": last.picture.html() + (last.table.html() if last.table else "") + RUN_ME,
            "text/plain": text,
        }

    def _button(self, label: str, steps: int) -> ipywidgets.Button:
        button = ipywidgets.Button(description=label, layout={"width": "80px"})
        button.on_click(lambda _: setattr(self.slider, "value", self.slider.value + steps))
        return button

    def _show(self) -> None:
        frame = self.frames[self.slider.value]
        self.grid.show(frame.picture)
        self.beside.layout.display = None if frame.beside else "none"
        if frame.beside:
            self.beside.show(frame.beside)
        self._side.value = frame.table.html() if frame.table else ""
