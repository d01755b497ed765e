"""What a requirement cost: which classes and functions were added, edited or removed for it."""

import ast
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from lldtictactoe.practice.interview.encoding import decoded

DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)


class Change(NamedTuple):
    added: list[str]
    edited: list[str]
    removed: list[str]

    def __str__(self) -> str:
        parts = [f"{verb} {', '.join(names)}" for verb, names in self._asdict().items() if names]
        return "; ".join(parts) or "nothing"


def fingerprints(paths: Iterable[Path]) -> dict[str, str]:
    """A digest of each definition. Comments, layout and moves between files do not count."""
    texts = defaultdict(list)
    for path in paths:
        for name, text in _parts(without_docstrings(ast.parse(decoded(path.read_bytes()))), ""):
            texts[name].append(text)
    return {
        name: sha256(repr(sorted(text)).encode()).hexdigest()[:12] for name, text in texts.items()
    }


def compare(before: Mapping[str, str], after: Mapping[str, str]) -> Change:
    """A class that is wholly new or wholly gone is listed without its methods."""

    def only_in(these: Mapping[str, str], those: Mapping[str, str]) -> list[str]:
        names = [name for name in these if name not in those]
        return [name for name in names if name.rpartition(".")[0] not in names]

    edited = [name for name in after if before.get(name, after[name]) != after[name]]
    return Change(only_in(after, before), edited, only_in(before, after))


def without_docstrings(tree: ast.Module) -> ast.Module:
    for node in ast.walk(tree):
        if isinstance(node, (ast.Module, *DEFINITIONS)) and ast.get_docstring(node) is not None:
            node.body = node.body[1:] or [ast.Pass()]
    return tree


def _parts(scope: ast.Module | ast.ClassDef, prefix: str) -> Iterator[tuple[str, str]]:
    for node in scope.body:
        if isinstance(node, ast.ClassDef):
            own = [n for n in node.body if not isinstance(n, (*DEFINITIONS, ast.Pass))]
            yield (
                prefix + node.name,
                repr(list(map(ast.unparse, node.decorator_list + node.bases + own))),
            )
            yield from _parts(node, f"{prefix}{node.name}.")
        elif isinstance(node, DEFINITIONS):
            yield prefix + node.name, ast.unparse(node)
        elif not prefix and isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            yield ast.unparse(target), ast.unparse(node)
