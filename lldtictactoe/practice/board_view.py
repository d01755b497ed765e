"""The widgets of an exercise: a board for code that may loop for ever, and buttons for help."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from inspect import signature
from typing import Any

import ipywidgets

from lldtictactoe.display.clickable import RUN_THE_CELLS_ABOVE, ClickableBoard
from lldtictactoe.display.panel import Panel, placeholder, row_of, show_in
from lldtictactoe.display.picture import LARGEST_DRAWN
from lldtictactoe.foundation.any_game import NewGame
from lldtictactoe.game import Game
from lldtictactoe.practice.exercises import Exercise
from lldtictactoe.running.failure import Failure
from lldtictactoe.running.guard import guarded
from lldtictactoe.running.verdict import verdict_for
from lldtictactoe.running.watch import Watch


class PracticeBoard(ClickableBoard):
    """A board that runs the game under the guard, with boxes in which to set its size and K.

    Without a `k`, K follows the size.
    """

    def __init__(
        self,
        new_game: NewGame = Game,
        size: int = 3,
        k: int | None = None,
        *,
        cols: int | None = None,
        marks: str = "XO",
        computer: str = "",
        undo: bool = True,
    ) -> None:
        super().__init__(new_game, size, k, cols=cols, marks=marks, computer=computer, undo=undo)
        self.boxes = {"size": _box("Rows" if cols else "Size", size)}
        if cols and _takes_cols(new_game):
            self.boxes["cols"] = _box("Columns", cols)
        if k:
            self.boxes["k"] = _box("K", k)
        for box in self.boxes.values():
            box.observe(lambda _: self._follow_boxes(new_game, cols), "value")
        self.children = [row_of(*self.boxes.values()), self.grid, self.buttons]

    def _follow_boxes(self, new_game: NewGame, cols: int | None) -> None:
        values = {name: box.value for name, box in self.boxes.items()}
        size, cols, k = values["size"], values.get("cols", cols), values.get("k")
        if "cols" in values:
            self._new_game = partial(new_game, cols=cols)
        longest = max(size, cols or size)
        if k and k > longest:
            self.boxes["k"].value = longest  # The box then calls this method again.
        else:
            self._resize(size, k, cols)

    def _attempt(self, action: Callable[[], str]) -> tuple[str, str]:
        watches: list[Watch] = []

        def work(watch: Watch) -> str:
            watches.append(watch)
            return action()

        try:
            problem = guarded(work, timeout=5)
        except Failure as failure:
            problem = verdict_for(failure).message.replace("`", "")
            if isinstance(failure.error, NameError):
                problem += f"\n{RUN_THE_CELLS_ABOVE}"
        return problem, "".join(watch.printed for watch in watches)


def _box(label: str, value: int) -> ipywidgets.BoundedIntText:
    style, layout = {"description_width": "auto"}, {"width": "120px"}
    return ipywidgets.BoundedIntText(
        value, min=1, max=LARGEST_DRAWN, description=label, style=style, layout=layout
    )


def _takes_cols(new_game: NewGame) -> bool:
    with suppress(TypeError, ValueError):  # Not everything has a signature.
        return "cols" in signature(new_game).parameters
    return False


class HelpPanel(Panel):
    def __init__(self, task: Exercise) -> None:
        self.hints, self.solution = ipywidgets.Output(), ipywidgets.Output()
        self.hint_button = ipywidgets.Button(description="Hint", icon="lightbulb-o")
        self.hint_button.on_click(lambda _: show_in(self.hints, task.hint()))
        self.solution_button = ipywidgets.Button(description="Solution")
        self.solution_button.on_click(lambda _: show_in(self.solution, task.solution()))
        buttons = row_of(self.hint_button, self.solution_button)
        super().__init__([buttons, self.hints, self.solution])
        if task.hints_given:
            show_in(self.hints, task.hints_so_far())

    def still_outputs(self) -> dict[str, Any]:
        return placeholder("Run this cell to get buttons for the hints and the solution.")
