"""A console that tells a listener whenever a design prints or asks for input."""

import builtins
import sys
import threading
import traceback
from collections.abc import Callable, Iterable
from itertools import islice
from typing import Any
from unittest.mock import patch

from lldtictactoe.running.failure import Failure
from lldtictactoe.running.guard import TIMEOUT, guarded
from lldtictactoe.running.watch import Watch

_PRINT = print


class Console:
    """Passes all that is printed on to the guard. `input` reads from `typed`, if that has any."""

    def __init__(self, watch: Watch, typed: Iterable[str] = ()) -> None:
        self.listener: Callable[[], None] | None = None
        self._watch, self._typed, self._has_read = watch, iter(typed), False
        watch.on_print = self._notice
        # `print` is replaced as well, because an adapter may send a design's stdout elsewhere.
        vars(builtins).update(print=self._print, input=self._input)

    def _notice(self) -> None:
        callers = (
            frame.f_globals.get("__name__") for frame, _ in traceback.walk_stack(sys._getframe())
        )
        if self.listener and "logging" not in islice(callers, 5):
            self.listener()

    def _print(self, *values: object, file: Any = None, **options: Any) -> None:
        if file in (None, sys.__stdout__, sys.__stderr__):
            file, options["flush"] = self._watch, False
        _PRINT(*values, file=file, **options)

    def _input(self, prompt: object = "") -> str:
        self._notice()
        line = next(self._typed, None) if self.listener else None
        if line is None:
            if self._has_read and self.listener:
                raise EOFError("EOF when reading a line")
            self._watch.refuse_input()
        self._has_read = True
        return line.removesuffix("\n")


def watched(work: Callable[[Watch], object], timeout: float = TIMEOUT) -> Failure | None:
    """Run work under the guard, and return its failure if it has one.

    What the work replaces in order to watch is put back here, since work that blocks never ends.
    """
    tracer = threading.gettrace()
    try:
        with patch.multiple(builtins, print=print, all=all, any=any):
            guarded(work, timeout)
    except Failure as failure:
        return failure
    finally:
        threading.settrace(tracer)
    return None
