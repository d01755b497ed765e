"""Buttons for an exercise's hints and its solution."""

from typing import TYPE_CHECKING, Any

import ipywidgets

from lldtictactoe.display.panel import Panel, placeholder, row_of, show_in

if TYPE_CHECKING:
    from lldtictactoe.practice.exercises import Exercise


class HelpPanel(Panel):
    def __init__(self, task: "Exercise") -> None:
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
