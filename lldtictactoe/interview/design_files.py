"""Finds the files of a learner's design, by watching which ones it really loads and reads."""

import builtins
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any
from unittest.mock import patch

from lldtictactoe.running.imports import Files
from lldtictactoe.running.loader import loaded_files
from lldtictactoe.running.packages import import_root
from lldtictactoe.whose_code import is_library

ATTEMPTS = "interview-attempts"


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
