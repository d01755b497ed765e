"""Finds the package that a file is part of, so that its imports work as they do for its author."""

import re
import sys
from itertools import takewhile
from pathlib import Path

from lldtictactoe.running.imports import imported_modules
from lldtictactoe.running.text import decode

DEEPEST = 4
"""How many folders up a package may begin, if it has no `__init__.py` to say so."""


def import_root(path: Path) -> Path:
    """Return the folder from which the file is imported: its own, or the one above its package.

    A package need not have `__init__.py`. Then the file's own imports show how far up it reaches.
    """
    folders = list(path.parents)
    depth = len(list(takewhile(lambda folder: (folder / "__init__.py").is_file(), folders)))
    for module in imported_modules(decode(path.read_bytes())):
        depth = max(depth, _depth_needed(module, folders[: DEEPEST + 1]))
    return folders[min(depth, len(folders) - 1)]


def _depth_needed(module: str, folders: list[Path]) -> int:
    """Return how many folders up one import reaches: 1 for `.board`, and for `ttt.board` in ttt."""
    if dots := re.match(r"\.+", module):
        return len(dots[0])
    parts = module.split(".")
    if parts[0] in {*sys.stdlib_module_names, "lldtictactoe"}:
        return 0
    for depth, folder in enumerate(folders):
        place = folder.joinpath(*parts)
        is_in_a_package = len(parts) > 1 or depth == 0  # A lone module above is someone else's.
        if place.is_dir() or (is_in_a_package and place.with_suffix(".py").is_file()):
            return depth
    return 0
