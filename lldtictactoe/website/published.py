"""Chooses the files of a site. Nothing that a learner may have written is among them."""

import ast
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import nbformat
from IPython.core.inputtransformer2 import TransformerManager

from lldtictactoe.classroom.course import course_files
from lldtictactoe.classroom.finding import is_course
from lldtictactoe.classroom.notebook_files import defines, is_clutter, read_cells
from lldtictactoe.classroom.outputs import keep_stills
from lldtictactoe.course_files import COURSE
from lldtictactoe.practice.exercises import Exercise, exercise_names, own_exercises
from lldtictactoe.running.imports import follow_imports
from lldtictactoe.running.text import decode

NO_WORK = ("raise NotImplementedError", "pass", "...", "'", '"')
"""How each statement of a stub starts. The last two are docstrings."""


class OwnFiles(NamedTuple):
    """What a course folder adds to the course."""

    contents: dict[str, bytes]
    left_out: list[str]
    """A sentence about each of its own exercises that is not published."""


def own_files(folder: Path) -> OwnFiles:
    """Return the folder's own lessons and exercises.

    A file that the course ships is never taken from there, since an edit of it may be a learner's.
    """
    if not is_course(folder):
        raise ValueError(f"{folder} is not a course folder. `lldtictactoe lab` makes one.")
    found = OwnFiles({}, [])
    for lesson in _own_lessons(folder):
        found.contents[lesson.relative_to(folder).as_posix()] = _cleaned(lesson, keep_outputs=True)
        for path in _named_in(lesson):
            found.contents[path.relative_to(folder).as_posix()] = path.read_bytes()

    own = own_exercises(folder)
    for name in sorted({*exercise_names(own)} - {*exercise_names()}):
        exercise, definition = Exercise(name, own), f"exercises/definitions/{name[3:]}.py"
        if _is_unanswered(exercise):
            found.contents[f"exercises/{name}.ipynb"] = _cleaned(
                exercise.notebook, keep_outputs=False
            )
            found.contents[definition] = (folder / definition).read_bytes()
        else:
            found.left_out.append(
                f"{name} is left out, since it may hold somebody's answer. Its functions must only "
                "raise NotImplementedError."
            )
    return found


def _own_lessons(folder: Path) -> Iterator[Path]:
    """Yield each notebook that has a title, and is no copy of one of the course's."""
    shipped = {_title(COURSE / name) for name in course_files() if name.endswith(".ipynb")}
    for path in sorted(folder.glob("notebooks/**/*.ipynb")):
        place = path.relative_to(folder)
        if place.as_posix() in course_files() or any(map(is_clutter, map(Path, place.parts))):
            continue
        if _title(path) not in ("", *shipped):
            yield path


def _title(notebook: Path) -> str:
    prose = read_cells(notebook).prose
    return prose[0].splitlines()[0] if prose and prose[0].startswith("# ") else ""


def _named_in(lesson: Path) -> list[Path]:
    """Return the files beside the lesson, or below it, that it imports or whose paths it holds."""
    text = "\n".join(cell for cells in read_cells(lesson) for cell in cells)
    others = {
        path.relative_to(lesson.parent).as_posix(): path
        for path in lesson.parent.rglob("*.*")
        if path.is_file() and path.suffix not in (".ipynb", ".html")
    }
    modules = [name for name in others if name.endswith(".py")]
    imported = follow_imports(text, modules, lambda name: decode(others[name].read_bytes()))
    return [path for name, path in others.items() if name in text or name in imported]


def _is_unanswered(exercise: Exercise) -> bool:
    """Return whether the answer is a stub, and no function in the notebook does any work."""
    cells = read_cells(exercise.notebook).code
    try:
        tree = ast.parse(TransformerManager().transform_cell("\n".join(cells)))
    except SyntaxError:
        return False
    names = exercise.definition.names
    answers = [cell for cell in cells if any(defines(cell, name) for name in names)]
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    statements = [ast.unparse(statement) for node in functions for statement in node.body]
    is_a_stub = all("NotImplementedError" in cell for cell in answers)
    return is_a_stub and all(statement.startswith(NO_WORK) for statement in statements)


def _cleaned(path: Path, keep_outputs: bool) -> bytes:
    notebook = nbformat.reads(decode(path.read_bytes()), as_version=4)
    notebook.metadata.pop("widgets", None)
    notebook.metadata.setdefault("language_info", {"name": "python"})  # It picks the kernel.
    keep_stills(notebook)
    for cell in notebook.cells:
        if cell.cell_type == "code" and not keep_outputs:
            cell.outputs, cell.execution_count = [], None
    return str(nbformat.writes(notebook)).encode()
