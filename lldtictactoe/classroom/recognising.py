"""Tells from its text which exercises a notebook holds, and whether anybody has worked on them.

`own` is the folder of an instructor's own exercises, if there is one.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from lldtictactoe.classroom.notebook_files import Cells, UnreadableNotebook, defines, read_cells
from lldtictactoe.foundation.course_files import COURSE
from lldtictactoe.practice.exercises import Exercise, exercise_names, full_name
from lldtictactoe.running.text import decode

EXERCISE_CALL = r"""exercise\(\s*(?:name\s*=\s*)?["']?(\w+)["']?\s*\)"""
ASSIGNED = re.compile(rf"\b(\w+)\s*=\s*(?:\w+\.)*{EXERCISE_CALL}")
CHECKED = re.compile(rf"\b(?:{EXERCISE_CALL}|(\w+))\.check\((?:(.*)\))?")
RELEASED_CELLS = Path(__file__).with_name("released_cells.txt")
UNCHANGED = "The code of the answer has not been changed."


class CheckCall(NamedTuple):
    """A call such as `task.check(MyBoard)`, and the cell that it is in."""

    exercise: str
    cell: int
    argument: str


class Originals(NamedTuple):
    """An exercise as it was handed out, and its solution, which is "" if it has none."""

    cells: Cells
    solution: str


@lru_cache
def originals(exercise: Exercise) -> Originals:
    solution = exercise.solution_file.read_bytes() if exercise.solution_file.is_file() else b""
    return Originals(read_cells(exercise.notebook), decode(solution))


def checks_in(cells: Sequence[str], own: Path | None) -> list[CheckCall]:
    checks = []
    tasks: dict[str, str] = {}
    for index, cell in enumerate(cells):
        for line in cell.splitlines():
            code = line.partition("#")[0]
            tasks.update(ASSIGNED.findall(code))
            for named, task, argument in CHECKED.findall(code):
                for name in _full_names([named or tasks.get(task, "")], own):
                    checks.append(CheckCall(name, index, argument))
    return checks


def exercises_in(path: Path, own: Path | None, file_name: str = "") -> list[str]:
    """Return the exercises that a notebook answers.

    For a single exercise, the check, the title and the file name each get a vote, since a student
    may have changed any of them. `file_name` is given if it is not the path's.
    """
    checked, titled = [], []
    with suppress(UnreadableNotebook):
        code, prose = read_cells(path)
        checked = list(dict.fromkeys(check.exercise for check in checks_in(code, own)))
        checked = checked or _full_names(re.findall(EXERCISE_CALL, "\n".join(code))[:1], own)
        titled = _full_names(re.findall(r"(?m)^# Exercise (\d+)\b", "\n".join(prose)), own)
    if len(checked) > 1 or len(titled) > 1:
        return sorted({*checked, *titled})
    votes = Counter(checked + titled + exercises_named(file_name or path.name, own))
    return [name for name, _ in votes.most_common(1)]


def exercises_named(file_name: str, own: Path | None) -> list[str]:
    """Return the exercises whose names are in the file's name. A lesson's name gives none."""
    spelled = re.sub(r"[\s+-]+|%20", "_", file_name.lower())
    if any(lesson.stem in spelled for lesson in COURSE.glob("notebooks/*.ipynb")):
        return []
    return [
        name
        for name in exercise_names(own)
        if re.search(rf"(?<!\d){re.escape(name.lower())}", spelled)
    ]


def is_named_for_another(file_name: str, exercise: str, own: Path | None) -> bool:
    """Return True for `04_game.ipynb` and exercise 3, which that notebook may check in passing."""
    named = exercises_named(file_name, own)
    return bool(named) and exercise not in named


def exercises_exported(script: str, own: Path | None) -> list[str]:
    """Return the exercises that a script checks, as the export of a notebook does."""
    return sorted({check.exercise for check in checks_in([script], own)})


def work_in(cells: Sequence[str], exercise: Exercise) -> list[str]:
    """Return the cells that could affect the answer, and that the student has changed or added."""
    last = last_check(cells, exercise)
    names = [*exercise.definition.names, *re.findall(r"\w+", last.argument)]
    below = [cell for cell in cells[last.cell + 1 :] if any(defines(cell, name) for name in names)]
    return [cell for cell in [*cells[: last.cell + 1], *below] if not is_stub(cell, exercise)]


def answer_in_prose(prose: Sequence[str], exercise: Exercise) -> str:
    """Return a sentence if a cell that never runs holds code for the answer, or else ""."""
    handed_out = originals(exercise).cells.prose
    for cell in prose:
        is_the_task = cell in handed_out or cell.startswith("# Exercise")
        for name in exercise.definition.names:
            if defines(cell, name) and not is_the_task:
                return (
                    f"`{name}` is written in a Markdown or raw cell, which never runs. Select that "
                    "cell, and choose Code in the toolbar."
                )
    return ""


def last_check(cells: Sequence[str], exercise: Exercise) -> CheckCall:
    """Return the exercise's last check. If there is none, pretend that the last cell has one."""
    checks = [check for check in checks_in(cells, exercise.own) if check.exercise == exercise.name]
    return checks[-1] if checks else CheckCall(exercise.name, len(cells) - 1, "")


def is_stub(cell: str, exercise: Exercise) -> bool:
    """Return whether the cell is as this release, or an earlier one, handed it out.

    An instructor's exercise has no original but the course folder's notebook, which may be solved.
    There a cell is a stub if it has NotImplementedError and is unchanged or returns nothing, or
    if it is unchanged and calls the check.
    """
    is_in_original = cell in originals(exercise).cells.code
    if exercise.is_shipped:
        return is_in_original or cell_digest(cell) in _released()
    if "NotImplementedError" in cell:
        return is_in_original or "return" not in cell
    return is_in_original and ".check(" in cell


def cell_digest(cell: str) -> str:
    return sha256(cell.encode()).hexdigest()[:12]


@cache
def _released() -> frozenset[str]:
    lines = RELEASED_CELLS.read_text(encoding="utf-8").splitlines()
    return frozenset(word for line in lines if not line.startswith("#") for word in line.split())


def _full_names(clues: Iterable[str], own: Path | None) -> list[str]:
    names = []
    for clue in dict.fromkeys(filter(None, clues)):
        with suppress(ValueError):
            names.append(full_name(clue, own))
    return names
