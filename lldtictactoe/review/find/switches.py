"""Finds chains of branches that choose behaviour by asking what kind something is."""

import ast
import builtins
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from lldtictactoe.foundation.any_game import ACCEPTED, REFUSALS
from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import Finding, Kind
from lldtictactoe.review.observe.source import Function, only_refuses

FEWEST_BRANCHES = 3
NOT_KINDS = {"X", "O", "", *ACCEPTED, *REFUSALS}
VALUES = (ast.Constant, ast.Name, ast.Attribute)


class Branch(NamedTuple):
    subject: str | None
    """The expression whose kind is asked. None if the test asks something else."""
    line: int
    body: list[ast.stmt]


def switches_on_kind(design: Design) -> Finding | None:
    """Find a chain in any function that ran, except one that only chooses which object to make."""
    ran = set(map(design.source.place_in, design.ran))
    functions = [
        (filename, function)
        for filename, function in design.functions()
        if design.source.place(filename, function.lineno) in ran
    ]
    outcomes = _outcomes(function for _, function in functions if function.name != "__init__")
    chains = [
        (chain[0].subject, [design.source.place(filename, branch.line) for branch in chain])
        for filename, function in functions
        for chain in _chains(function, outcomes)
    ]
    if not chains:
        return None
    subject, places = chains[0]
    fact = (
        f"`{places[0].name}` chooses what to do by {len(places)} branches on what `{subject}` is."
    )
    return Finding.at(Kind.SWITCHES_ON_KIND, fact, [p for _, places in chains for p in places])


def _outcomes(functions: Iterable[Function]) -> set[str]:
    """Return the names that the functions return or assign. Those are results, and not kinds."""
    found = set()
    for node in (node for function in functions for node in ast.walk(function)):
        if isinstance(node, ast.Return | ast.Assign) and node.value:
            found |= _strings(node.value)
    return found


def _strings(node: ast.expr) -> set[str]:
    """Return the strings that it may be, or the names of the enum members."""
    if isinstance(node, ast.IfExp):
        return _strings(node.body) | _strings(node.orelse)
    match node:
        case ast.Constant(str(text)):
            return {text}
        case ast.Attribute(ast.Name(enum), member) if enum[0].isupper() and member.isupper():
            return {member}
    return set()


def _chains(tree: Function, outcomes: set[str]) -> Iterator[list[Branch]]:
    for node in ast.walk(tree):
        body = getattr(node, "body", None)
        for statements in (body, _else_of(node)) if isinstance(body, list) else ():
            branches = [b for statement in statements for b in _branches(statement, outcomes)]
            for subject, group in groupby(branches, key=lambda branch: branch.subject):
                chain = list(group)
                acting = [branch for branch in chain if not _refuses(branch)]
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
    """Return the statements under the node's `else`. An `elif` gives none."""
    rest: list[ast.stmt] = getattr(node, "orelse", []) if isinstance(node, ast.stmt) else []
    return [] if rest and rest[0].col_offset == getattr(node, "col_offset", 0) else rest


def _subject(test: ast.expr, outcomes: set[str]) -> str | None:
    match test:
        case ast.Call(ast.Name("isinstance"), [subject, kind]) if _is_own_class(kind):
            return ast.unparse(subject)
        case ast.Compare(ast.Call(ast.Name("type"), [subject]), [_], [kind]) if _is_own_class(kind):
            return ast.unparse(subject)
        case ast.Compare(subject, [ast.Eq() | ast.Is()], [kind]) if _is_kind(kind, outcomes):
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
    """Return whether it names no built-in. Telling a tuple from a string only reads input."""
    return not any(hasattr(builtins, getattr(part, "id", "")) for part in ast.walk(node))


def _refuses(branch: Branch) -> bool:
    """Return whether it raises, or is an `else` that only reports an unknown kind."""
    first = branch.body[0] if branch.body else None
    is_the_else = first is not None and first.lineno == branch.line
    return isinstance(first, ast.Raise) or (is_the_else and only_refuses(branch.body))


def _is_table(branches: list[Branch]) -> bool:
    """Return whether each branch only picks a name, a constant or a new object."""
    for branch in branches:
        match branch.body:
            case [ast.Return(value), *_] | [ast.Assign(value=value)] if isinstance(value, VALUES):
                continue
            case [
                ast.Return(ast.Call(ast.Name(name))) | ast.Assign(value=ast.Call(ast.Name(name)))
            ] if name[0].isupper():
                continue
        return False
    return True
