"""Finds the files of a learner's design, keeps copies of them, and clears them for a blank page.

Nothing here changes a copy once it is made.
"""

import builtins
import io
import os
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, chdir, contextmanager, suppress
from itertools import count, takewhile
from pathlib import Path
from typing import Any
from unittest.mock import patch

from lldtictactoe.foundation.whose_code import is_library
from lldtictactoe.problems.problem import PROBLEM_FILE, Problem
from lldtictactoe.review.result import Review
from lldtictactoe.review.reviewer import review_design
from lldtictactoe.running.imports import Files
from lldtictactoe.running.loader import import_root, loaded_files

ATTEMPTS = "interview-attempts"
AS_LEFT = "as-left"
"""The label of the code as it stood when the attempt ended. Other labels are stages."""


@contextmanager
def noting_files(main: Path) -> Iterator[Files]:
    """Give a dictionary that is filled at the end of the block, which must load the main file.

    It then holds the modules that were imported from the design's folder, as they were loaded, and
    the files there that were opened for reading.
    """
    files: Files = {}
    root, opened, real_open = design_folder(main), [], io.open

    def noting_open(file: Any, mode: str = "r", *arguments: Any, **options: Any) -> Any:
        if isinstance(file, str | os.PathLike) and "r" in mode:
            opened.append(Path(file).resolve())
        return real_open(file, mode, *arguments, **options)

    with patch.object(builtins, "open", noting_open), patch.object(io, "open", noting_open):
        yield files
    if not main.is_file():
        return
    contents = loaded_files()
    for path in {main, *opened, *contents}:
        if path.is_relative_to(root) and _is_the_learners(path, root):
            with suppress(OSError):
                files[path.relative_to(root).as_posix()] = contents.get(path) or path.read_bytes()


def design_folder(main: Path) -> Path:
    """Return the folder from which the design's files are named: its own, or its package's."""
    return import_root(main) if main.is_file() else main.parent


def _is_the_learners(path: Path, root: Path) -> bool:
    return ATTEMPTS not in path.relative_to(root).parts and not is_library(str(path))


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


def removable(main: Path, design: Iterable[Path]) -> list[Path]:
    """Return the design's modules that a blank page removes.

    It leaves whatever other work may need: data files, anything outside the main file's folder or
    in another interview's, and the `__init__.py` of a package that has other modules too.
    """
    folder = main.parent
    modules = {path for path in design if path.suffix == ".py" and _is_only_its_own(path, folder)}
    return [
        path
        for path in sorted(modules - {main})
        if path.name != "__init__.py"
        or (path.parent != folder and modules.issuperset(path.parent.rglob("*.py")))
    ]


@contextmanager
def clearing(main: Path, blank: bytes, others: list[Path]) -> Iterator[None]:
    """Empty the main file and remove the others. If that or the block fails, put them all back.

    No file is renamed, since an open editor on the website would follow it.
    """
    with ExitStack() as undo:
        for path in filter(Path.exists, others):
            content = path.read_bytes()
            path.unlink()
            undo.callback(path.write_bytes, content)
        old = main.read_bytes() if main.exists() else blank
        write_atomically(main, blank)
        undo.callback(main.write_bytes, old)
        yield
        undo.pop_all()
    for path in others:
        for package in path.relative_to(main.parent).parents[:-1]:
            with suppress(OSError):  # It is not empty.
                (main.parent / package).rmdir()


def _is_only_its_own(path: Path, folder: Path) -> bool:
    if not (path.is_relative_to(folder) and path.is_file()) or path.resolve() != path:
        return False
    between = [folder / name for name in path.relative_to(folder).parents[:-1]]
    return not any((each / mark).exists() for each in between for mark in (PROBLEM_FILE, ATTEMPTS))
