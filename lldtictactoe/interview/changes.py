"""Measures what a requirement cost: how much working code had to be changed for it."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from hashlib import sha256
from typing import NamedTuple

from lldtictactoe.running.imports import Files
from lldtictactoe.running.text import decode

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
DEFINITIONS = (*FUNCTIONS, ast.ClassDef)


class Change(NamedTuple):
    """The names of the classes, functions and constants that differ between two versions."""

    added: list[str]
    edited: list[str]
    removed: list[str]

    def __str__(self) -> str:
        parts = [f"{verb} {', '.join(names)}" for verb, names in self._asdict().items() if names]
        return "; ".join(parts) or "nothing"


class Cost(NamedTuple):
    """The size of a change, in lines as `ast.unparse` writes them, so layout does not count."""

    changed: int
    """Existing lines that were edited or deleted, and lines pushed into an existing function."""
    edited: dict[str, int]
    """The size of each definition that held such a line."""
    reopened: dict[str, int]
    """The size of each existing class or top-level function that differs in any way."""
    total: int
    """The size of all the existing logic, and of anything else that was reopened."""

    @property
    def share(self) -> float:
        """The fraction of the design that was reopened.

        Unlike a count, it does not favour terse code.
        """
        return sum(self.reopened.values()) / self.total if self.total else 0.0


class _Part(NamedTuple):
    """A function, a constant, or a class without its methods."""

    name: str
    text: str
    lines: list[str]
    is_function: bool = False


def fingerprints(files: Files) -> dict[str, str]:
    """Return a digest of each definition. Comments, layout and moves between files do not count."""
    return {
        name: sha256(repr([part.text for part in parts]).encode()).hexdigest()[:12]
        for name, parts in _definitions(files).items()
    }


def compare(before: Mapping[str, str], after: Mapping[str, str]) -> Change:
    """Compare two sets of fingerprints.

    A class that is new or gone is listed without its methods.
    """

    def only_in(these: Mapping[str, str], those: Mapping[str, str]) -> list[str]:
        names = [name for name in these if name not in those]
        return [name for name in names if name.rpartition(".")[0] not in names]

    edited = [name for name in after if before.get(name, after[name]) != after[name]]
    return Change(only_in(after, before), edited, only_in(before, after))


def cost_of(before: Files, after: Files) -> Cost:
    """Return what it cost to go from one version to the next.

    A new class costs nothing. A new method or field changes no line, but reopens its class.
    """
    old, new = _definitions(before), _definitions(after)
    sizes: dict[str, int] = defaultdict(int)
    for name, parts in old.items():
        sizes[_owner(name)] += len(_lines(parts))
    touched = {_owner(name) for name in old | new if old.get(name) != new.get(name)}
    logic = set(top_level_names(before))
    changed = {name: _changed_lines(parts, new.get(name, [])) for name, parts in old.items()}
    return Cost(
        changed=sum(changed.values()),
        edited={name: len(_lines(old[name])) for name in old if changed[name]},
        reopened={name: size for name, size in sizes.items() if name in touched},
        total=sum(size for name, size in sizes.items() if name in logic | touched),
    )


def top_level_names(files: Files) -> list[str]:
    """Return the names of the functions, and of the classes that have a method."""
    definitions = _definitions(files)
    return sorted({_owner(name) for name, parts in definitions.items() if parts[0].is_function})


def without_docstrings(tree: ast.Module) -> ast.Module:
    for node in ast.walk(tree):
        if isinstance(node, (ast.Module, *DEFINITIONS)) and ast.get_docstring(node) is not None:
            node.body = node.body[1:] or [ast.Pass()]
    return tree


def _owner(name: str) -> str:
    return name.partition(".")[0]


def _lines(parts: list[_Part]) -> list[str]:
    return [line for part in parts for line in part.lines]


def _changed_lines(before: list[_Part], after: list[_Part]) -> int:
    """Count the lines that differ.

    Indentation counts, since a line under a new `if` has changed.
    """
    edits = SequenceMatcher(None, _lines(before), _lines(after), autojunk=False).get_opcodes()
    changed = 0
    for verb, old_start, old_end, new_start, new_end in edits:
        if verb != "equal":
            pushed_in = new_end - new_start if before[0].is_function else 0
            changed += max(old_end - old_start, pushed_in)
    return changed


def _definitions(files: Files) -> dict[str, list[_Part]]:
    """Return the definitions of each name, of which there may be several.

    A file that does not parse is skipped, since it cannot have been run.
    """
    found = defaultdict(list)
    for content in (files[name] for name in files if name.endswith(".py")):
        try:
            tree = without_docstrings(ast.parse(decode(content)))
        except (SyntaxError, ValueError):
            continue
        for part in _parts(tree, ""):
            found[part.name].append(part)
    return {name: sorted(parts) for name, parts in found.items()}


def _parts(scope: ast.Module | ast.ClassDef, prefix: str) -> Iterator[_Part]:
    for node in scope.body:
        if isinstance(node, ast.ClassDef):
            fields = [n for n in node.body if not isinstance(n, (*DEFINITIONS, ast.Pass))]
            heading = [ast.unparse(n) for n in node.decorator_list + node.bases]
            body = [ast.unparse(n) for n in fields]
            yield _Part(prefix + node.name, repr(heading + body), [repr(heading), *body])
            yield from _parts(node, f"{prefix}{node.name}.")
        elif isinstance(node, FUNCTIONS):
            text = ast.unparse(node)
            lines = [line for line in text.splitlines() if line.strip()]
            yield _Part(prefix + node.name, text, lines, is_function=True)
        elif not prefix and isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            yield _Part(ast.unparse(target), ast.unparse(node), [ast.unparse(node)])
