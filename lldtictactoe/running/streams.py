"""Stand-ins for stdout, stderr, stdin and `input` while a learner's code is being checked.

Code may keep a stand-in, as `logging.basicConfig()` keeps stderr when a file is imported. So a
stand-in belongs to no one check. It leads to the check that is running when it is used, and
between checks to the real stream.
"""

import builtins
import io
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout
from functools import cache
from typing import Any
from unittest.mock import patch

from lldtictactoe.display.waiting import STDOUT_LOCK, running_shell
from lldtictactoe.running.stopping import frames_of_the_work
from lldtictactoe.running.watch import Watch

_watches: list[Watch] = []
"""Those of the checks that are running, the innermost last."""


def is_under_the_guard() -> bool:
    """Return whether the caller is part of some guarded work."""
    return bool(frames_of_the_work(sys._getframe()))


@contextmanager
def streams_led_to(watch: Watch) -> Iterator[None]:
    """Send everything that is printed or logged to the watch, and let it refuse any input."""
    stdin, stdout, stderr = map(_stand_in, ["stdin", "stdout", "stderr"])
    with ExitStack() as stack:
        if not is_under_the_guard():  # Else it is held already.
            stack.enter_context(STDOUT_LOCK)
        _watches.append(watch)
        stack.callback(_watches.remove, watch)
        for handler in _console_log_handlers():
            stack.enter_context(patch.object(handler, "stream", stderr))
        stack.enter_context(redirect_stdout(stdout))
        stack.enter_context(redirect_stderr(stderr))
        stack.enter_context(patch.object(sys, "stdin", stdin))
        stack.enter_context(patch.object(builtins, "input", _input))
        stack.enter_context(patch.object(builtins, "breakpoint", watch.refuse_debugger))
        if shell := running_shell():
            # In a notebook, a plain exit() would shut the kernel down.
            stack.enter_context(patch.object(shell, "ask_exit", sys.exit, create=True))
        yield


def _stand_in(name: str) -> io.TextIOWrapper:
    """Return a real text stream, so that `reconfigure` and `buffer` work on it as usual."""
    relay: Any = _Relay(name)
    return io.TextIOWrapper(relay, "utf-8", errors="replace", newline="", write_through=True)


class _Relay(io.RawIOBase):
    """The bytes under a stand-in. Its name is "stdin", "stdout" or "stderr"."""

    def __init__(self, name: str) -> None:
        self.name = name

    def readable(self) -> bool:
        return self.name == "stdin"

    def writable(self) -> bool:
        return self.name != "stdin"

    def fileno(self) -> int:
        return _null_device()

    def write(self, data: Any) -> int:
        destination = _watches[-1] if _watches else self._real_stream()
        destination.write(str(data, "utf-8", "replace"))
        return len(data)

    def readinto(self, buffer: Any) -> int:
        if _watches:
            _watches[-1].refuse_input()
        line = self._real_stream().readline(len(buffer) // 4).encode()  # Up to 4 bytes a letter.
        buffer[: len(line)] = line
        return len(line)

    def close(self) -> None:
        """Stay open, since other code may have kept this stream."""

    def _real_stream(self) -> Any:
        stream = getattr(sys, self.name)
        is_a_stand_in = isinstance(getattr(stream, "buffer", None), _Relay)
        return getattr(sys, f"__{self.name}__") if is_a_stand_in else stream


@cache
def _null_device() -> int:
    return os.open(os.devnull, os.O_RDWR)


def _input(prompt: object = "") -> str:
    if _watches:
        _watches[-1].refuse_input()
    return input(prompt)


def _console_log_handlers() -> list[logging.Handler]:
    """Return the log handlers that hold the real stdout or stderr, as one made in a cell does."""
    loggers = [logging.root, *logging.root.manager.loggerDict.values()]
    handlers = [handler for logger in loggers for handler in getattr(logger, "handlers", ())]
    return [each for each in handlers if vars(each).get("stream") in (sys.stdout, sys.stderr)]
