"""Judging many exercise notebooks at once, each in its own kernel."""

import asyncio
import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import lldtictactoe
from lldtictactoe.classroom.kernel import run_in_kernel
from lldtictactoe.classroom.notebook_files import UnreadableNotebook, defines, read_cells
from lldtictactoe.classroom.result import Result
from lldtictactoe.practice.exercises import Exercise

LARGEST_HELPER = 1_000_000


class Job(NamedTuple):
    exercise: str
    notebook: Path
    helpers: bool = True
    """Whether the .py files beside the notebook are the same person's, and so come along."""


class Saved:
    """Results so far, by a digest of all that they depend on. One line is added for each."""

    def __init__(self, path: Path | None = None) -> None:
        self._path = path
        self._results: dict[str, Result] = {}
        if path and path.exists():
            for line in path.read_bytes().splitlines():
                with suppress(ValueError, TypeError, LookupError):  # A line cut short by Ctrl-C.
                    key, data = json.loads(line)
                    self._results[key] = Result.from_json(data)

    def get(self, key: str) -> Result | None:
        return self._results.get(key)

    def add(self, key: str, result: Result) -> None:
        self._results[key] = result
        if self._path:
            with self._path.open("a", encoding="utf-8") as file:
                file.write("\n" + json.dumps([key, result.to_json()]))


def judge_all(
    jobs: Iterable[Job],
    seconds: float,
    workers: int | None = None,
    saved: Saved | None = None,
    on_done: Callable[[], object] = lambda: None,
) -> dict[Job, Result]:
    results: dict[Job, Result] = {}
    known = saved or Saved()

    async def work(queue: Iterator[Job]) -> None:
        for job in queue:
            results[job] = await _judge(job, seconds, known)
            on_done()

    async def work_in_parallel() -> None:
        queue = iter(jobs)
        async with asyncio.TaskGroup() as group:
            for _ in range(workers or _cores()):
                group.create_task(work(queue))

    try:
        asyncio.run(work_in_parallel())
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None
    return results


async def _judge(job: Job, seconds: float, saved: Saved) -> Result:
    try:
        cells = read_cells(job.notebook).code
    except UnreadableNotebook as error:
        return Result("unreadable", str(error))
    exercise = Exercise(job.exercise)
    shipped = read_cells(exercise.notebook).code
    if set(cells) == set(shipped):
        return Result("not_started", "Not started. No code in the notebook has been changed.")
    cells = _leftover_stub_first(cells, shipped[0], exercise.definition.names)
    files = _helpers(job.notebook.parent) if job.helpers else {}
    key = sha256(repr([job.exercise, cells, files, seconds, _checks_digest()]).encode()).hexdigest()
    result = saved.get(key)
    if result is None:
        result, *_ = await run_in_kernel(cells, files, "judge_exercise", job.exercise, seconds)
        saved.add(key, result)
    return result


def _leftover_stub_first(cells: list[str], stub: str, names: list[str]) -> list[str]:
    """An untouched copy of the stub must not overwrite an answer that was written elsewhere."""
    others = [cell for cell in cells if cell != stub]
    answered = any(defines(cell, name) for cell in others for name in names)
    return [stub, *others] if answered and stub in cells else cells


def _helpers(folder: Path) -> dict[str, bytes]:
    files = {}
    for path in sorted(folder.glob("*.py")):
        with suppress(OSError):
            if path.is_file() and path.stat().st_size <= LARGEST_HELPER:
                files[path.name] = path.read_bytes()
    return files


@cache
def _checks_digest() -> str:
    """A saved result is stale once the package has changed."""
    sources = sorted(Path(lldtictactoe.__file__).parent.rglob("*.py"))
    return sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
