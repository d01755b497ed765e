"""Tells who wrote a file of code: the learner, this course, or the authors of a library.

Tracebacks, the guard, the loader and the design review all ask here, so they always agree.
"""

import traceback
from enum import Enum, auto
from functools import cache
from pathlib import Path
from types import CodeType

from lldtictactoe.foundation.course_files import COURSE

# Every path is resolved, because Homebrew reaches its standard library through a symlink.
STANDARD_LIBRARY = Path(traceback.__file__).resolve().parent
PACKAGE = Path(__file__).resolve().parents[1]
MODEL_ANSWERS = (COURSE / "exercises").resolve()
MODEL_MODULES = ("board", "game", "naive", "search", "shared_game", "strategies", "win")


class Author(Enum):
    LEARNER = auto()
    """A notebook cell, a file of the learner's, or a model answer that stands in for one."""
    MODEL = auto()
    """This package's `Board`, `Game` and the like, from which a learner may build a design."""
    PACKAGE = auto()
    """The rest of this package."""
    STANDARD_LIBRARY = auto()
    THIRD_PARTY = auto()


@cache
def author_of(filename: str) -> Author:
    """Return the author of the file, as a code object or a traceback names it."""
    if filename.startswith("<"):  # Not a file: "<string>", or "<frozen abc>".
        return Author.STANDARD_LIBRARY if filename.startswith("<frozen") else Author.LEARNER
    path = Path(filename).resolve()
    if path.is_relative_to(MODEL_ANSWERS) or path.parent.name == "model_answer":
        return Author.LEARNER
    if path.parent == PACKAGE and path.stem in MODEL_MODULES:
        return Author.MODEL
    if path.is_relative_to(PACKAGE):
        return Author.PACKAGE
    if "site-packages" in path.parts or "dist-packages" in path.parts:
        return Author.THIRD_PARTY
    return Author.STANDARD_LIBRARY if path.is_relative_to(STANDARD_LIBRARY) else Author.LEARNER


def is_a_cell(filename: str) -> bool:
    """Return whether it is no real file. A kernel makes up a name such as `1234.py` for a cell."""
    return not filename.endswith(".py") or Path(filename).stem.isdigit()


def is_library(filename: str) -> bool:
    """Return whether anybody but the learner wrote the file. This package is a library too."""
    return author_of(filename) != Author.LEARNER


@cache
def is_design_file(filename: str) -> bool:
    """Return whether the file is the learner's, or a model file from which they may build."""
    return author_of(filename) in (Author.LEARNER, Author.MODEL)


def is_design_code(code: CodeType) -> bool:
    """Return whether the design wrote it, and not a library, `dataclass` or `namedtuple`."""
    if not is_design_file(code.co_filename):
        return False
    return not (code.co_qualname.startswith("__create_fn__") or "_cls" in code.co_varnames[:1])
