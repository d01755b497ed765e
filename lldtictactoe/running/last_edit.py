"""Notices that the learner's latest edit of a cell did not run, so the kernel has older code."""

import ast
import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import Any

from lldtictactoe.display.shell import running_shell

SYNTAX_ERRORS = ("SyntaxError", "IndentationError", "TabError")
ALIKE = 0.8
"""A cell that shares more than this much of its text with an earlier one is an edit of it."""


def failed_edit(names: Sequence[str]) -> str | None:
    """Return the error that kept the latest edit from defining one of the names, or None."""
    shell = running_shell()
    if shell is None:
        return None
    cells, errors = shell.history_manager.input_hist_parsed, shell.history_manager.exceptions
    for name in names:
        definitions = [number for number, cell in enumerate(cells) if _last_line(cell, name)]
        if not definitions:
            continue
        latest = definitions[-1]
        error = errors.get(latest)
        if error and len(definitions) > 1 and _stopped_by(error, _last_line(cells[latest], name)):
            return _in_words(error)
        for number in range(len(cells) - 1, latest, -1):
            error = errors.get(number, {})
            if error.get("ename") in SYNTAX_ERRORS and _is_edit(cells[number], cells[latest], name):
                return _in_words(error)
    return None


def _last_line(cell: str, name: str) -> int:
    """Return the line on which the cell's definition of the name ends, or 0 if it has none."""
    try:
        statements = ast.parse(cell).body
    except (SyntaxError, ValueError):
        return 0
    return max((node.end_lineno or 0 for node in statements if _defines(node, name)), default=0)


def _defines(node: ast.stmt, name: str) -> bool:
    if isinstance(node, ast.ClassDef | ast.FunctionDef):
        return node.name == name
    if isinstance(node, ast.Assign):
        return name in map(ast.unparse, node.targets)
    return isinstance(node, ast.AnnAssign) and ast.unparse(node.target) == name


def _stopped_by(error: dict[str, Any], line: int) -> bool:
    """Return whether the error came at or above this line.

    One below it does not affect the definition.
    """
    if error["ename"] in SYNTAX_ERRORS:  # Such as a `return` outside a function, which parses.
        return True
    traceback = re.sub(r"\x1b\[[\d;]*m", "", "\n".join(error["traceback"]))
    found = re.search(r"Cell In\[\d+\], line (\d+)", traceback)
    return found is not None and int(found[1]) <= line


def _is_edit(broken: str, earlier: str, name: str) -> bool:
    """Return whether the broken cell is an edit of the answer, and not a cell that only uses it."""
    if re.search(rf"(?m)^\s*((class|def)\s+{name}\b|{name}\s*[:=])", broken):
        return True
    return SequenceMatcher(None, broken, earlier, autojunk=False).ratio() > ALIKE


def _in_words(error: dict[str, Any]) -> str:
    message = re.sub(r" \(\S+, (line \d+)\)$", r", on \1", error["evalue"])
    return f"{error['ename']}: {message}"
