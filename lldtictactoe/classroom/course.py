"""Makes, finds and resets a learner's own copy of the course. Nothing here overwrites a file."""

import os
import re
from collections.abc import Mapping
from contextlib import suppress
from difflib import get_close_matches
from functools import cache
from itertools import count
from pathlib import Path, PurePosixPath

from lldtictactoe.foundation.course_files import COURSE, own_files
from lldtictactoe.practice.exercises import full_name, own_exercises
from lldtictactoe.problems.catalog import PROBLEMS, problem_of

TEMPLATES = Path(__file__).with_name("templates")
JUPYTER_DATA = Path(__file__).with_name("jupyter")
HANDED_OUT = re.compile(r"notebooks/.*|exercises/[^/]*\.ipynb")
DEFAULT_FOLDER = "tictactoe-course"


@cache
def course_files() -> Mapping[str, bytes]:
    """Return the content of each file of a new course folder, by its relative path."""
    paths = {name: path for name, path in own_files().items() if HANDED_OUT.fullmatch(name)}
    files = {name: path.read_bytes() for name, path in paths.items()}
    for problem in PROBLEMS.values():
        blank_page = PurePosixPath("exercises", problem.blank_page)
        for name, content in {blank_page.name: problem.blank_source, **problem.marker()}.items():
            files[str(blank_page.with_name(name))] = content
    return files | {"pytest.ini": (TEMPLATES / "course_pytest.ini").read_bytes()}


def add_missing(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """Write the files that the folder lacks, and return their names."""
    added = []
    for name, content in files.items():
        path = folder / name
        if os.path.lexists(path):
            continue
        for parent in path.parents:
            if parent.is_file():
                raise ValueError(f"{parent} is a file, but a folder is needed there.")
        path.parent.mkdir(parents=True, exist_ok=True)
        _create(path, content)
        added.append(name)
    return added


def reset(path: Path) -> Path | None:
    """Put a fresh copy at the path.

    Return where the old file was moved, or None if it was the same.
    """
    fresh = _fresh(path)
    if path.is_file() and path.read_bytes() == fresh:
        return None
    kept = path.rename(backup_name(path)) if path.exists() else None
    add_missing(path.parent, {path.name: fresh})
    return kept


def backup_name(path: Path) -> Path:
    """Return a free name beside the file, such as `03_board.old-1.ipynb`."""
    suffix = ".txt" if path.match("test_*.py") else path.suffix  # Or pytest would collect it.
    names = (path.with_name(f"{path.stem}.old-{n}{suffix}") for n in count(1))
    return next(name for name in names if not os.path.lexists(name))


def is_backup(path: Path) -> bool:
    """Return whether it is a file that `reset` kept, such as `03_board.old-1.ipynb`."""
    return bool(re.search(r"\.old-\d+\.", path.name))


def _fresh(path: Path) -> bytes:
    names = [name for name in course_files() if Path(name).name == path.name]
    if not names:
        raise ValueError(f"{path.name} is not the name of a lesson or an exercise of the course.")
    if path.resolve() in [COURSE.resolve() / name for name in names]:
        raise ValueError(f"{path} is the original. `lldtictactoe lab` makes a copy to work in.")
    problem = problem_of(path)  # Several problems have a blank page of the same name.
    return problem.blank_source if path.name == problem.main_file else course_files()[names[0]]


def _create(path: Path, content: bytes) -> None:
    """Write a new file.

    If that fails, remove it, or the next run would keep the half-written file.
    """
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()
        raise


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
