"""The program that judges one answer. Its argument is a folder that `process.py` laid out."""

import builtins
import io
import json
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NoReturn

from lldtictactoe.classroom.result import Outcome
from lldtictactoe.practice.verdict import Status

MOST_MEMORY = 2 * 1024**3
MOST_OUTPUT = 20_000_000


class NoKeyboard(BaseException):
    """Not an Exception, so that a loop which asks again after bad input ends too."""


class Output(io.TextIOWrapper):
    """Keeps nothing of what is printed. It only weighs it."""

    def __init__(self, on_flood: Callable[[], None]) -> None:
        super().__init__(io.FileIO(os.devnull, "w"), encoding="utf-8")
        self._on_flood, self._written = on_flood, 0

    def write(self, text: str) -> int:
        self._written += len(text)
        if self._written > MOST_OUTPUT:
            self._on_flood()
        return len(text)


def main(scratch: Path) -> None:
    request = json.loads((scratch / "request.json").read_bytes())
    outcome = Outcome()

    def save() -> None:
        (scratch / "draft.json").write_text(json.dumps(outcome.to_json()), encoding="utf-8")
        (scratch / "draft.json").replace(scratch / "outcome.json")

    def finish() -> NoReturn:
        outcome.finished = True
        save()
        os._exit(0)  # A plain exit would wait for the learner's threads.

    def end_flood() -> None:
        outcome.cut_short(Status.CRASHED, f"printed over {MOST_OUTPUT / 1e6:g} MB")
        finish()

    _confine()
    sys.stdout = sys.stderr = Output(end_flood)
    os.chdir(scratch / "work")
    try:
        _carry_out(request, outcome, save)
    except Exception as error:  # Such as from an instructor's own check.
        outcome.cut_short(Status.CRASHED, f"raised {type(error).__name__}: {error!s:.300}")
    finish()


def _carry_out(request: dict[str, Any], outcome: Outcome, save: Callable[[], None]) -> None:
    if "kit" in request:
        from lldtictactoe.classroom.kernel.run_kit import run_kit

        run_kit(Path(request["kit"]), request["handed in"], outcome, save)
    else:
        from lldtictactoe.classroom.kernel.run_all import run_all

        run_all(request["exercise"], request["own"], request["cells"], outcome, save)


def _confine() -> None:
    builtins.input = _no_keyboard
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
        threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()


def _no_keyboard(prompt: object = "") -> NoReturn:
    raise NoKeyboard("`input()` waits for a person, and nobody is there")


def _end_with(parent: int) -> None:
    """A grader that is killed outright cannot stop its kernels, so each watches for that."""
    while os.getppid() == parent:
        time.sleep(1)
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
