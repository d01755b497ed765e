"""A progress bar for a long cell."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar

import ipywidgets
from IPython.display import display

from lldtictactoe.display.panel import Panel, placeholder, row_of

T = TypeVar("T")


class _ProgressPanel(Panel):
    def still_outputs(self) -> dict[str, Any]:
        return placeholder("A progress bar shows here while the cell runs.")


def progress_bar(items: Sequence[T]) -> Iterator[T]:
    """Yield the items, and move a bar on after each."""
    bar = ipywidgets.IntProgress(max=len(items), description="Working")
    display(_ProgressPanel([bar]))
    for item in items:
        yield item
        bar.value += 1
    bar.description, bar.bar_style = "Done", "success"


class PassingBar(_ProgressPanel):
    """A bar that shows while a check runs.

    It displays itself, and `close` removes it. Its metadata keeps it out of saved notebooks.
    """

    def __init__(self) -> None:
        self._bar, self._doing = ipywidgets.FloatProgress(max=1), ipywidgets.Label()
        super().__init__([row_of(self._bar, self._doing)])
        display(self, metadata={"progress": True})

    def move(self, doing: str, fraction: float) -> None:
        self._doing.value, self._bar.value = doing, fraction
