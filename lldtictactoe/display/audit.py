"""Presses every live widget once, for a lesson's tests. nbval runs cells, but never callbacks."""

import gc

import ipywidgets

from lldtictactoe.display.clickable import ClickableBoard
from lldtictactoe.display.replay import Stepper


def press_everything() -> None:
    """Click every board, slider and button. An error in any of them fails the test."""
    widgets = [thing for thing in gc.get_objects() if issubclass(type(thing), ipywidgets.Widget)]
    for widget in widgets:
        if isinstance(widget, ClickableBoard):
            _press_board(widget)
        elif isinstance(widget, Stepper):
            for step in range(len(widget.frames)):
                widget.slider.value = step
    for widget in widgets:
        if isinstance(widget, ipywidgets.Button):
            widget.click()


def _press_board(board: ClickableBoard) -> None:
    for step in range(len(board.grid.view["grid"])):
        board.click(step, 0)
        if board.error:
            raise RuntimeError(f"after a click on ({step}, 0): {board.grid.view['problem']}")
