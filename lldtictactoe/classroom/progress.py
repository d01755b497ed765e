"""A learner's progress: what `lldtictactoe check` judges, and how it reports it."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from lldtictactoe.classroom.judging import KIT, Job, outcomes_of
from lldtictactoe.classroom.kit import review_pointer
from lldtictactoe.classroom.notebook_files import UnreadableNotebook, is_clutter, read_cells
from lldtictactoe.classroom.recognising import exercises_exported, exercises_in, work_in
from lldtictactoe.classroom.result import Result, Unjudged
from lldtictactoe.classroom.starter_adapter import adapter_to_fill_in
from lldtictactoe.display.table import Table
from lldtictactoe.practice.exercises import Exercise, exercise_names, own_exercises
from lldtictactoe.practice.interview.console import check_console
from lldtictactoe.practice.interview.encoding import decoded
from lldtictactoe.practice.interview.requirements import kit_stages
from lldtictactoe.practice.verdict import Status

GONE = Result(Unjudged.MISSING, "The notebook is gone. `lldtictactoe lab` puts back missing files.")
UNREACHED = Result(Status.NOT_STARTED, "An earlier stage must pass first.")


class Row(NamedTuple):
    name: str
    path: Path
    result: Result
    remark: str = ""
    """For the foot of the summary, whatever the result."""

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
    if rows := _check_notebooks([path], own_exercises(path.parent), seconds):
        return rows
    read_cells(path)  # If it cannot be read, that is the better thing to say.
    raise ValueError(f"{path} is not a numbered exercise. For the interview, check its game.py.")


def summary(rows: Sequence[Row]) -> str:
    cells = [
        [row.name, row.result.status.replace("_", " "), row.result.mistake or ""] for row in rows
    ]
    left = [row for row in rows if not row.result.passed]
    lines = [Table(["Exercise", "Status", "Mistake"], cells).text(), ""]
    lines.append(f"{len(rows) - len(left)} of {len(rows)} passed.")
    if left:
        # Work that was begun comes before work that was not.
        row = min(left, key=lambda row: row.result.status in (Status.NOT_STARTED, Unjudged.MISSING))
        lines += [f"Next: {row.name}, in {row.path}", "", row.result.detail]
    if remarks := dict.fromkeys(row.remark for row in rows if row.remark):
        lines += ["", *remarks]
    return "\n".join(lines)


def _check_folder(folder: Path, seconds: float) -> list[Row]:
    home = folder / "exercises" if (folder / "exercises").is_dir() else folder
    paths = [path for path in sorted(home.iterdir()) if path.suffix.lower() == ".ipynb"]
    own = own_exercises(home)
    rows = _check_notebooks([path for path in paths if not is_clutter(path)], own, seconds)
    if not rows and (folder / "game.py").is_file():
        return _check_program(folder / "game.py", seconds)
    if not rows:
        raise ValueError(f"{folder} holds no exercises. `lldtictactoe lab` makes a course folder.")
    if home != folder:
        absent = set(exercise_names()) - {row.name for row in rows}
        rows += [Row(name, home / f"{name}.ipynb", GONE) for name in absent]
    return sorted(rows, key=lambda row: row.name)


def _check_notebooks(paths: Sequence[Path], own: Path | None, seconds: float) -> list[Row]:
    """One row for each exercise, however many copies of it there are."""
    copies = defaultdict(list)
    for path in paths:
        for name in exercises_in(path, own):
            copies[name].append(path)
    jobs = [Job(name, _likeliest(copies[name], Exercise(name, own)), own=own) for name in copies]
    rows = []
    for job, outcome in outcomes_of(jobs, seconds).items():
        remarks = list(outcome.notes) if outcome.result.passed else []
        if others := [path.name for path in copies[job.exercise] if path != job.path]:
            remarks.append(f"{job.path.name} was judged, and not {', '.join(others)}.")
        remark = "\n".join(f"{job.exercise}: {text}" for text in remarks)
        rows.append(Row(job.exercise, job.path, outcome.result, remark))
    return rows


def _likeliest(copies: Sequence[Path], exercise: Exercise) -> Path:
    """Of those that hold any work, the one that was saved last."""

    def rank(path: Path) -> tuple[bool, float]:
        with suppress(UnreadableNotebook):
            if work_in(read_cells(path).code, exercise):
                return True, path.stat().st_mtime
        return False, path.stem == exercise.name

    return max(copies, key=rank)


def _check_program(path: Path, seconds: float) -> list[Row]:
    source = decoded(path.read_bytes())
    if exported := exercises_exported(source, own_exercises(path.parent)):
        raise ValueError(
            f"{path} is an export of the notebook {exported[0]}. Check, and hand in, the .ipynb."
        )
    is_console = path.stem.startswith("console")
    if not is_console and (adapter := adapter_to_fill_in(path)):
        return [Row(kit_stages(path)[0], path, Result(Status.NOT_STARTED, adapter))]
    if is_console or not (path.name == "game.py" or "new_game" in source):
        return [Row("console", path, Result.of(check_console(path)))]
    [outcome] = outcomes_of([Job(KIT, path)], seconds).values()
    stages = kit_stages(path)
    results = outcome.results + [UNREACHED] * (len(stages) - len(outcome.results))
    remark = "" if results[0].status == Status.NOT_STARTED else review_pointer(path)
    return [Row(name, path, result, remark) for name, result in zip(stages, results, strict=True)]
