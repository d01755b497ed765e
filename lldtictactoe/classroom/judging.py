"""Judges many answers at once, each in its own kernel. Both `check` and `grade` use this."""

import json
import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from functools import cache
from hashlib import sha256
from pathlib import Path, PurePosixPath
from threading import Event, Lock
from typing import Any, NamedTuple

import lldtictactoe
from lldtictactoe.classroom.kernel.confinement import DENIED
from lldtictactoe.classroom.kernel.copies import Copies, copies_of, files_around
from lldtictactoe.classroom.kernel.process import (
    exit_on_hang_up,
    remove_stale_scratch,
    run_in_kernel,
)
from lldtictactoe.classroom.kernel.report import Flag, KernelReport
from lldtictactoe.classroom.notebook_files import UnreadableNotebook, read_cells
from lldtictactoe.classroom.recognising import UNCHANGED, answer_in_prose, is_stub
from lldtictactoe.practice.exercises import Exercise
from lldtictactoe.problems.catalog import DEFAULT_PROBLEM, PROBLEMS
from lldtictactoe.problems.problem import PROBLEM_FILE
from lldtictactoe.running.failure import Status
from lldtictactoe.running.text import decode
from lldtictactoe.running.verdict import Verdict

KITS = {problem.assignment: problem for problem in PROBLEMS.values()}
"""The names that stand for a kit where the name of an exercise is wanted."""
KIT = DEFAULT_PROBLEM.assignment
"""Stands for any kit. The `problem.txt` that is with it, if there is one, tells which."""
MOST_LEFT_OUT = 3


class Saved:
    """A file with one line for each report, found by a digest of all that it depends on."""

    def __init__(self, path: Path | None = None) -> None:
        self._path, self._writing = path, Lock()
        self._reports: dict[str, KernelReport] = {}
        if path and path.exists():
            for line in path.read_bytes().splitlines():
                with suppress(ValueError, TypeError, LookupError):  # A line that was cut short.
                    key, data = json.loads(line)
                    self._reports[key] = KernelReport.from_json(data)

    def get(self, key: str) -> KernelReport | None:
        return self._reports.get(key)

    def add(self, key: str, report: KernelReport) -> None:
        self._reports[key] = report
        if self._path:
            # A full disk is ignored here. It is reported when the grades are written.
            with self._writing, suppress(OSError), self._path.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps([key, report.to_json()]))


def key_for(own: Path | None, *inputs: object) -> str:
    """Return a digest of the inputs, the package, and the instructor's own exercises."""
    checks = [_package_digest(), own and _code_digest(own)]
    return sha256(repr([inputs, checks]).encode()).hexdigest()


@cache
def _package_digest() -> str:
    return _code_digest(Path(lldtictactoe.__file__).parent)


def _code_digest(folder: Path) -> str:
    return sha256(b"".join(map(Path.read_bytes, sorted(folder.rglob("*.py"))))).hexdigest()


class Job(NamedTuple):
    """One answer to judge: a notebook, or the main file of a kit."""

    exercise: str
    path: Path
    helpers: tuple[tuple[str, Path], ...] | None = None
    """The files that were handed in with it, with their names. None means those around it."""
    own: Path | None = None
    """The folder of the instructor's own exercises."""
    folder: str = "."
    """Where the answer lies among the helpers."""


def judge_all(
    jobs: Iterable[Job],
    seconds: float,
    workers: int | None = None,
    saved: Saved | None = None,
    on_done: Callable[[], object] = lambda: None,
    confined: bool = False,
) -> dict[Job, KernelReport]:
    """Judge every job. If `confined`, each can reach only its own scratch folder.

    One that timed out or died is tried again alone, in case the machine was busy.
    """
    remove_stale_scratch()
    queue, known, stop, reports = list(jobs), saved or Saved(), Event(), {}
    with exit_on_hang_up(), ThreadPoolExecutor(workers or _cores()) as pool:
        try:
            judged = pool.map(lambda job: _judge(job, seconds, known, stop, confined), queue)
            for job, report in zip(queue, judged, strict=True):
                reports[job] = report
                if report.is_certain:
                    on_done()
        finally:
            stop.set()
            pool.shutdown(cancel_futures=True)
        for job in queue:
            if not reports[job].is_certain:
                reports[job] = _judge(job, seconds, known, Event(), confined)
                on_done()
    return reports


def _judge(job: Job, seconds: float, saved: Saved, stop: Event, confined: bool) -> KernelReport:
    def run(request: dict[str, Any], copies: Copies) -> KernelReport:
        request = request | {"confined": confined}
        key = key_for(job.own, request, copies.contents, seconds)
        if not (report := saved.get(key)):
            report = run_in_kernel(request, copies.contents, seconds, stop)
            if report.is_certain:
                saved.add(key, report)
        if confined and not report.verdict.passed and DENIED.search(report.verdict.message):
            report = _explained(
                replace(report, flags=[*report.flags, Flag.KEPT_OUT]), [Flag.KEPT_OUT]
            )
        return _explained(report, copies.left_out[:MOST_LEFT_OUT])

    if job.exercise in KITS:
        return run(*_kit_request(job))
    try:
        cells = read_cells(job.path)
    except UnreadableNotebook as error:
        return KernelReport([Verdict.of(Status.UNREADABLE, str(error))], finished=True)

    exercise = Exercise(job.exercise, job.own)
    in_prose = answer_in_prose(cells.prose, exercise)
    if exercise.is_shipped and all(is_stub(cell, exercise) for cell in cells.code):
        report = KernelReport([Verdict.of(Status.NOT_STARTED, UNCHANGED)], finished=True)
    else:
        report = run(*_notebook_request(job, cells.code))
    if in_prose and report.verdict.status == Status.NOT_STARTED:
        return replace(report, verdicts=[report.verdicts[0].changed(reason=in_prose)])
    return _explained(report, [in_prose] if in_prose else [])


def _explained(report: KernelReport, notes: list[str]) -> KernelReport:
    """Return the report with these possible reasons added, unless it is a pass."""
    if report.verdict.passed:
        return report
    return replace(report, notes=report.notes + notes)


def _kit_request(job: Job) -> tuple[dict[str, Any], Copies]:
    """Return the kernel's request for a kit, and its files.

    A learner's own is judged where it lies. One that was handed in is copied, and reviewed too.
    """
    if job.helpers is None:
        return {"kit": str(job.path.resolve()), "handed in": False, "folder": "."}, Copies({}, [])
    problem = KITS[job.exercise]
    copies = copies_of(job.helpers, f"{problem.main_file} {decode(job.path.read_bytes())}")
    copies.contents[str(PurePosixPath(job.folder, PROBLEM_FILE))] = problem.name.encode()
    return {"kit": problem.main_file, "handed in": True, "folder": job.folder}, copies


def _notebook_request(job: Job, cells: list[str]) -> tuple[dict[str, Any], Copies]:
    code = "\n".join(cells)
    folder, files = (
        files_around(job.path, code) if job.helpers is None else (job.folder, job.helpers)
    )
    own = job.own and str(job.own.resolve())
    request = {"exercise": job.exercise, "own": own, "cells": cells, "folder": folder}
    return request, copies_of(files, code)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
