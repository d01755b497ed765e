"""Judges many answers at once, each in its own kernel. Both `check` and `grade` use this."""

import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from itertools import chain, islice
from pathlib import Path
from threading import Event
from typing import Any, NamedTuple

from lldtictactoe.classroom.judgement import Judgement
from lldtictactoe.classroom.kernel.process import run_in_kernel
from lldtictactoe.classroom.kernel.scratch import exit_on_hang_up, remove_stale_scratch
from lldtictactoe.classroom.notebook_files import UnreadableNotebook, is_clutter, read_cells
from lldtictactoe.classroom.recognising import work_in
from lldtictactoe.classroom.saved import Saved, key_for
from lldtictactoe.practice.exercises import Exercise
from lldtictactoe.problems.catalog import DEFAULT_PROBLEM, PROBLEMS
from lldtictactoe.running.failure import Status
from lldtictactoe.running.verdict import Verdict

KITS = {problem.assignment: problem for problem in PROBLEMS.values()}
"""The names that stand for a kit where the name of an exercise is wanted."""
KIT = DEFAULT_PROBLEM.assignment
"""Stands for any kit. The `problem.txt` that is with it, if there is one, tells which."""
LARGEST_HELPER = 1_000_000
MOST_HELPERS = 200


class Job(NamedTuple):
    """One answer to judge: a notebook, or the main file of a kit."""

    exercise: str
    path: Path
    helpers: tuple[tuple[str, Path], ...] | None = None
    """Each module that the answer may import, with its name. None means all that are beside it."""
    own: Path | None = None
    """The folder of the instructor's own exercises."""


def judge_all(
    jobs: Iterable[Job],
    seconds: float,
    workers: int | None = None,
    saved: Saved | None = None,
    on_done: Callable[[], object] = lambda: None,
) -> dict[Job, Judgement]:
    """Judge every job.

    One that timed out or died is tried again alone, in case the machine was busy.
    """
    remove_stale_scratch()
    queue, known, stop, judgements = list(jobs), saved or Saved(), Event(), {}
    with exit_on_hang_up(), ThreadPoolExecutor(workers or _cores()) as pool:
        try:
            judged = pool.map(lambda job: _judge(job, seconds, known, stop), queue)
            for job, judgement in zip(queue, judged, strict=True):
                judgements[job] = judgement
                if judgement.is_certain:
                    on_done()
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
        for job in queue:
            if not judgements[job].is_certain:
                judgements[job] = _judge(job, seconds, known, Event())
                on_done()
    return judgements


def _judge(job: Job, seconds: float, saved: Saved, stop: Event) -> Judgement:
    request = _kit_request(job) if job.exercise in KITS else _notebook_request(job)
    if isinstance(request, Verdict):
        return Judgement([request], finished=True)
    files = _read(_beside(job.path) if job.helpers is None else job.helpers)
    if job.exercise in KITS:
        files |= KITS[job.exercise].marker()
    key = key_for(job.own, request, files, seconds)
    if judgement := saved.get(key):
        return judgement
    judgement = run_in_kernel(request, files, seconds, stop)
    if judgement.is_certain:
        saved.add(key, judgement)
    return judgement


def _kit_request(job: Job) -> dict[str, Any]:
    """Return the kernel's request for a kit.

    A learner's own is judged where it lies. One that was handed in is copied, and reviewed too.
    """
    if job.helpers is None:
        return {"kit": str(job.path.resolve()), "handed in": False}
    return {"kit": KITS[job.exercise].main_file, "handed in": True}


def _notebook_request(job: Job) -> dict[str, Any] | Verdict:
    """Return the kernel's request for a notebook, or its verdict if it needs no kernel."""
    try:
        cells = read_cells(job.path).code
    except UnreadableNotebook as error:
        return Verdict.of(Status.UNREADABLE, str(error))
    exercise = Exercise(job.exercise, job.own)
    if exercise.is_shipped and not work_in(cells, exercise):
        return Verdict.of(Status.NOT_STARTED, "The code of the answer has not been changed.")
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
