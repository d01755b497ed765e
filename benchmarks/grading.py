"""Grading a class against `jupyter nbconvert --execute` over the same files, by the wall clock."""

import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import cycle
from pathlib import Path

import nbformat
import psutil

from benchmarks.timing import Rows
from lldtictactoe.practice.exercises import Exercise, exercise_names


def make_class(folder: Path, count: int) -> None:
    """The first 12 exercises in turn, solved. No two files are alike, so no result is reused."""
    for number, name in zip(range(count), cycle(exercise_names()[:12])):
        task = Exercise(name)
        notebook = nbformat.read(task.notebook, as_version=4)
        stub = next(cell for cell in notebook.cells if cell.cell_type == "code")
        stub.source = f"# {number}\n{task.solution_file.read_text(encoding='utf-8')}"
        path = folder / f"student {number // 12}" / f"{name}.ipynb"
        path.parent.mkdir(parents=True, exist_ok=True)
        nbformat.write(notebook, path)


def run(*arguments: str | Path) -> tuple[float, int]:
    """The seconds that a Python module takes, and the peak memory of it and its kernels in MB."""
    start, peak = time.perf_counter(), 0
    command = [sys.executable, "-m", *arguments]
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(p.memory_info().rss for p in [process, *process.children()]))
        time.sleep(0.25)
    if process.returncode:
        raise RuntimeError(f"{arguments[0]} exited with {process.returncode}")
    return time.perf_counter() - start, peak // 2**20


def grade(scratch: Path, count: int) -> tuple[float, int]:
    make_class(scratch / "class", count)
    return run("lldtictactoe", "grade", scratch / "class", "--out", scratch / "grades")


def measure() -> Rows:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        we, memory = grade(scratch, 100)
        files = sorted(scratch.glob("class/*/*.ipynb"))
        they, _ = run("nbconvert", "--execute", "--to=notebook", f"--output-dir={name}", *files)
    yield "100 notebooks", f"{we:.0f} s, {memory} MB"
    yield "nbconvert on the same files", f"{they:.0f} s: we are {they / we:.2f}× as fast"
