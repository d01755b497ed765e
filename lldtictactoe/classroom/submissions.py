"""Finding who handed in what."""

import os
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from lldtictactoe.classroom.notebook_files import is_clutter, which_exercise
from lldtictactoe.course_files import COURSE
from lldtictactoe.practice.exercises import exercise_names

# As a learning platform names a file: student, user id, submission id, and the original name.
PLATFORM_NAME = re.compile(r"(?P<name>.+?)(?:_(?i:late))?_(?P<id>\d+)_\d+_.+")


@dataclass
class Submissions:
    folder: Path
    students: dict[str, dict[str, list[Path]]] = field(default_factory=dict)
    """For each student and exercise, every notebook that could be the answer."""
    skipped: list[Path] = field(default_factory=list)
    """Notebooks that are no exercise and no lesson, and archives."""


def find_submissions(folder: Path) -> Submissions:
    """Each subfolder is a student, and each loose notebook names its student."""
    entries = _entries(folder)
    if len(entries) == 1 and entries[0].is_dir() and _is_download(entries[0]):
        return find_submissions(entries[0])

    files = {_tidy(entry.name): list(_files(entry)) for entry in entries if entry.is_dir()}
    loose = [entry for entry in entries if entry.is_file() and _matters(entry)]
    owners = _owners(loose)
    for path, student in owners.items():
        files.setdefault(student, []).append(path)

    found = Submissions(folder, skipped=[path for path in loose if path not in owners])
    course_names = {path.name for path in COURSE.glob("notebooks/**/*.ipynb")} | {
        "mock_interview.ipynb"
    }
    for student in sorted(files, key=str.casefold):
        found.students[student] = {}
        for path in files[student]:
            if path.suffix.lower() != ".zip" and (name := which_exercise(path)):
                found.students[student].setdefault(name, []).append(path)
            elif path.name not in course_names:
                found.skipped.append(path)
    return found


def _entries(folder: Path) -> list[Path]:
    return [path for path in sorted(folder.iterdir()) if not is_clutter(path)]


def _is_download(folder: Path) -> bool:
    """Unzipping often wraps a flat download in one more folder."""
    notebooks = [path for path in _entries(folder) if path.suffix.lower() == ".ipynb"]
    return bool(notebooks) and all(PLATFORM_NAME.fullmatch(path.stem) for path in notebooks)


def _files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(
            name for name in folders if not is_clutter(Path(name)) and name != "site-packages"
        )
        paths = (Path(parent, name) for name in sorted(names))
        yield from (path for path in paths if path.is_file() and _matters(path))


def _matters(path: Path) -> bool:
    return not is_clutter(path) and path.name.lower().endswith(
        (".ipynb", ".ipynb.txt", ".ipynb.json", ".zip")
    )


def _owners(paths: list[Path]) -> dict[Path, str]:
    """Two students with one name are told apart by their ids."""
    labels = {
        path: _label(path)
        for path in paths
        if path.suffix.lower() != ".zip" or PLATFORM_NAME.fullmatch(path.stem)
    }
    ids = defaultdict(set)
    for name, number in labels.values():
        ids[name].add(number)
    return {
        path: f"{name} ({number})" if number and len(ids[name]) > 1 else name
        for path, (name, number) in labels.items()
    }


def _label(path: Path) -> tuple[str, str]:
    if match := PLATFORM_NAME.fullmatch(path.stem):
        return _tidy(match["name"]), match["id"]
    before_exercise = re.split("|".join(exercise_names()), path.stem)[0].strip(" _-")
    return _tidy(before_exercise or path.stem), ""


def _tidy(name: str) -> str:
    """One spelling of each accent, whichever system named the file, and valid text."""
    return unicodedata.normalize("NFC", os.fsencode(name).decode(errors="backslashreplace"))
