"""Finds the course folder, and the file in it that somebody means."""

import os
from contextlib import suppress
from difflib import get_close_matches
from pathlib import Path

from lldtictactoe.classroom.course import course_files
from lldtictactoe.practice.exercises import full_name, own_exercises

DEFAULT_FOLDER = "tictactoe-course"


def find_course(start: Path) -> Path | None:
    """Return the course folder around this path, or the one `lab` made here or in the clone."""
    start = start.resolve()
    for folder in (start, *start.parents):
        if is_course(folder):
            return folder
        if (folder == start or is_clone(folder)) and is_course(folder / DEFAULT_FOLDER):
            return folder / DEFAULT_FOLDER
    return None


def is_course(folder: Path) -> bool:
    """Return whether the folder has three of the course's files.

    One or two could be there by chance.
    """
    present = [name for name in course_files() if os.path.lexists(folder / name)]
    return len(present) > 2 and not is_clone(folder)


def is_clone(folder: Path) -> bool:
    """Return whether the folder is a clone of this project, whose notebooks are the originals."""
    return (folder / "exercises" / "solutions").is_dir() and (folder / "lldtictactoe").is_dir()


def locate(name: Path) -> Path:
    """Return the file or folder that somebody means by a path, or a name: `03_board`, or `3`."""
    for clone in filter(is_clone, name.resolve().parents):
        inside = name.resolve().relative_to(clone).as_posix()
        if _is_shipped(inside) and is_course(clone / DEFAULT_FOLDER):
            return clone / DEFAULT_FOLDER / inside
    if name.exists():
        return name
    course = find_course(name.parent)
    if course is None:
        raise ValueError(f"there is no {name}, and no course here. `lldtictactoe lab` makes one.")
    added = [path.relative_to(course) for path in course.glob("exercises/*.ipynb")]
    for shipped in [*map(Path, course_files()), *added, Path("notebooks"), Path("exercises")]:
        for spelling in (shipped, shipped.with_suffix("")):
            ends_alike = spelling.parts[-len(name.parts) :] == name.parts
            if ends_alike or course / spelling == name.resolve():
                return course / shipped
    with suppress(ValueError):
        return course / "exercises" / f"{full_name(str(name), own_exercises(course))}.ipynb"
    by_stem = {Path(shipped).stem: shipped for shipped in course_files()}
    close = get_close_matches(name.stem, by_stem, n=1)
    advice = f" Did you mean {by_stem[close[0]]}?" if close else ""
    raise ValueError(f"there is no {name}, here or in {course}.{advice}")


def _is_shipped(name: str) -> bool:
    return name in ("notebooks", "exercises") or name in course_files()
