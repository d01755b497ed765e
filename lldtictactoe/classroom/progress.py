"""A learner's progress: what `lldtictactoe check` judges, and how it reports it."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from lldtictactoe.classroom.judging import Job, judge_all
from lldtictactoe.classroom.kernel import run_in_kernel
from lldtictactoe.classroom.notebook_files import is_clutter, read_cells, which_exercise
from lldtictactoe.classroom.result import Result
from lldtictactoe.display.table import Table
from lldtictactoe.practice.exercises import exercise_names
from lldtictactoe.practice.interview.console import check_console
from lldtictactoe.practice.interview.requirements import CORE


class Row(NamedTuple):
    name: str
    path: Path
    result: Result

    def to_json(self) -> dict[str, Any]:
        result, script = self.result, self.result.script
        return {
            "exercise": self.name,
            "path": str(self.path),
            "status": result.status,
            "mistake": result.mistake,
            "message": result.detail,
            "size": script and script.setup.rows,
            "k": script and script.setup.k,
            "steps": script.steps if script else [],
        }


def check_path(path: Path, seconds: float) -> list[Row]:
    if path.is_dir():
        return _check_folder(path, seconds)
    if path.suffix.lower() == ".py":
        return _check_program(path, seconds)
    if path.suffix.lower() != ".ipynb":
        raise ValueError(f"{path} is not a course folder, an exercise notebook or a .py file.")
    if name := which_exercise(path):
        return _check_notebooks([Job(name, path)], seconds)
    read_cells(path)  # If it cannot be read, that is the better thing to say.
    raise ValueError(f"{path} is not a numbered exercise. For the interview, check its game.py.")


def summary(rows: Sequence[Row]) -> str:
    cells = [
        [row.name, row.result.status.replace("_", " "), row.result.mistake or ""] for row in rows
    ]
    left = [row for row in rows if row.result.status != "passed"]
    lines = [Table(["Exercise", "Status", "Mistake"], cells).text(), ""]
    lines.append(f"{len(rows) - len(left)} of {len(rows)} passed.")
    if left:
        # Work that was begun comes before work that was not.
        row = min(left, key=lambda row: row.result.status in ("not_started", "missing"))
        lines += [f"Next: {row.name}, in {row.path}", "", row.result.detail]
    return "\n".join(lines)


def _check_folder(folder: Path, seconds: float) -> list[Row]:
    home = folder / "exercises" if (folder / "exercises").is_dir() else folder
    paths = [
        path
        for path in sorted(home.iterdir())
        if path.suffix.lower() == ".ipynb" and not is_clutter(path)
    ]
    jobs = [Job(name, path) for path in paths if (name := which_exercise(path))]
    if not jobs and (folder / "game.py").is_file():
        return _check_program(folder / "game.py", seconds)
    if not jobs:
        raise ValueError(f"{folder} holds no exercises. `lldtictactoe lab` makes a course folder.")
    rows = _check_notebooks(jobs, seconds)
    if home != folder:
        gone = Result(
            "missing", "The notebook is gone. `lldtictactoe lab` puts back missing files."
        )
        absent = set(exercise_names()) - {job.exercise for job in jobs}
        rows += [Row(name, home / f"{name}.ipynb", gone) for name in absent]
    return sorted(rows, key=lambda row: row.name)


def _check_notebooks(jobs: list[Job], seconds: float) -> list[Row]:
    results = judge_all(jobs, seconds)
    return [Row(job.exercise, job.notebook, results[job]) for job in jobs]


def _check_program(path: Path, seconds: float) -> list[Row]:
    is_game = path.name == "game.py" or b"new_game" in path.read_bytes()
    if path.stem.startswith("console") or not is_game:
        return [Row("console", path, Result.of(check_console(path)))]
    results = asyncio.run(run_in_kernel([], {}, "judge_kit", str(path.resolve()), seconds))
    results += [Result("not_started", "An earlier stage must pass first.")] * len(CORE)
    return [Row(stage, path, result) for stage, result in zip(CORE, results, strict=False)]
