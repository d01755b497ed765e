"""Findings from the source of functions: their length, swallowed errors, and copied code."""

import ast
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import Finding, Kind, listed
from lldtictactoe.review.observe.source import Function, is_elif

MOST_STATEMENTS, DEEPEST = 30, 5
FEWEST_LINES, FEWEST_COPIES, LONGEST_BLOCK = 5, 3, 6
FEWEST_IN_A_METHOD = 3
"""The lines that are enough where a whole method is repeated under one name."""
SUMS = (ast.Name, ast.Constant, ast.Attribute, ast.BinOp, ast.UnaryOp)
LOGIC = (ast.For, ast.While, ast.If, ast.Match, ast.Try)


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


class Block(NamedTuple):
    file: str
    first: int
    last: int
    lines: int


def copied_code(design: Design) -> Finding | None:
    by_shape: dict[Hashable, list[Block]] = defaultdict(list)
    for filename, function in design.functions():
        for statements in _runs(function):
            first, last = statements[0].lineno, statements[-1].end_lineno or 0
            copies = by_shape[tuple(map(_shape, statements))]
            if not any(b.file == filename and b.first <= last and first <= b.last for b in copies):
                copies.append(Block(filename, first, last, _count_lines(statements)))
        body = function.body[bool(ast.get_docstring(function)) :]
        if _count_lines(body) >= FEWEST_IN_A_METHOD and any(isinstance(s, LOGIC) for s in body):
            whole = Block(filename, body[0].lineno, function.end_lineno or 0, _count_lines(body))
            by_shape[function.name, *map(_shape, body)].append(whole)
    groups = [copies for copies in by_shape.values() if len(set(copies)) >= FEWEST_COPIES]
    if not groups:
        return None
    copies = sorted(set(max(groups, key=lambda group: sum(block.lines for block in group))))
    lines = min(block.lines for block in copies)
    fact = f"{len(copies)} blocks of {lines} lines differ only in names, numbers and offsets."
    places = [design.source.place(block.file, block.first) for block in copies]
    return Finding.at(Kind.COPIED_CODE, fact, places)


def _runs(function: Function) -> Iterator[list[ast.stmt]]:
    """Yield each run of statements that has some logic. A row of like one-liners is left out."""
    for node in ast.walk(function):
        if isinstance(node, ast.If):  # One branch, without any that follow it.
            branch = ast.copy_location(ast.If(node.test, node.body, []), node)
            branch.end_lineno = node.body[-1].end_lineno
            if _lines_of(branch) >= FEWEST_LINES:
                yield [branch]
        for body in (getattr(node, "body", None), getattr(node, "orelse", None)):
            if not isinstance(body, list) or is_elif(node, body):
                continue
            for start in range(len(body)):
                for end in range(start + 1, min(start + LONGEST_BLOCK, len(body)) + 1):
                    run = body[start:end]
                    is_table = len(run) > 1 and len(set(map(_shape, run))) == 1
                    has_logic = any(isinstance(statement, LOGIC) for statement in run)
                    if has_logic and not is_table and _count_lines(run) >= FEWEST_LINES:
                        yield run


def _count_lines(statements: list[ast.stmt]) -> int:
    return sum(map(_lines_of, statements))


@lru_cache(maxsize=4096)
def _lines_of(statement: ast.stmt) -> int:
    """Count each statement and `else`, so that comments and wrapped lines add nothing."""
    lines = 0
    for node in ast.walk(statement):
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if isinstance(node, ast.stmt) and not is_docstring:
            lines += 1
        if isinstance(node, ast.If) and node.orelse and not is_elif(node, node.orelse):
            lines += 1
    return lines


@lru_cache(maxsize=4096)
def _shape(node: ast.AST) -> str:
    """Return the code without its names and sums, so that `i`, `n - k + 1` and `0` are alike."""
    parts = [part for part in ast.iter_child_nodes(node) if not isinstance(part, ast.expr_context)]
    if isinstance(node, SUMS):
        inside = (_shape(part) for part in parts if isinstance(part, ast.expr))
        return "".join(inside)
    if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "range":
        return "range"
    return f"{type(node).__name__}({','.join(map(_shape, parts))})"
