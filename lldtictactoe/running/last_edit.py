"""Notices that the kernel has older code than the learner sees, in a cell or in a module."""

import ast
import re
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from functools import cache
from importlib.machinery import ModuleSpec
from pathlib import Path
from symtable import symtable
from types import ModuleType
from typing import Any

from lldtictactoe.display.waiting import running_shell
from lldtictactoe.foundation.whose_code import is_library
from lldtictactoe.running.failure import Failure, Status

_first_seen: dict[str, tuple[ModuleSpec, bytes]] = {}
"""For each file, its latest import or reload, and its content at the first check after that."""
SYNTAX_ERRORS = ("SyntaxError", "IndentationError", "TabError")
ALIKE = 0.8
"""A cell that shares more than this much of its text with an earlier one is an edit of it."""
CellError = dict[str, Any]
"""IPython's record of what a cell raised."""


def require_fresh_modules(used: Iterable[object]) -> None:
    """Raise `Failure` if any of these comes from a module whose file has changed since a check."""
    modules = _learners_modules(used)
    for module in modules:
        modules += [
            each for each in _learners_modules(vars(module).values()) if each not in modules
        ]
        spec = module.__spec__
        assert spec and spec.origin
        with suppress(OSError):
            content = Path(spec.origin).read_bytes()
            if spec.origin not in _first_seen or _first_seen[spec.origin][0] is not spec:
                _first_seen[spec.origin] = spec, content
            if _first_seen[spec.origin][1] != content:
                raise Failure(
                    Status.CRASHED,
                    f"the file {Path(spec.origin).name} has changed, but the kernel still has its "
                    "older code. Choose Kernel ▸ Restart Kernel and Run All Cells.",
                )


def _learners_modules(values: Iterable[object]) -> list[ModuleType]:
    """Return each module of the learner's that is one of the values, or that defined one."""
    found = []
    for value in values:
        name = getattr(value, "__module__", "") if callable(value) else ""
        module = value if isinstance(value, ModuleType) else sys.modules.get(str(name))
        origin = getattr(getattr(module, "__spec__", None), "origin", None) or ""
        if module and origin.endswith(".py") and not is_library(origin):
            found.append(module)
    return list(dict.fromkeys(found))


def require_last_edit_ran(answer: object, names: Sequence[str] = ()) -> None:
    """Raise `Failure` if the latest edit of the answer, or of anything that it uses, did not run.

    `names` are what the notebook calls an answer that is no class or function.
    """
    shell = running_shell()
    if shell is None:
        return
    cells, errors = shell.history_manager.input_hist_parsed, shell.history_manager.exceptions
    to_look_at = list(_names_of(answer) or names)
    for name in to_look_at:
        defining = [number for number, cell in enumerate(cells) if _definition(cell, name)]
        if not defining:
            continue
        if error := _failed_edit(name, defining, cells, errors):
            raise Failure(
                Status.CRASHED,
                f"your last edit did not run, so the kernel still has the older `{name}`.\n"
                f"  {_in_words(error)}\nFix that cell and run it, then try again.",
            )
        used = _globals_used_by(_definition(cells[defining[-1]], name))
        to_look_at += sorted(used.difference(to_look_at))
    require_fresh_modules([answer, *map(shell.user_ns.get, to_look_at)])


def _names_of(answer: Any) -> list[str]:
    """Return the name of a notebook's class or function, or the names that its lambda uses."""
    if getattr(answer, "__module__", None) != "__main__" or not hasattr(answer, "__name__"):
        return []
    return list(answer.__code__.co_names) if answer.__name__ == "<lambda>" else [answer.__name__]


def _failed_edit(
    name: str, defining: list[int], cells: Sequence[str], errors: dict[int, CellError]
) -> CellError | None:
    """Return the error that kept the latest edit from defining the name, if there was one.

    `defining` are the numbers of the cells that parse, and that hold a definition of it.
    """
    latest = defining[-1]
    error = errors.get(latest)
    if error and len(defining) > 1 and _stopped_by(error, _definition(cells[latest], name)):
        return error
    for number in range(len(cells) - 1, latest, -1):
        error = errors.get(number, {})
        if error.get("ename") in SYNTAX_ERRORS and _is_edit(cells[number], cells[latest], name):
            return error
    return None


def _definition(cell: str, name: str) -> Any:
    """Return the cell's last statement that defines the name, or None if it has none."""
    return next((node for node in reversed(_statements(cell)) if _defines(node, name)), None)


@cache
def _statements(cell: str) -> list[ast.stmt]:
    try:
        return ast.parse(cell).body
    except (SyntaxError, ValueError):
        return []


def _globals_used_by(definition: ast.stmt) -> set[str]:
    try:
        scopes = [symtable(ast.unparse(definition), "<cell>", "exec")]
    except SyntaxError:  # It parses, but has never compiled.
        return set()
    for scope in scopes:
        scopes += scope.get_children()
    return {name.get_name() for scope in scopes for name in scope.get_symbols() if name.is_global()}


def _defines(node: ast.stmt, name: str) -> bool:
    if isinstance(node, ast.ClassDef | ast.FunctionDef):
        return node.name == name
    if isinstance(node, ast.Assign):
        return name in map(ast.unparse, node.targets)
    return isinstance(node, ast.AnnAssign) and ast.unparse(node.target) == name


def _stopped_by(error: CellError, definition: Any) -> bool:
    """Return whether the error came before the end of the definition, which then did not run."""
    if error["ename"] in SYNTAX_ERRORS:  # Such as a `return` outside a function, which parses.
        return True
    traceback = re.sub(r"\x1b\[[\d;]*m", "", "\n".join(error["traceback"]))
    found = re.search(r"Cell In\[\d+\], line (\d+)", traceback)
    return found is not None and int(found[1]) <= definition.end_lineno


def _is_edit(broken: str, earlier: str, name: str) -> bool:
    """Return whether the broken cell is an edit of the answer, and not a cell that only uses it."""
    if re.search(rf"(?m)^ {{0,3}}((class|def)\s+{name}\b|{name}\s*[:=])", broken):
        return True
    return SequenceMatcher(None, broken, earlier, autojunk=False).ratio() > ALIKE


def _in_words(error: CellError) -> str:
    message = re.sub(r" \(\S+, (line \d+)\)$", r", on \1", error["evalue"])
    return f"{error['ename']}: {message}"
