"""Reads a notebook, however it was saved. Only the text of its cells is used."""

import json
import re
from pathlib import Path
from typing import Any, NamedTuple

from lldtictactoe.classroom.course import is_backup
from lldtictactoe.running.crashes import CONFLICT, has_conflict_markers
from lldtictactoe.running.text import decode

LARGEST_FILE = 20_000_000
TOOLS_FOLDERS = ("__MACOSX", "__pycache__", "site-packages", "node_modules", "interview-attempts")


class UnreadableNotebook(ValueError):
    pass


class Cells(NamedTuple):
    code: list[str]
    prose: list[str]
    """The Markdown and raw cells."""


def read_cells(path: Path) -> Cells:
    try:
        if (size := path.stat().st_size) > LARGEST_FILE:
            raise UnreadableNotebook(too_large(path.name, size, LARGEST_FILE))
        notebook = _parse(path)
        cells = notebook["cells"] if "cells" in notebook else notebook["worksheets"][0]["cells"]
        texts = [(cell["cell_type"], _text(cell)) for cell in cells]
    except OSError as error:
        raise UnreadableNotebook(f"{path.name} cannot be opened: {error.strerror}.") from None
    except (LookupError, TypeError, AttributeError):
        raise UnreadableNotebook(f"{path.name} is JSON, but holds no list of cells.") from None
    code = [text for kind, text in texts if kind == "code" and text.strip()]
    return Cells(code, [text for kind, text in texts if kind != "code"])


def too_large(name: str, size: int, limit: int) -> str:
    text = f"{name} is {size / 1e6:.1f} MB, and the limit is {limit / 1e6:g} MB."
    if name.lower().endswith(".ipynb"):
        text += " Clear its outputs and save it again."
    return text


def is_clutter(path: Path) -> bool:
    """Return whether a tool left this behind: a hidden file or folder, or a backup from `reset`."""
    name = path.name
    return (
        name.startswith(".")
        or name in (*TOOLS_FOLDERS, "Thumbs.db", "desktop.ini")
        or is_backup(path)
    )


def defines(cell: str, name: str) -> bool:
    """Return whether the cell's text defines the name.

    It works on a cell with a syntax error too.
    """
    ways = [rf"(class|def)\s+{name}\b", rf"{name}\s*(:|=[^=])", rf"from .* import .*\b{name}\b"]
    return any(re.search(rf"(?m)^ {{0,3}}{way}", cell) for way in ways)


def _parse(path: Path) -> Any:
    data = path.read_bytes()
    try:
        return json.loads(decode(data))
    except json.JSONDecodeError as error:
        if has_conflict_markers(error.doc):
            raise UnreadableNotebook(f"{path.name} cannot be read. {CONFLICT}.") from None
        cause = f"its JSON breaks at line {error.lineno}" if data else "it is empty"
    except (ValueError, RecursionError):
        cause = "it holds a number too long, or lists nested too deep, for Jupyter to open"
    raise UnreadableNotebook(f"{path.name} is cut short, or is no notebook: {cause}.")


def _text(cell: Any) -> str:
    text = "".join(cell.get("source", cell.get("input", "")))
    text = text.encode(errors="replace").decode()  # JSON can hold half of a surrogate pair.
    return text.replace("\r\n", "\n").removeprefix("\ufeff").rstrip()
