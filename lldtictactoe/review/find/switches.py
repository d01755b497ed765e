"""Chains of branches that choose behaviour by asking what kind something is."""

import ast
import builtins
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from lldtictactoe.any_game import ACCEPTED, REFUSALS
from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import Finding, Kind

FEWEST_BRANCHES = 3
NOT_KINDS = {"X", "O", "", *ACCEPTED, *REFUSALS}


class Branch(NamedTuple):
    subject: str | None
    """The expression whose kind is asked. None if the test asks something else."""
    line: int
    body: list[ast.stmt]


def switches_on_kind(design: Design, adapters: set[str]) -> Finding | None:
    chains = []
    outcomes = _outcomes(design)
    for filename, tree in design.source.own_trees.items():
        for chain in _chains(tree, outcomes):
            places = [design.source.place(filename, branch.line) for branch in chain]
            ran = (filename, chain[0].line) in design.lines_run
            if ran and places[0].name.partition(".")[0] not in adapters:
                chains.append((chain[0].subject, places))
    if not chains:
        return None
    subject, places = chains[0]
    fact = f"During a move, `{places[0].name}` takes one of {len(places)} branches on `{subject}`."
    return Finding.at(Kind.SWITCHES_ON_KIND, fact, [p for _, places in chains for p in places])


def _outcomes(design: Design) -> set[str]:
    """A string that a move returns or assigns says what happened, and not what something is."""
    found = set()
    for filename, tree in design.source.own_trees.items():
        for node in ast.walk(tree):
            ran = (filename, getattr(node, "lineno", 0)) in design.lines_run
            if ran and isinstance(node, ast.Return | ast.Assign) and node.value:
                found |= _strings(node.value)
    return found


def _strings(node: ast.expr) -> set[str]:
    if isinstance(node, ast.IfExp):
        return _strings(node.body) | _strings(node.orelse)
    return {node.value} if isinstance(node, ast.Constant) and isinstance(node.value, str) else set()


def _chains(tree: ast.Module, outcomes: set[str]) -> Iterator[list[Branch]]:
    for node in ast.walk(tree):
        body = getattr(node, "body", None)
        for statements in (body, _else_of(node)) if isinstance(body, list) else ():
            branches = [b for statement in statements for b in _branches(statement, outcomes)]
            for subject, group in groupby(branches, key=lambda branch: branch.subject):
                chain = list(group)
                acting = [branch for branch in chain if not _only_raises(branch.body)]
                if subject and len(acting) >= FEWEST_BRANCHES and not _is_table(acting):
                    yield acting


def _branches(statement: ast.stmt, outcomes: set[str]) -> list[Branch]:
    if isinstance(statement, ast.Match):
        asked = [_asked_by(case.pattern, outcomes) for case in statement.cases]
        subject = ast.unparse(statement.subject) if all(asked) else None
        return [Branch(subject, case.pattern.lineno, case.body) for case in statement.cases]
    if not isinstance(statement, ast.If):
        return [Branch(None, statement.lineno, [])]
    first = Branch(_subject(statement.test, outcomes), statement.lineno, statement.body)
    if rest := _else_of(statement):
        return [first, Branch(first.subject, rest[0].lineno, rest)]
    return [first, *(b for other in statement.orelse for b in _branches(other, outcomes))]


def _else_of(node: ast.AST) -> list[ast.stmt]:
    """A true `else`, and not an `elif`."""
    rest: list[ast.stmt] = getattr(node, "orelse", []) if isinstance(node, ast.stmt) else []
    return [] if rest and rest[0].col_offset == getattr(node, "col_offset", 0) else rest


def _subject(test: ast.expr, outcomes: set[str]) -> str | None:
    match test:
        case ast.Call(ast.Name("isinstance"), [subject, kind]) if _is_own_class(kind):
            return ast.unparse(subject)
        case ast.Compare(ast.Call(ast.Name("type"), [subject]), [_], [kind]) if _is_own_class(kind):
            return ast.unparse(subject)
        case ast.Compare(subject, [ast.Eq()], [kind]) if _is_kind(kind, outcomes):
            return ast.unparse(subject)
        case ast.Compare(
            subject, [ast.In()], [ast.Tuple(kinds) | ast.List(kinds) | ast.Set(kinds)]
        ):
            return ast.unparse(subject) if all(_is_kind(k, outcomes) for k in kinds) else None
    return None


def _asked_by(pattern: ast.pattern, outcomes: set[str]) -> bool:
    match pattern:
        case ast.MatchValue(kind):
            return _is_kind(kind, outcomes)
        case ast.MatchClass(kind):
            return _is_own_class(kind)
        case ast.MatchOr(patterns):
            return all(_asked_by(one, outcomes) for one in patterns)
    return isinstance(pattern, ast.MatchAs) and pattern.pattern is None


def _is_kind(node: ast.expr, outcomes: set[str]) -> bool:
    return any(text.strip().upper() not in NOT_KINDS for text in _strings(node) - outcomes)


def _is_own_class(node: ast.expr) -> bool:
    """Telling a tuple from a string is reading input."""
    return not any(hasattr(builtins, getattr(part, "id", "")) for part in ast.walk(node))


def _only_raises(body: list[ast.stmt]) -> bool:
    return isinstance(body[0], ast.Raise) if body else False


def _is_table(branches: list[Branch]) -> bool:
    """Branches that each return a name or a constant translate a value, and do nothing."""
    plain = ast.Constant | ast.Name | ast.Attribute
    return all(
        isinstance(first := branch.body[0], ast.Return) and isinstance(first.value, plain)
        for branch in branches
    )
