"""Findings from the source of single functions: their length, and errors that they swallow."""

import ast
from collections.abc import Iterator, Sequence

from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import Finding, Kind, listed
from lldtictactoe.review.observe.source import Function, is_elif

MOST_STATEMENTS, DEEPEST = 30, 5


def long_method(design: Design) -> Finding | None:
    long = []
    for filename, function in design.functions():
        body = function.body[1:] if ast.get_docstring(function) else function.body
        depths = list(_depths(body, 0))
        if len(depths) > MOST_STATEMENTS or max(depths, default=0) > DEEPEST:
            long.append((len(depths), max(depths), design.source.place(filename, function.lineno)))
    if not long:
        return None
    long.sort(key=lambda entry: -entry[0])
    statements, depth, place = long[0]
    fact = f"`{place.name}` has {statements} statements, nested up to {depth} deep."
    return Finding.at(Kind.LONG_METHOD, fact, [place for *_, place in long])


def swallows_errors(design: Design) -> Finding | None:
    places = [
        design.source.place(filename, node.lineno)
        for filename, function in design.functions()
        for node in ast.walk(function)
        if isinstance(node, ast.ExceptHandler) and _catches_all(node) and _does_nothing(node.body)
    ]
    if not places:
        return None
    fact = f"Any exception is caught and then ignored, in {listed(place.name for place in places)}."
    return Finding.at(Kind.SWALLOWS_ERRORS, fact, places)


def _depths(body: Sequence[ast.AST], depth: int) -> Iterator[int]:
    """Yield how deeply each statement is nested. An inner function's body is not included."""
    for node in body:
        if isinstance(node, ast.stmt):
            yield depth
        if isinstance(node, Function | ast.ClassDef):
            continue
        for child in ast.iter_child_nodes(node):
            is_level = isinstance(child, ast.ExceptHandler | ast.match_case) or is_elif(
                node, [child]
            )
            if isinstance(child, ast.stmt | ast.ExceptHandler | ast.match_case):
                yield from _depths([child], depth if is_level else depth + 1)


def _catches_all(handler: ast.ExceptHandler) -> bool:
    return handler.type is None or ast.unparse(handler.type) in ("Exception", "BaseException")


def _does_nothing(body: list[ast.stmt]) -> bool:
    return all(ast.unparse(node) in ("pass", "...", "continue") for node in body)
