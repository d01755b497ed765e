"""Brings a course folder or a kit from an earlier release up to date."""

import shutil
from pathlib import Path

from lldtictactoe.classroom.course import backup_name, course_files, is_backup
from lldtictactoe.classroom.notebook_files import UnreadableNotebook, read_cells
from lldtictactoe.foundation.course_files import COURSE
from lldtictactoe.interview.kept_code import write_atomically

RENAMED = {
    "lldtictactoe.practice.crashes": "lldtictactoe.running.failure",
    "lldtictactoe.practice.drivers": "lldtictactoe.referee.playing.drivers",
    "lldtictactoe.practice.faulty_games": "lldtictactoe.referee.faulty_games",
    "lldtictactoe.practice.guard": "lldtictactoe.running.guard",
    "lldtictactoe.practice.interview.requirements": "lldtictactoe.problems.checking",
    "lldtictactoe.practice.interview.view": "lldtictactoe.interview.view",
    "lldtictactoe.practice.referee": "lldtictactoe.referee.games",
    "lldtictactoe.practice.rules": "lldtictactoe.referee.rules",
    "lldtictactoe.practice.scripts": "lldtictactoe.referee.scripts.mix",
    "watch.beat()": "watch.heartbeat()",
}
"""Each name that a file from before 0.2.0 may hold, with today's."""
MAY_HOLD_THEM = (
    "notebooks/**/*.ipynb",
    "exercises/*.ipynb",
    "exercises/definitions/*.py",
    "test_*.py",
)


def migrate(folder: Path) -> dict[Path, Path]:
    """Rewrite the old names in the folder's files. Return each, with where its original is kept."""
    kept = {}
    for path in sorted(path for pattern in MAY_HOLD_THEM for path in folder.glob(pattern)):
        if is_backup(path) or ".ipynb_checkpoints" in path.parts or not path.is_file():
            continue
        old = new = path.read_bytes()
        for before, after in RENAMED.items():
            new = new.replace(before.encode(), after.encode())
        if new != old:
            kept[path] = Path(shutil.copy2(path, backup_name(path)))
            write_atomically(path, new)
    return kept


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
