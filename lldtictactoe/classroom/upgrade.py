"""Tells which of a course folder's lessons differ from this release's."""

from pathlib import Path

from lldtictactoe.classroom.course import course_files
from lldtictactoe.classroom.notebook_files import UnreadableNotebook, read_cells
from lldtictactoe.course_files import COURSE


def changed_lessons(course: Path) -> list[Path]:
    """Return the lessons whose code or prose differs. Running a lesson changes neither."""
    lessons = [name for name in course_files() if name.startswith("notebooks/")]
    return [course / name for name in lessons if _differs(course / name, COURSE / name)]


def _differs(copy: Path, original: Path) -> bool:
    if copy.is_file() and copy.read_bytes() == original.read_bytes():
        return False
    try:
        return read_cells(copy) != read_cells(original)
    except UnreadableNotebook:
        return True
