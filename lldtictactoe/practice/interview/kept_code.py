"""Copies of an attempt's code. Nothing here changes a copy once it is made."""

import os
import tempfile
from contextlib import suppress
from itertools import count, takewhile
from pathlib import Path

from lldtictactoe.practice.interview.design_files import Files
from lldtictactoe.practice.interview.problem import Problem

AS_LEFT = "as-left"
"""The label of the code as it stood when the attempt ended. Other labels are stages."""


class KeptCode:
    """One folder for each copy: `undo`, or `as-left`, `as-left-2` and so on."""

    def __init__(self, folder: Path, problem: Problem) -> None:
        self.folder, self._problem = folder, problem

    def keep(self, label: str, files: Files) -> Path:
        """Returns a folder that has been read back, and found to hold exactly these files."""
        copy = self.latest(label)
        if copy is None or read_copy(copy) != files:
            copy = self._place(label, len(self.copies(label)) + 1)
            self._write(copy, files)
        if read_copy(copy) != files:
            raise OSError(f"the copy in {copy} differs from your files")
        return copy

    def copies(self, label: str) -> list[Path]:
        return list(takewhile(Path.exists, (self._place(label, n) for n in count(1))))

    def latest(self, label: str) -> Path | None:
        copies = self.copies(label)
        return copies[-1] if copies else None

    def best(self, stages_passed: list[str]) -> Path | None:
        """The copy to review: the last that passed a stage, or else the code as it was left."""
        copies = map(self.latest, [*reversed(stages_passed), AS_LEFT])
        return next(filter(None, copies), None)

    def names(self) -> set[str]:
        """Every file that has been part of the design."""
        copies = [copy for copy in self.folder.glob("*") if not copy.name.startswith(".")]
        return {name for copy in copies for name in read_copy(copy)}

    def _place(self, label: str, number: int) -> Path:
        return self.folder / (label if number == 1 else f"{label}-{number}")

    def _write(self, copy: Path, files: Files) -> None:
        """The folder gets its name only when it is whole."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".copying-", dir=self.folder) as scratch:
            draft = Path(scratch, copy.name)
            draft.mkdir()
            for name, content in (files | self._problem.marker()).items():
                write_atomically(draft / name, content)
            draft.rename(copy)


def read_copy(copy: Path) -> Files:
    paths = [path for path in sorted(copy.glob("**/*.py")) if path.is_file()]
    return {path.relative_to(copy).as_posix(): path.read_bytes() for path in paths}


def remove_files(folder: Path, names: list[str]) -> list[Path]:
    """Also the packages that this leaves empty. A file behind a linked folder is left alone."""
    paths = [folder / name for name in names]
    paths = [path for path in paths if path.parent.resolve() == path.parent]
    for path in paths:
        path.unlink()
        for package in path.relative_to(folder).parents[:-1]:
            with suppress(OSError):  # It is not empty.
                (folder / package).rmdir()
    return paths


def write_atomically(path: Path, content: bytes) -> None:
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
