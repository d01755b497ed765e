"""Finds classes that nothing makes, calls or mentions."""

import ast
import re
from collections.abc import Iterable

from lldtictactoe.inspection.code import owner_of
from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import Finding, Kind, Weight, listed
from lldtictactoe.review.observe.source import Function

PLAIN_BASES = {"ABC", "Generic", "NamedTuple", "object"}
"""Any other base from outside makes an exception, an enum, a Protocol or a library's part."""


def idle_class(design: Design, weight: Weight = Weight.FAULT) -> Finding | None:
    files = {node: name for name, tree in design.source.own_trees.items() for node in tree.body}
    classes = [node for node in files if isinstance(node, ast.ClassDef)]
    used = {*design.classes, *design.outsiders, *map(owner_of, design.codes)}
    plain = PLAIN_BASES | {node.name for node in classes}
    idle = [n for n in classes if n.name not in used and not _is_used_from_outside(n, plain)]
    live = [node for node in files if node not in idle and not isinstance(node, ast.ImportFrom)]
    while wanted := [node for node in idle if _is_wanted(node, live)]:
        live += wanted  # Whatever a class in use mentions is in use too.
        idle = [node for node in idle if node not in wanted]
    bases = set().union(*map(_bases, classes))
    idle = [node for node in idle if node.name not in bases and "ABC" not in _bases(node)]
    if not idle:
        return None
    fact = f"Nothing that ran makes, calls or mentions {listed(node.name for node in idle)}."
    places = [design.source.place(files[node], node.lineno) for node in idle]
    return Finding.at(Kind.IDLE_CLASS, fact, places, weight)


def _is_used_from_outside(node: ast.ClassDef, plain_bases: set[str]) -> bool:
    """Return whether it is another game or a test, or a library or a decorator may use it."""
    return (
        any(name == "mark_at" or name.startswith("test") for name in _methods(node))
        or any("dataclass" not in _names([decorator]) for decorator in node.decorator_list)
        or not _bases(node) <= plain_bases
    )


def _is_wanted(node: ast.ClassDef, live: list[ast.stmt]) -> bool:
    """Return whether the live code names it or its base, or could be passed one as a part."""
    classes = [other for other in live if isinstance(other, ast.ClassDef)]
    mentioned = _names(live) | {other.name for other in classes}
    offered, known = _methods(node), [_methods(other) for other in classes]
    fills_a_gap = (offered & (mentioned | {"__call__"})).difference(*known)
    replaces_one = any(methods and methods <= offered for methods in known)
    return bool(
        ({node.name} | _bases(node) - PLAIN_BASES) & mentioned or fills_a_gap or replaces_one
    )


def _bases(node: ast.ClassDef) -> set[str]:
    return {ast.unparse(base).partition("[")[0].rpartition(".")[2] for base in node.bases}


def _methods(node: ast.ClassDef) -> set[str]:
    names = {part.name for part in node.body if isinstance(part, Function)}
    return {name for name in names if name == "__call__" or not name.startswith("_")}


def _names(nodes: Iterable[ast.AST]) -> set[str]:
    """Return every name and attribute in the nodes, including those in quoted annotations."""
    names = set()
    for part in (part for node in nodes for part in ast.walk(node)):
        if isinstance(part, ast.Name | ast.Attribute):
            names.add(part.id if isinstance(part, ast.Name) else part.attr)
        if hint := getattr(part, "annotation", None) or getattr(part, "returns", None):
            names.update(re.findall(r"\w+", ast.unparse(hint)))
    return names
