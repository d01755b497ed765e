"""A progress bar for a check. It appears after one second, and is removed when the check ends."""

import builtins
import sys
import time
from threading import Lock
from typing import Any

STDOUT_LOCK = Lock()
"""Held by whoever replaces `sys.stdout`.

JupyterLab can deliver a click on one thread while a cell runs a check on another.
"""
DELAY = 1.0
WIDTH = 20


def running_shell() -> Any:
    """Return IPython's shell, or None outside one. Importing IPython to ask would be slow."""
    return getattr(builtins, "get_ipython", lambda: None)()


class CheckProgress:
    """The progress of one check. The work calls `note`, and the guard calls `show`."""

    def __init__(self) -> None:
        self._start, self._terminal = time.monotonic(), sys.stderr
        self._progress, self._shown = ("Starting", 0.0), ("", 0.0)
        self._active = False
        self._widget: Any = None

    def __enter__(self) -> None:
        self._active = True

    def __exit__(self, *_: object) -> None:
        self._active = False
        if self._widget:
            self._widget.close()
        elif self._shown[0]:
            self._write("")

    def note(self, doing: str, fraction: float) -> None:
        self._progress = doing, fraction

    def show(self) -> None:
        if not self._active or self._progress == self._shown:
            return
        if time.monotonic() - self._start < DELAY:
            return
        doing, fraction = self._shown = self._progress
        if _in_a_notebook():
            # Imported late: most checks are over before the widget libraries would be needed.
            from lldtictactoe.display.progress import PassingBar

            self._widget = self._widget or PassingBar()
            self._widget.move(doing, fraction)
        else:
            self._write(f"[{'#' * round(fraction * WIDTH):{WIDTH}}] {doing}")

    def _write(self, line: str) -> None:
        if self._terminal and self._terminal.isatty():
            self._terminal.write(f"\r{line:79.79}\r")
            self._terminal.flush()


def _in_a_notebook() -> bool:
    return hasattr(running_shell(), "kernel")
