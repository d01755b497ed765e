"""Reading a notebook as people really send it. Only the text of its cells is used."""

import json
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from lldtictactoe.course_files import COURSE
from lldtictactoe.practice.exercises import exercise_names, full_name

LARGEST_FILE = 20_000_000


class UnreadableNotebook(ValueError):
    pass


class Cells(NamedTuple):
    code: list[str]
    prose: list[str]


def read_cells(path: Path) -> Cells:
    try:
        if (size := path.stat().st_size) > LARGEST_FILE:
            raise UnreadableNotebook(
                f"{path.name} is {size / 1e6:.1f} MB, and the limit is {LARGEST_FILE / 1e6:g} MB. "
                "Clear its outputs and save it again."
            )
        notebook = _parse(path.read_bytes())
        cells = notebook["cells"] if "cells" in notebook else notebook["worksheets"][0]["cells"]
        texts = [(cell["cell_type"], _text(cell)) for cell in cells]
    except OSError as error:
        raise UnreadableNotebook(f"{path.name} cannot be opened: {error.strerror}.") from None
    except json.JSONDecodeError as error:
        cause = f"its JSON breaks at line {error.lineno}" if size else "it is empty"
        raise UnreadableNotebook(f"{path.name} is cut short, or is no notebook: {cause}.") from None
    except (LookupError, TypeError, AttributeError, RecursionError):
        raise UnreadableNotebook(f"{path.name} is JSON, but holds no list of cells.") from None
    code = [text for kind, text in texts if kind == "code" and text.strip()]
    return Cells(code, [text for kind, text in texts if kind == "markdown"])


def which_exercise(path: Path) -> str | None:
    """The title, the check cell and the file name each get a vote, as any may be changed."""
    clues: list[str] = []
    with suppress(UnreadableNotebook):
        cells = read_cells(path)
        clues += re.findall(r"(?m)^# Exercise (\d+)\b", "\n".join(cells.prose))[:1]
        clues += dict.fromkeys(re.findall(r"""\bexercise\(\s*["']?(\w+)""", "\n".join(cells.code)))
    stem = re.sub(r"[\s+-]+|%20", "_", path.stem.lower())
    if not any(lesson.stem in stem for lesson in COURSE.glob("notebooks/*.ipynb")):
        clues += [name for name in exercise_names() if name in stem]
    votes: Counter[str] = Counter()
    for clue in clues:
        with suppress(ValueError):
            votes[full_name(clue)] += 1
    return max(votes, key=votes.__getitem__, default=None)


def is_clutter(path: Path) -> bool:
    """Something left by a tool: a hidden file or folder, or the backup that `reset` keeps."""
    name = path.name
    return (
        name.startswith(".")
        or name in ("__MACOSX", "__pycache__")
        or bool(re.search(r"\.old-\d+\.", name))
    )


def defines(cell: str, name: str) -> bool:
    return bool(re.search(rf"(?m)^\s*(?:(?:class|def)\s+{name}\b|{name}\s*[:=])", cell))


def _parse(data: bytes) -> Any:
    try:
        return json.loads(data)  # Given bytes, it detects a BOM and UTF-16.
    except UnicodeDecodeError:
        return json.loads(data.decode("cp1252", errors="replace"))


def _text(cell: Any) -> str:
    text = "".join(cell.get("source", cell.get("input", "")))
    text = text.encode(errors="replace").decode()  # JSON can hold half of a surrogate pair.
    return text.replace("\r\n", "\n").removeprefix("\ufeff").rstrip()
