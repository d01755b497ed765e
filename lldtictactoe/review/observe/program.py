"""Runs any program's demo or tests, and records what its objects do."""

import os
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Any, TextIO
from unittest.mock import patch

from lldtictactoe.inspection.heap import put_back_afterwards, shared_fields, singletons_in
from lldtictactoe.inspection.values import sketch
from lldtictactoe.review.observe.prints import Console, watched
from lldtictactoe.review.observe.record import Record, Trace
from lldtictactoe.review.observe.tracer import Tracer
from lldtictactoe.running.failure import Failure, Status, Symptom
from lldtictactoe.running.guard import TIMEOUT
from lldtictactoe.running.loader import importing_from, run_as_main
from lldtictactoe.running.watch import Watch

SECONDS = 25
"""For the script. That leaves five of the 30 that a review may take, to draw conclusions."""
LOOKS = 300
"""How often to follow one line. A refusal or a race may come late in a run."""
MOST_EVENTS = 40_000
"""Lines and returns to watch. The rest of a longer run goes unwatched, at its own speed."""
GRACE = 1.0
"""Seconds to wait for threads that are still in the design's code when the script ends."""
PYTEST = [
    "-qs",
    "--assert=plain",
    "-o",
    "addopts=",
    "-p",
    "no:cacheprovider",
    "-p",
    "no:faulthandler",
]


@dataclass
class ProgramRun:
    record: Record = field(default_factory=Record)
    trace: Trace = field(default_factory=Trace)
    singletons: list[type] = field(default_factory=list)
    obstacle: str | None = None
    """Why the record is not of a whole run that went well."""


def watch_program(script: Path, folder: Path, stdin: TextIO | None) -> ProgramRun:
    """Run the script as Python would, with the folder importable, and return what was seen."""
    run = ProgramRun()

    def stop_when_full(tracer: Tracer) -> None:
        if len(tracer.trace.events) > MOST_EVENTS:
            run.obstacle = (
                f"`{script.name}` is long, and only its start was watched. Try a shorter one."
            )
            tracer.stop()

    tracer = Tracer(run.record, stop_when_full, sketch, LOOKS)
    run.trace = tracer.trace

    def work(watch: Watch) -> None:
        sys.stdin = stdin or sys.stdin  # The guard puts it back.
        with tracer.tracing(Console(watch, stdin or ())):
            complaint = _run_tests(script) if is_a_test_file(script) else _run_script(script)
            if not (run.obstacle or _threads_end(tracer)):
                complaint = f"threads were still running {GRACE:g} s after `{script.name}` ended."
        run.obstacle = complaint or run.obstacle

    with importing_from(script.parent, folder, folder.parent):
        if failure := watched(work, SECONDS):
            run.obstacle = _in_words(failure, script)
    watched(lambda _: _look_afterwards(run))
    return run


def watch_calls(factory: Callable[..., Any], make_calls: Callable[[Any], None]) -> ProgramRun:
    """Make a problem's example calls on what the factory gives, and return what was seen."""
    run = ProgramRun()
    tracer = Tracer(run.record, lambda _: None, sketch, LOOKS)
    run.trace = tracer.trace

    def work(watch: Watch) -> None:
        with tracer.tracing(Console(watch)):
            make_calls(factory)

    with put_back_afterwards(factory):
        if failure := watched(work, 2 * TIMEOUT):
            run.obstacle = failure.text
        watched(lambda _: _look_afterwards(run))
    return run


def _run_script(script: Path) -> str | None:
    """Run the file. Return a complaint if it exits with an error, and otherwise None."""
    try:
        run_as_main(script)
    except SystemExit as ending:
        return f"`{script.name}` exited with an error." if ending.code else None
    return None


def is_a_test_file(script: Path) -> bool:
    return script.stem.startswith("test") or script.stem.endswith(("_test", "_tests"))


def _run_tests(script: Path) -> str | None:
    """Run the file under pytest. One that holds no test is an ordinary script after all."""
    if find_spec("pytest") is None:  # A browser tab loads it only when a cell imports it.
        return "pytest is not loaded. Run `import pytest` in a cell, and then review again."
    import pytest  # Imported late, since it is slow to load.

    with patch.dict(os.environ, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1"):
        status = pytest.main([*PYTEST, str(script)])
    if status == pytest.ExitCode.NO_TESTS_COLLECTED:
        return _run_script(script)
    return f"not every test in `{script.name}` passed." if status else None


def _threads_end(tracer: Tracer) -> bool:
    """Return whether the threads that Python would wait for leave the design's code in time."""
    deadline = time.monotonic() + GRACE
    while any(not call.thread.daemon for call in list(tracer.open.values())):
        if time.monotonic() > deadline:
            return False
        time.sleep(0.01)
    return True


def _in_words(failure: Failure, script: Path) -> str:
    if failure.symptom == Symptom.WAITS_FOR_INPUT:
        return (
            f"`{script.name}` stopped to wait for input, and was watched only that far. Pipe its "
            f"answers in, as in `lldtictactoe review . --run {script.name} < answers.txt`, or give "
            "`review_design` a `stdin=`."
        )
    if failure.status == Status.TIMED_OUT:
        return f"`{script.name}` ran or printed for too long, and was stopped."
    is_missing = isinstance(failure.error, ModuleNotFoundError)
    python = f"\nIt was run by `{sys.executable}`, so install that module there." * is_missing
    return f"`{script.name}` did not reach its end: {failure.text}{python}"


def _look_afterwards(run: ProgramRun) -> None:
    """Add the fields of the objects that are left, and the singletons."""
    run.record.note_objects(run.record.objects())
    classes = [party.cls for party in run.record.parties.values() if party.cls]
    run.singletons = singletons_in(shared_fields(tuple(dict.fromkeys(classes))))
