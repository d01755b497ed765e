"""The program that judges one answer. Its argument is a folder that `process.py` prepared."""

import io
import json
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from lldtictactoe.classroom.kernel.confinement import confine
from lldtictactoe.classroom.kernel.report import KernelReport
from lldtictactoe.classroom.recognising import originals
from lldtictactoe.practice.exercises import Exercise
from lldtictactoe.running.failure import Status

MOST_OUTPUT = 20_000_000


class FloodMeter(io.TextIOWrapper):
    """Discards what is printed, and calls `on_flood` once there has been too much."""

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
    report = KernelReport()

    def save() -> None:
        (scratch / "draft.json").write_text(
            json.dumps(report.to_json(), default=str), encoding="utf-8"
        )
        (scratch / "draft.json").replace(scratch / "report.json")

    def finish() -> NoReturn:
        report.finished = True
        save()
        os._exit(0)  # A plain exit would wait for the learner's threads.

    def end_flood() -> None:
        report.cut_short(Status.CRASHED, f"printed over {MOST_OUTPUT / 1e6:g} MB")
        finish()

    def judge(work: Callable[[], None]) -> NoReturn:
        try:
            work()
        except Exception as error:  # Such as from an instructor's own check.
            report.cut_short(Status.CRASHED, f"raised {type(error).__name__}: {error!s:.300}")
        finish()

    _obey_the_parent()
    sys.stdout = sys.stderr = FloodMeter(end_flood)
    os.chdir(scratch / "work" / request["folder"])
    if "kit" in request:
        from lldtictactoe.classroom.kernel.run_kit import run_kit

        if request["confined"]:
            confine(scratch, own=None)
        judge(lambda: run_kit(Path(request["kit"]), request["handed in"], report, save))
    else:
        from lldtictactoe.classroom.kernel.notebook import Shell
        from lldtictactoe.classroom.kernel.run_all import RunAll

        exercise = Exercise(request["exercise"], request["own"] and Path(request["own"]))
        originals(exercise)  # An instructor's own cannot be read once this process is confined.
        if request["confined"]:
            confine(scratch, exercise.own)
        shell = Shell()
        shell.serve(lambda: judge(RunAll(exercise, request["cells"], shell, report, save).run))


def _obey_the_parent() -> None:
    """Leave Ctrl-C to the parent, and see that this process ends with it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        threading.Thread(target=_end_with, args=[os.getppid()], daemon=True).start()


def _end_with(parent: int) -> None:
    """Kill this process once its parent has gone. A grader that is killed cannot do that itself."""
    while os.getppid() == parent:
        time.sleep(1)
    os.killpg(os.getpid(), signal.SIGKILL)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
