"""What `lldtictactoe check` judges, and how it reports a learner's progress."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from lldtictactoe.classroom.judging import KIT, Job, judge_all
from lldtictactoe.classroom.notebook_files import UnreadableNotebook, is_clutter, read_cells
from lldtictactoe.classroom.recognising import (
    exercises_exported,
    exercises_in,
    is_named_for_another,
    work_in,
)
from lldtictactoe.classroom.starter_adapter import adapter_to_fill_in
from lldtictactoe.display.table import Table
from lldtictactoe.interview.kit import review_pointer
from lldtictactoe.practice.exercises import Exercise, exercise_names, own_exercises
from lldtictactoe.problems.catalog import problem_of
from lldtictactoe.problems.checking import kit_stages
from lldtictactoe.running.failure import Status
from lldtictactoe.running.text import decode
from lldtictactoe.running.verdict import Verdict

GONE = Verdict.of(
    Status.MISSING, "The notebook is gone. `lldtictactoe lab` puts back missing files."
)
UNREACHED = Verdict(Status.NOT_STARTED, "An earlier stage must pass first.")


class ProgressRow(NamedTuple):
    name: str
    path: Path
    verdict: Verdict
    remark: str = ""
    """A sentence for the end of the summary, whatever the verdict."""
    task: str = ""
    """For a stage of a kit: what it asks for."""

    @property
    def shown_name(self) -> str:
        """The name, unless it would give away a stage that has not been reached."""
        return "(a later stage)" if self.verdict is UNREACHED else self.name

    def to_json(self) -> dict[str, Any]:
        verdict = self.verdict
        return {
            "exercise": self.name,
            "path": str(self.path),
            "status": verdict.status,
            "mistake": verdict.mistake,
            "message": verdict.message,
            "size": verdict.size,
            "k": verdict.k,
            "steps": verdict.steps,
        }


def check_path(path: Path, seconds: float) -> list[ProgressRow]:
    """Judge a course folder, a kit, a notebook or a `.py` file."""
    if path.is_dir():
        return _check_folder(path, seconds)
    if path.suffix.lower() == ".py":
        return _check_program(path, seconds)
    if path.suffix.lower() != ".ipynb":
        raise ValueError(f"{path} is not a course folder, an exercise notebook or a .py file.")
    if rows := _check_notebooks([path], own_exercises(path.parent), seconds):
        return rows
    read_cells(path)  # If the file is damaged, this raises a more useful error.
    raise ValueError(f"{path} is not a numbered exercise. For the interview, check its game.py.")


def summary(rows: Sequence[ProgressRow]) -> str:
    cells = [
        [row.shown_name, row.verdict.status.replace("_", " "), row.verdict.mistake or ""]
        for row in rows
    ]
    left = [row for row in rows if not row.verdict.passed]
    lines = [Table(["Exercise", "Status", "Mistake"], cells).text(), ""]
    lines.append(f"{len(rows) - len(left)} of {len(rows)} passed.")
    if left:
        # Work that was begun comes before work that was not.
        row = min(left, key=lambda row: row.verdict.status in (Status.NOT_STARTED, Status.MISSING))
        lines += [f"Next: {row.name}, in {row.path}", ""]
        lines += [row.task, "", row.verdict.message] if row.task else [row.verdict.message]
    if remarks := dict.fromkeys(row.remark for row in rows if row.remark):
        lines += ["", *remarks]
    return "\n".join(lines)


def _check_folder(folder: Path, seconds: float) -> list[ProgressRow]:
    home = folder / "exercises" if (folder / "exercises").is_dir() else folder
    paths = [path for path in sorted(home.iterdir()) if path.suffix.lower() == ".ipynb"]
    own = own_exercises(home)
    rows = _check_notebooks([path for path in paths if not is_clutter(path)], own, seconds)
    main_file = folder / problem_of(folder).main_file
    if not rows and main_file.is_file():
        return _check_program(main_file, seconds)
    if not rows:
        raise ValueError(f"{folder} holds no exercises. `lldtictactoe lab` makes a course folder.")
    if home != folder:
        absent = set(exercise_names()) - {row.name for row in rows}
        rows += [ProgressRow(name, home / f"{name}.ipynb", GONE) for name in absent]
    return sorted(rows, key=lambda row: row.name)


def _check_notebooks(paths: Sequence[Path], own: Path | None, seconds: float) -> list[ProgressRow]:
    """Return one row for each exercise, however many copies of it there are."""
    copies = defaultdict(list)
    for path in paths:
        for name in exercises_in(path, own):
            copies[name].append(path)
    jobs = [Job(name, _likeliest(copies[name], Exercise(name, own)), own=own) for name in copies]
    rows = []
    for job, report in judge_all(jobs, seconds).items():
        remarks = list(report.notes) if report.verdict.passed else []
        if others := [path.name for path in copies[job.exercise] if path != job.path]:
            remarks.append(f"{job.path.name} was judged, and not {', '.join(others)}.")
        remark = "\n".join(f"{job.exercise}: {text}" for text in remarks)
        rows.append(ProgressRow(job.exercise, job.path, report.verdict, remark))
    return rows


def _likeliest(copies: Sequence[Path], exercise: Exercise) -> Path:
    """Return the copy to judge: the last saved that holds work, and is no other exercise's."""

    def rank(path: Path) -> tuple[bool, bool, float]:
        with suppress(UnreadableNotebook):
            if work_in(read_cells(path).code, exercise):
                is_its_own = not is_named_for_another(path.name, exercise.name, exercise.own)
                return True, is_its_own, path.stat().st_mtime
        return False, False, path.stem == exercise.name

    return max(copies, key=rank)


def _check_program(path: Path, seconds: float) -> list[ProgressRow]:
    """Judge a `.py` file as a kit or as a console program, or offer it an adapter."""
    source = decode(path.read_bytes())
    if exported := exercises_exported(source, own_exercises(path.parent)):
        raise ValueError(
            f"{path} is an export of the notebook {exported[0]}. Check, and hand in, the .ipynb."
        )
    is_console = path.stem.startswith("console")
    if not is_console and (adapter := adapter_to_fill_in(path)):
        return [ProgressRow(kit_stages(path)[0], path, Verdict(Status.NOT_STARTED, adapter))]
    if is_console or not (
        path.name == problem_of(path).main_file or problem_of(path).factory in source
    ):
        return [ProgressRow("console", path, _check_console(path))]
    [report] = judge_all([Job(KIT, path)], seconds).values()
    problem = problem_of(path)
    stages = problem.kit_stages
    verdicts = report.verdicts + [UNREACHED] * (len(stages) - len(report.verdicts))
    remark = "" if verdicts[0].status == Status.NOT_STARTED else review_pointer(path)
    return [
        ProgressRow(name, path, verdict, remark, problem.tell(name))
        for name, verdict in zip(stages, verdicts, strict=True)
    ]


def _check_console(path: Path) -> Verdict:
    problem = problem_of(path)
    if problem.check_console is None:
        raise ValueError(
            f"{path} has no `{problem.factory}`, and {problem.title} has no console format."
        )
    return problem.check_console(path)
