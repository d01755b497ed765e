"""Keeps copies of an attempt's code. Nothing here changes a copy once it is made."""

import os
import tempfile
from contextlib import suppress
from itertools import count, takewhile
from pathlib import Path

from lldtictactoe.problems.problem import Problem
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
        """Return the copy to review: the last that passed a stage, or else the one as left."""
        copies = map(self.latest, [*reversed(stages_passed), AS_LEFT])
        return next(filter(None, copies), None)

    def names(self) -> set[str]:
        """Return the name of every file that has been part of the design."""
        copies = [copy for copy in self.folder.glob("*") if not copy.name.startswith(".")]
        return {name for copy in copies for name in read_copy(copy)}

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


def read_copy(copy: Path) -> Files:
    paths = [path for path in sorted(copy.glob("**/*.py")) if path.is_file()]
    return {path.relative_to(copy).as_posix(): path.read_bytes() for path in paths}


def remove_files(folder: Path, names: list[str]) -> list[Path]:
    """Delete the files, and any folder that this empties. Return the files that were deleted.

    A file in a folder that is a symlink is left alone, since other work may share it.
    """
    paths = [folder / name for name in names]
    paths = [path for path in paths if path.parent.resolve() == path.parent]
    for path in paths:
        path.unlink()
        for package in path.relative_to(folder).parents[:-1]:
            with suppress(OSError):  # It is not empty.
                (folder / package).rmdir()
    return paths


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
