"""Judging many answers at once, each in its own kernel. `check` and `grade` both come here."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

from lldtictactoe.classroom.kernel.process import run_in_kernel
from lldtictactoe.classroom.kernel.scratch import exit_on_hang_up, remove_stale_scratch
from lldtictactoe.classroom.notebook_files import UnreadableNotebook, is_clutter, read_cells
from lldtictactoe.classroom.recognising import work_in
from lldtictactoe.classroom.result import Outcome, Result, Unjudged
from lldtictactoe.classroom.saved import Saved, key_for
from lldtictactoe.practice.exercises import Exercise
from lldtictactoe.practice.interview.problem import Problem
from lldtictactoe.practice.verdict import Status

KIT = "interview"
"""Stands for a kit's `game.py` where an exercise's name is wanted. Its folder tells the problem."""
KITS = (KIT, Problem.CONNECT_FOUR)
"""The second is Connect Four, even for a `game.py` that has left its folder."""
LARGEST_HELPER = 1_000_000
MOST_HELPERS = 200


class Job(NamedTuple):
    exercise: str
    path: Path
    helpers: tuple[tuple[str, Path], ...] | None = None
    """The files that come along, by the names that they must have. By default, those beside it."""
    own: Path | None = None
    """The folder of the instructor's own exercises."""


def outcomes_of(
    jobs: Iterable[Job],
    seconds: float,
    workers: int | None = None,
    saved: Saved | None = None,
    on_done: Callable[[], object] = lambda: None,
) -> dict[Job, Outcome]:
    """What a busy machine may have spoiled is tried once more, alone."""
    remove_stale_scratch()
    queue, known, stop, outcomes = list(jobs), saved or Saved(), Event(), {}
    with exit_on_hang_up(), ThreadPoolExecutor(workers or _cores()) as pool:
        try:
            judged = pool.map(lambda job: _judge(job, seconds, known, stop), queue)
            for job, outcome in zip(queue, judged, strict=True):
                outcomes[job] = outcome
                if outcome.is_certain:
                    on_done()
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
        for job in queue:
            if not outcomes[job].is_certain:
                outcomes[job] = _judge(job, seconds, known, Event())
                on_done()
    return outcomes


def _judge(job: Job, seconds: float, saved: Saved, stop: Event) -> Outcome:
    request = _kit_request(job) if job.exercise in KITS else _notebook_request(job)
    if isinstance(request, Result):
        return Outcome([request], finished=True)
    files = _read(_beside(job.path) if job.helpers is None else job.helpers)
    if job.exercise == Problem.CONNECT_FOUR:
        files |= Problem.CONNECT_FOUR.marker()
    key = key_for(job.own, request, files, seconds)
    if outcome := saved.get(key):
        return outcome
    outcome = run_in_kernel(request, files, seconds, stop)
    if outcome.is_certain:
        saved.add(key, outcome)
    return outcome


def _kit_request(job: Job) -> dict[str, Any]:
    """A learner's kit is judged where it lies. One that was handed in is copied, and reviewed."""
    if job.helpers is None:
        return {"kit": str(job.path.resolve()), "handed in": False}
    return {"kit": "game.py", "handed in": True}


def _notebook_request(job: Job) -> dict[str, Any] | Result:
    try:
        cells = read_cells(job.path).code
    except UnreadableNotebook as error:
        return Result(Unjudged.UNREADABLE, str(error))
    exercise = Exercise(job.exercise, job.own)
    if exercise.is_shipped and not work_in(cells, exercise):
        return Result.saying(Status.NOT_STARTED, "The code of the answer has not been changed.")
    return {"exercise": job.exercise, "own": job.own and str(job.own.resolve()), "cells": cells}


def _beside(path: Path) -> Iterable[tuple[str, Path]]:
    found = chain.from_iterable(map(path.parent.glob, ["*.py", "*/*.py", "*/*/*.py"]))
    for helper in found:
        name = helper.relative_to(path.parent)
        if not any(is_clutter(Path(part)) for part in name.parts):
            yield name.as_posix(), helper


def _read(helpers: Iterable[tuple[str, Path]]) -> dict[str, bytes]:
    files = {}
    for name, path in islice(helpers, MOST_HELPERS):
        with suppress(OSError):
            if path.is_file() and path.stat().st_size <= LARGEST_HELPER:
                files[name] = path.read_bytes()
    return files


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
