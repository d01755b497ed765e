"""Writes an adapter to fill in, for a file of classes with no `new_game`. The file is never run."""

import ast
import re
from pathlib import Path

from lldtictactoe.classroom.course import TEMPLATES
from lldtictactoe.display.markup import templates_in
from lldtictactoe.running.text import decode

MOVE = ("move", "play", "place", "mark", "put", "turn")
CELLS = ("board", "grid", "cells", "squares", "matrix", "state")
WINNER = ("winner", "won", "win", "victor")


def adapter_to_fill_in(path: Path) -> str | None:
    """Return the advice, or None if the file has a `new_game` or is a console program."""
    try:
        tree = ast.parse(decode(path.read_bytes()))
    except (SyntaxError, ValueError):
        return None
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    if not classes or _has_new_game(tree) or _is_console_program(tree):
        return None
    game = max(classes, key=_likeness_to_a_game)
    methods, fields = _methods(game), _fields(game)
    moves = [name for name, needs in methods.items() if needs]
    return (
        templates_in(TEMPLATES)
        .get_template("adapter.txt")
        .render(
            file=path.name,
            game=game.name,
            arguments=[f"{name}={_argument(name)}" for name in methods.get("__init__", [])],
            move=_find(MOVE, moves),
            cells=_find(CELLS, fields),
            winner_method=_find(WINNER, list(methods)),
            winner_field=_find(WINNER, fields),
            reads_input=_reads_input(tree),
        )
        .rstrip()
    )


def _has_new_game(tree: ast.Module) -> bool:
    """Return whether the file defines or imports `new_game`.

    A method of that name does not count.
    """
    outside = [node for node in tree.body if not isinstance(node, ast.ClassDef)]
    binding = r"(?m)^\s*(def new_game\b|new_game\b[^(\n]*=|from .* import .*\bnew_game\b)"
    return any(re.search(binding, ast.unparse(node)) for node in outside)


def _is_console_program(tree: ast.Module) -> bool:
    """Return whether the file reads input and has the console format's words, such as "exit"."""
    texts = [str(node.value) for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    return _reads_input(tree) and ("exit" in texts or "Invalid Move" in texts)


def _reads_input(tree: ast.Module) -> bool:
    return bool(re.search(r"\binput\(|\bstdin\b|\bfileinput\b", ast.unparse(tree)))


def _likeness_to_a_game(node: ast.ClassDef) -> tuple[bool, bool, int]:
    """Return a key that is greatest for the class most likely to be the game."""
    moves = [name for name, needs in _methods(node).items() if needs]
    is_named_so = bool(re.search(r"(game|toe|match)$", node.name.lower()))
    return bool(_find(MOVE, moves)), is_named_so, len(node.body)


def _methods(node: ast.ClassDef) -> dict[str, list[str]]:
    """Return each method's parameters, without `self`. Properties are left out."""
    return {
        method.name: [parameter.arg for parameter in method.args.args[1:]]
        for method in node.body
        if isinstance(method, ast.FunctionDef) and not method.decorator_list
    }


def _fields(node: ast.ClassDef) -> list[str]:
    source = ast.unparse(node)
    return re.findall(r"(?:self\.|@property\s+def )(\w+)(?=\(self\)| ?[=:])", source)


def _find(words: tuple[str, ...], names: list[str]) -> str | None:
    """Return the first name that holds one of the words, trying the words in order."""
    doers = [name for name in names if not re.match(r"_*(is|can|valid|print|init)", name)]
    found = (name for word in words for name in doers if word in name.lower())
    return next(found, None)


def _argument(name: str) -> str:
    if re.search(r"^k$|win|length", name):
        return "k"
    return "size" if re.search(r"^n$|size|dim|rows|cols", name) else "..."
