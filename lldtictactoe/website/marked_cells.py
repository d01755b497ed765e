"""Stands in for the cells of a lesson that cannot run in a browser tab.

Such a cell has a first line like `# Needs threads.` It says so, and shows its saved result.
"""

import json
import re
from typing import Any

from IPython.display import Markdown, display

from lldtictactoe.foundation.course_files import COURSE

MARK = re.compile(r"# Needs (threads|a second process)\.")


def show_saved_result(source: str, need: str) -> None:
    outputs = _saved_outputs(source)
    text = f"This cell was not run. It needs {need}, which a browser tab does not have."
    display(Markdown(f"*{text}{' Here is its saved result.' if outputs else ''}*"))
    for output in outputs:
        data = output.get("data") or {"text/plain": output["text"]}
        display({kind: _joined(part) for kind, part in data.items()}, raw=True)


def replace_marked_cell(lines: list[str]) -> list[str]:
    """Return the lines that IPython is to run for this cell."""
    if not (lines and (marked := MARK.match(lines[0]))):
        return lines
    arguments = f"{''.join(lines)!r}, {marked[1]!r}"
    return [f"import {__name__}\n", f"{__name__}.show_saved_result({arguments})\n"]


def _saved_outputs(source: str) -> list[Any]:
    for lesson in COURSE.glob("notebooks/**/*.ipynb"):
        for cell in json.loads(lesson.read_bytes())["cells"]:
            if "".join(cell["source"]).strip() == source.strip():
                return list(cell.get("outputs", []))
    return []


def _joined(part: Any) -> Any:
    """Return text as one string. A notebook's file keeps it as a list of lines."""
    return "".join(part) if isinstance(part, list) else part
