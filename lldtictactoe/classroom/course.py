"""A learner's own copy of the course. Nothing here overwrites a file."""

import os
import re
from collections.abc import Mapping
from functools import cache
from itertools import count
from pathlib import Path

from lldtictactoe.course_files import COURSE

TEMPLATES = Path(__file__).with_name("templates")
JUPYTER_DATA = Path(__file__).with_name("jupyter")
SHIPPED = ["notebooks/*.ipynb", "notebooks/[!.]*/*.ipynb", "exercises/*.ipynb", "exercises/*.py"]


@cache
def course_files() -> Mapping[str, bytes]:
    """What a course folder holds, by relative path."""
    paths = [path for pattern in SHIPPED for path in sorted(COURSE.glob(pattern))]
    files = {path.relative_to(COURSE).as_posix(): path.read_bytes() for path in paths}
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
    """Put a fresh copy at the path. Returns where the old file went, if it differed."""
    shipped = {Path(name).name: content for name, content in course_files().items()}
    if path.name not in shipped:
        raise ValueError(f"{path.name} is not the name of a lesson or an exercise of the course.")
    if path.resolve() in [COURSE.resolve() / name for name in course_files()]:
        raise ValueError(f"{path} is the original. `lldtictactoe lab` makes a copy to work in.")
    if path.is_file() and path.read_bytes() == shipped[path.name]:
        return None
    kept = None
    if path.exists():
        names = (path.with_name(f"{path.stem}.old-{n}{path.suffix}") for n in count(1))
        kept = path.rename(next(name for name in names if not os.path.lexists(name)))
    add_missing(path.parent, {path.name: shipped[path.name]})
    return kept


def is_backup(path: Path) -> bool:
    """Is it a file that `reset` kept?"""
    return bool(re.search(r"\.old-\d+$", path.stem))


def _create(path: Path, content: bytes) -> None:
    """A half-written file would be kept for ever, so remove it if the write fails."""
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()
        raise
