"""A console that tells a listener whenever a design uses it."""

import builtins
import io
import sys
from collections.abc import Callable
from typing import Any

from lldtictactoe.running.watch import Watch

_PRINT = print


class Console(io.TextIOBase):
    """While nobody listens, it passes everything on to the guard."""

    def __init__(self, watch: Watch) -> None:
        self.listener: Callable[[], None] | None = None
        self._watch = watch

    def take_over(self) -> None:
        """The watching thread puts these back, as a game that blocks this one never returns.

        `print` is replaced too, because an adapter may send a design's printing elsewhere.
        """
        sys.stdout = self
        vars(builtins).update(print=self._print, input=self._input)

    def write(self, text: str) -> int:
        if self.listener and sys._getframe(1).f_globals.get("__name__") != "logging":
            self.listener()
        return self._watch.write(text)

    def _print(self, *values: object, file: Any = None, **options: Any) -> None:
        is_console = file in (None, sys.stderr, sys.__stdout__, sys.__stderr__)
        _PRINT(*values, file=self if is_console else file, **options)

    def _input(self, prompt: object = "") -> str:
        if self.listener is None:
            self._watch.refuse_input()
        self.listener()
        return ""
