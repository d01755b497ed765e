"""Makes and resets a learner's own copy of the course. Nothing here overwrites a file."""

import os
import re
from collections.abc import Mapping
from functools import cache
from itertools import count
from pathlib import Path, PurePosixPath

from lldtictactoe.course_files import COURSE, own_files
from lldtictactoe.problems.catalog import PROBLEMS, problem_of

TEMPLATES = Path(__file__).with_name("templates")
JUPYTER_DATA = Path(__file__).with_name("jupyter")
HANDED_OUT = re.compile(r"notebooks/.*|exercises/[^/]*\.ipynb")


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
    kept = None
    if path.exists():
        names = (path.with_name(f"{path.stem}.old-{n}{path.suffix}") for n in count(1))
        kept = path.rename(next(name for name in names if not os.path.lexists(name)))
    add_missing(path.parent, {path.name: fresh})
    return kept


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
