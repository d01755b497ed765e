"""Finds a design's source, in files or in notebook cells, so that a finding can cite a line."""

import ast
import io
import linecache
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache, partial
from pathlib import Path
from types import CodeType

from lldtictactoe.foundation.whose_code import PACKAGE, Author, author_of, is_a_cell, is_library
from lldtictactoe.running.text import decode

CELL = "cell"
Function = ast.FunctionDef | ast.AsyncFunctionDef
Definition = Function | ast.ClassDef


@dataclass(frozen=True)
class Place:
    file: str
    """Its path from the game's folder, or "cell" in a notebook."""
    line: int
    name: str
    """The class, method or function."""
    code: str = ""
    """The line itself."""

    @property
    def position(self) -> str:
        if self.file == CELL:
            return f"line {self.line} of its cell"
        return f"`{self.file}` line {self.line}"

    def __str__(self) -> str:
        return f"`{self.name}`, {self.position}"


class Source:
    def __init__(self, codes: Iterable[CodeType], files: list[Path], folder: Path | None) -> None:
        """Read the files of these functions, and any other `files` that the design imported."""
        # Each is asked for once, since on the website every look at a file is slow.
        self._text, self._short = cache(text_of), cache(partial(_short_name, folder))
        self.trees = {str(path): parse(self._text(str(path))) for path in files}
        for code in codes:
            tree = self.trees.get(code.co_filename) or parse(self._text(code.co_filename))
            if _defines(tree, code):  # Otherwise, the file has changed since it was imported.
                self.trees[code.co_filename] = tree

    @property
    def own_trees(self) -> dict[str, ast.Module]:
        """The files that the learner wrote, without those that they took from this package."""
        return {name: tree for name, tree in self.trees.items() if not is_library(name)}

    def place(self, filename: str, line: int, name: str = "") -> Place:
        if filename not in self.trees:
            return Place(self._short(filename), line, name)
        around = [
            node.name
            for node in definitions(self.trees[filename])
            if node.lineno <= line <= (node.end_lineno or 0)
        ]
        code = self._text(filename).split("\n")[line - 1].strip()
        return Place(self._short(filename), line, ".".join(around) or name, code)

    def place_in(self, code: CodeType, line: int | None = None) -> Place:
        """Return the place of a line in a function. Without a line, return that of its `def`."""
        tree = self.trees.get(code.co_filename)
        definition = _defines(tree, code) if tree else None
        line = line or (definition.lineno if definition else code.co_firstlineno)
        return self.place(code.co_filename, line, code.co_qualname.replace(".<locals>", ""))


def _short_name(folder: Path | None, filename: str) -> str:
    if is_a_cell(filename):
        return CELL
    path = Path(filename).resolve()
    for home in (folder, PACKAGE.parent if author_of(filename) == Author.MODEL else None):
        if home and path.is_relative_to(home):
            return path.relative_to(home).as_posix()
    return path.name


@lru_cache(maxsize=64)
def definitions(tree: ast.Module) -> list[Definition]:
    return [node for node in ast.walk(tree) if isinstance(node, Definition)]


def text_of(filename: str) -> str:
    """Return the source of a file or a cell.

    It is empty for code that was compiled from a string.
    """
    try:
        return io.StringIO(decode(Path(filename).read_bytes()), newline=None).read()
    except OSError:
        return "".join(linecache.getlines(filename))


@lru_cache(maxsize=64)
def parse(text: str) -> ast.Module:
    try:
        return ast.parse(text)
    except (SyntaxError, ValueError):
        return ast.Module([], [])


def _defines(tree: ast.Module, code: CodeType) -> Function | None:
    return _functions(tree).get((code.co_name, code.co_firstlineno))


@lru_cache(maxsize=64)
def _functions(tree: ast.Module) -> dict[tuple[str, int], Function]:
    """Return the functions by name and first line, which is a decorator's if there is one."""
    return {
        (node.name, min(part.lineno for part in [node, *node.decorator_list])): node
        for node in ast.walk(tree)
        if isinstance(node, Function)
    }


def is_elif(node: ast.AST, rest: Sequence[ast.AST]) -> bool:
    """Return whether what follows an `if` is an `elif`, which Python parses as a nested `if`."""
    return (
        isinstance(node, ast.If)
        and bool(rest)
        and getattr(rest[0], "col_offset", None) == node.col_offset
    )


def own_field(node: ast.AST) -> str | None:
    """Return "seats" for the expression `self.seats`, and None for any other."""
    match node:
        case ast.Attribute(ast.Name("self"), name):
            return name
    return None


def assignments(function: Function) -> Iterator[tuple[ast.expr, ast.expr]]:
    """Yield the target and the value of each plain assignment."""
    for node in ast.walk(function):
        match node:
            case ast.Assign([target], value) | ast.AnnAssign(target, _, ast.expr() as value):
                yield target, value


def parameters(function: Function) -> set[str]:
    return {each.arg for each in [*function.args.args, *function.args.kwonlyargs]} - {"self"}


def only_refuses(body: Sequence[ast.stmt]) -> bool:
    """Return whether a branch does nothing but print, raise, or return None or False."""
    return bool(body) and all(
        isinstance(node, ast.Raise)
        or re.fullmatch(r"print\(.*|return( None| False)?", ast.unparse(node))
        for node in body
    )
