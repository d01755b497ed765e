"""Finds classes that nothing makes, calls or mentions."""

import ast
import re
from collections.abc import Iterable

from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import Finding, Kind, Weight, listed
from lldtictactoe.review.observe.code import owner_of
from lldtictactoe.review.observe.source import Function

PLAIN_BASES = {"ABC", "Generic", "NamedTuple", "object"}
"""Any other base from outside makes an exception, an enum, an interface or a library's part."""


def idle_class(design: Design, weight: Weight = Weight.FAULT) -> Finding | None:
    trees = design.source.own_trees
    found = {
        node: filename
        for filename, tree in trees.items()
        for node in tree.body
        if isinstance(node, ast.ClassDef)
    }
    used = {*design.classes, *design.outsiders, *map(owner_of, design.codes)}
    idle = [node for node in found if node.name not in used and not _stands_alone(node)]
    while True:  # Whatever a class in use mentions is in use too.
        live = [node for tree in trees.values() for node in tree.body if node not in idle]
        still_idle = [node for node in idle if not _is_wanted(node, live)]
        if still_idle == idle:
            break
        idle = still_idle
    idle = [node for node in idle if _is_concrete(node, found)]
    if not idle:
        return None
    fact = f"Nothing that ran makes, calls or mentions {listed(node.name for node in idle)}."
    places = [design.source.place(found[node], node.lineno) for node in idle]
    return Finding.at(Kind.IDLE_CLASS, fact, places, weight)


def _stands_alone(node: ast.ClassDef) -> bool:
    """Return whether it is another game or a class of tests, which may share the file."""
    return any(name == "mark_at" or name.startswith("test") for name in _methods(node))


def _is_wanted(node: ast.ClassDef, live: list[ast.stmt]) -> bool:
    mentioned = _names(statement for statement in live if not isinstance(statement, ast.ImportFrom))
    if node.name in mentioned or _bases(node) & mentioned - PLAIN_BASES:
        return True
    if any("dataclass" not in _names([decorator]) for decorator in node.decorator_list):
        return True  # The decorator may register it.
    return _may_be_passed_in(node, live)


def _may_be_passed_in(node: ast.ClassDef, live: list[ast.stmt]) -> bool:
    """Return whether it could replace a class in use, or serve as an optional part."""
    offered = _methods(node)
    classes = [other for other in live if isinstance(other, ast.ClassDef)]
    if any(_methods(other) and _methods(other) <= offered for other in classes):
        return True
    nodes = [part for statement in live for part in ast.walk(statement)]
    asked = {part.attr for part in nodes if isinstance(part, ast.Attribute)}
    asked -= {name for other in classes for name in _methods(other)}
    takes_parts = any(isinstance(part, ast.arguments) and _has_optional(part) for part in nodes)
    return takes_parts and bool(offered & asked or "__call__" in offered)


def _has_optional(arguments: ast.arguments) -> bool:
    defaults = filter(None, [*arguments.defaults, *arguments.kw_defaults])
    return any(getattr(default, "value", None) is None for default in defaults)


def _is_concrete(node: ast.ClassDef, classes: Iterable[ast.ClassDef]) -> bool:
    by_name = {other.name: other for other in classes}
    if any(node.name in _bases(other) for other in by_name.values()):
        return False
    functions = [part for part in node.body if isinstance(part, Function)]
    is_interface = bool(functions) and all(map(_is_stub, functions))
    if is_interface or "abstractmethod" in _names([node]):
        return False
    return _outside_bases(node, by_name) <= PLAIN_BASES


def _outside_bases(node: ast.ClassDef, by_name: dict[str, ast.ClassDef]) -> set[str]:
    others = {name: other for name, other in by_name.items() if other is not node}
    outside = _bases(node) - set(others)
    return outside.union(*(_outside_bases(others[b], others) for b in _bases(node) - outside))


def _is_stub(function: Function) -> bool:
    last = function.body[-1]
    is_ellipsis = isinstance(last, ast.Expr) and isinstance(last.value, ast.Constant)
    return len(function.body) <= 2 and (is_ellipsis or isinstance(last, ast.Pass | ast.Raise))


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
        for hint in filter(
            None, [getattr(part, "annotation", None), getattr(part, "returns", None)]
        ):
            names.update(re.findall(r"\w+", ast.unparse(hint)))
    return names
