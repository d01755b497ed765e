"""Keeps copies of an attempt's code. Nothing here changes a copy once it is made."""

import os
import tempfile
from contextlib import chdir
from itertools import count, takewhile
from pathlib import Path

from lldtictactoe.problems.problem import PROBLEM_FILE, Problem
from lldtictactoe.review.result import Review
from lldtictactoe.review.reviewer import review_design
from lldtictactoe.running.imports import Files

AS_LEFT = "as-left"
"""The label of the code as it stood when the attempt ended. Other labels are stages."""


class KeptCode:
    """The copies of one attempt. Each is a folder, such as `undo`, `as-left` or `as-left-2`."""

    def __init__(self, folder: Path, problem: Problem) -> None:
        self.folder, self._problem = folder, problem

    def keep(self, label: str, files: Files) -> Path:
        """Copy the files, unless the latest copy is the same.

        Return the folder, once it is verified.
        """
        copy = self.latest(label)
        if copy is None or not _holds(copy, files):
            copy = self._place(label, len(self.copies(label)) + 1)
            self._write(copy, files)
        if not _holds(copy, files):
            raise OSError(f"the copy in {copy} differs from your files")
        return copy

    def copies(self, label: str) -> list[Path]:
        return list(takewhile(Path.exists, (self._place(label, n) for n in count(1))))

    def latest(self, label: str) -> Path | None:
        copies = self.copies(label)
        return copies[-1] if copies else None

    def best(self, stages_passed: list[str]) -> Path | None:
        """Return the copy to review: the last that passed a stage, or else the one as left."""
        copies = map(self.latest, [*reversed(stages_passed), AS_LEFT])
        return next(filter(None, copies), None)

    def names(self, label: str) -> set[str]:
        """Return the names of the files in this copy, or none if there is no such copy."""
        copy = self.latest(label)
        return set(read_copy(copy, "*")) - {PROBLEM_FILE} if copy else set()

    def _place(self, label: str, number: int) -> Path:
        return self.folder / (label if number == 1 else f"{label}-{number}")

    def _write(self, copy: Path, files: Files) -> None:
        """Write to a scratch folder and then rename it, so that no copy is ever half made."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".copying-", dir=self.folder) as scratch:
            draft = Path(scratch, copy.name)
            draft.mkdir()
            for name, content in (files | self._problem.marker()).items():
                write_atomically(draft / name, content)
            draft.rename(copy)


def read_copy(copy: Path, pattern: str = "*.py") -> Files:
    paths = [path for path in sorted(copy.rglob(pattern)) if path.is_file()]
    return {path.relative_to(copy).as_posix(): path.read_bytes() for path in paths}


def review_copy(copy: Path, main: Path, problem: Problem) -> Review:
    """Review a kept copy of the design whose main file is at `main`.

    A design that runs from its own folder may name files from there, so its copy does the same.
    """
    mains = sorted(copy.rglob(main.name), key=lambda path: len(path.parts)) or [copy / main.name]
    with chdir(mains[0].parent if Path.cwd() == main.parent else Path.cwd()):
        return review_design(mains[0], problem=problem.name)


def _holds(copy: Path, files: Files) -> bool:
    """Return whether the copy has these files, and no other module."""
    return files.items() <= read_copy(copy, "*").items() and read_copy(copy).keys() <= files.keys()


def write_atomically(path: Path, content: bytes) -> None:
    """Write the file so that even after a crash it has all the old content or all the new."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".saving-{os.getpid()}")
    try:
        with draft.open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
