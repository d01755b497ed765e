"""Notices an answer that may not be the student's own. A person must decide whether it is."""

import ast
import sys
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import Any

from lldtictactoe.classroom.kernel.report import Flag, KernelReport
from lldtictactoe.foundation.whose_code import is_library
from lldtictactoe.running.text import decode

DEFINITIONS = (ast.ClassDef, ast.FunctionDef)


def compare(report: KernelReport, source: str, solutions: Iterable[str], stub: str = "") -> None:
    """Flag the answer if it is a shipped solution, and record its fingerprint."""
    shapes = _shapes(source)
    if shapes - _shapes(stub):
        report.fingerprint = sha256("".join(sorted(shapes)).encode()).hexdigest()
    models = map(_shapes, solutions)
    if any(model and model <= shapes for model in models) or ".model_answer(" in source:
        report.flags.append(Flag.SHIPPED_SOLUTION)


def is_the_packages(answer: Any) -> bool:
    """Return whether the answer is, or extends, a concrete class of this package."""
    if isinstance(answer, tuple):
        return any(map(is_the_packages, answer))
    kinds = answer.__mro__ if isinstance(answer, type) else [answer]
    return any(
        str(getattr(kind, "__module__", "")).startswith("lldtictactoe.")
        and not getattr(kind, "_is_protocol", False)
        for kind in kinds
    )


def source_of(answer: Any, cells: Iterable[str]) -> str:
    """Return the source of the module that defines the answer, or of the cells that do."""
    module = sys.modules.get(getattr(answer, "__module__", ""))
    file = getattr(module, "__file__", None)
    if file and not is_library(file):
        return decode(Path(file).read_bytes())
    return "\n".join(cells)


def _shapes(source: str) -> set[str]:
    """Return each class, function and diagram, without its comments, types and choice of names."""
    lines = [line for line in source.splitlines() if not line.startswith(("%", "!"))]
    try:
        tree = ast.parse("\n".join(lines))
        chosen = {name for node in ast.walk(tree) if (name := _name_chosen(node))}
        return {ast.dump(_Plain(chosen).visit(node)) for node in tree.body if _is_work(node)}
    except (SyntaxError, ValueError, RecursionError):
        return set()


def _is_work(node: ast.stmt) -> bool:
    """Return whether the statement is worth comparing.

    A short value is the same in every right answer.
    """
    if isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant):
        return str(node.value.value).count("\n") > 5
    return isinstance(node, DEFINITIONS)


def _name_chosen(node: ast.AST) -> str | None:
    if isinstance(node, (*DEFINITIONS, ast.arg)) or isinstance(getattr(node, "ctx", 0), ast.Store):
        fields = [getattr(node, field, None) for field in _Plain.NAME_FIELDS]
        return next(filter(None, fields), None)
    return None


class _Plain(ast.NodeTransformer):
    """Numbers the chosen names in order of appearance, and drops what does not run."""

    NAME_FIELDS = ("name", "id", "attr", "arg")

    def __init__(self, chosen: set[str]) -> None:
        self._chosen = chosen
        self._numbers: dict[str, int] = {}

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            return None
        if isinstance(node, ast.AnnAssign) and node.value:
            node = ast.Assign([node.target], node.value)
        for field, value in ast.iter_fields(node):
            if field in ("annotation", "returns"):
                setattr(node, field, None)
            elif field in self.NAME_FIELDS and value in self._chosen:
                setattr(node, field, self._numbers.setdefault(value, len(self._numbers)))
        return self.generic_visit(node)
