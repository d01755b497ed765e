"""The part of judging that runs inside the learner's kernel. It reports through a file."""

import builtins
import json
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

from lldtictactoe.classroom.notebook_files import defines
from lldtictactoe.classroom.result import Result
from lldtictactoe.practice.exercises import Exercise
from lldtictactoe.practice.verdict import Status, Verdict

MOST_MEMORY = 2 * 1024**3

_REAL_CHECK = Exercise.check
_offered: dict[str, Any] = {}
_errors: list[tuple[str, BaseException]] = []


def prepare() -> None:
    """Limit the memory, and put off the notebook's own checks: one at the end is what counts."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))

    def put_off(self: Exercise, answer: Any) -> Verdict:
        _offered[self.name] = answer
        return Verdict.of(Status.PASSED, "This is judged once the whole notebook has run.")

    def note_error(run: Any) -> None:
        if error := run.error_before_exec or run.error_in_exec:
            _errors.append((run.info.raw_cell, error))

    Exercise.check = put_off  # type: ignore[method-assign]
    vars(builtins)["get_ipython"]().events.register("post_run_cell", note_error)


def judge_exercise(name: str, report: str) -> None:
    """Judge what the notebook calls by the name that the exercise asked for."""
    exercise, namespace = Exercise(name), vars(sys.modules["__main__"])
    missing = [word for word in exercise.definition.names if word not in namespace]
    if not missing:
        verdict = _REAL_CHECK(exercise, eval(exercise.definition.answer, namespace))
    elif error := next((error for cell, error in _errors if defines(cell, missing[0])), None):
        text = f"The cell that defines `{missing[0]}` raised {type(error).__name__}: {error}"
        verdict = Verdict.of(Status.CRASHED, text)
    elif getattr(_offered.get(name), "__module__", None) == "__main__":
        verdict = _REAL_CHECK(exercise, _offered[name])  # Their own work, under another name.
    else:
        verdict = Verdict.of(Status.NOT_STARTED, f"The notebook does not define `{missing[0]}`.")
    _append(report, verdict)


def judge_kit(path: str, report: str) -> None:
    """Judge each stage in turn, up to the first that does not pass."""
    from lldtictactoe.practice.interview.requirements import CORE, check_file

    for stage in CORE:
        verdict = check_file(path, stage, earlier=False)
        _append(report, verdict)
        if not verdict.passed:
            return


def _append(report: str, verdict: Verdict) -> None:
    with Path(report).open("a", encoding="utf-8") as file:
        file.write(json.dumps(Result.of(verdict).to_json()) + "\n")
