"""An adapter to fill in, for a file of classes that has no `new_game`. The file is never run."""

import ast
import re
from pathlib import Path

from jinja2 import Template

TEMPLATE = Path(__file__).with_name("templates") / "adapter.txt"

MOVE = ("move", "play", "place", "mark", "put", "turn")
CELLS = ("board", "grid", "cells", "squares", "matrix", "state")
WINNER = ("winner", "won", "win", "victor")


def adapter_to_fill_in(path: Path) -> str | None:
    """What to tell the file's author. None if it has a `new_game`, or is a console program."""
    try:
        tree = ast.parse(path.read_bytes())
    except (SyntaxError, ValueError):
        return None
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    if not classes or _has_new_game(tree) or _is_console_program(tree):
        return None
    game = max(classes, key=_likeness_to_a_game)
    methods, fields = _methods(game), _fields(game)
    moves = [name for name, needs in methods.items() if needs]
    template: Template = Template(TEMPLATE.read_text(encoding="utf-8"))
    return template.render(
        file=path.name,
        game=game.name,
        arguments=[f"{name}={_argument(name)}" for name in methods.get("__init__", [])],
        move=_find(MOVE, moves),
        cells=_find(CELLS, fields),
        winner_method=_find(WINNER, list(methods)),
        winner_field=_find(WINNER, fields),
        reads_input=_reads_input(tree),
    )


def _has_new_game(tree: ast.Module) -> bool:
    """A method of that name, which starts another round, does not count."""
    outside = [node for node in tree.body if not isinstance(node, ast.ClassDef)]
    binding = r"(?m)^\s*(def new_game\b|new_game\b[^(\n]*=|from .* import .*\bnew_game\b)"
    return any(re.search(binding, ast.unparse(node)) for node in outside)


def _is_console_program(tree: ast.Module) -> bool:
    """The console format is known by its words. Many a file of classes calls `input` too."""
    texts = [str(node.value) for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    return _reads_input(tree) and ("exit" in texts or "Invalid Move" in texts)


def _reads_input(tree: ast.Module) -> bool:
    return bool(re.search(r"\binput\(|\bstdin\b|\bfileinput\b", ast.unparse(tree)))


def _likeness_to_a_game(node: ast.ClassDef) -> tuple[bool, bool, int]:
    moves = [name for name, needs in _methods(node).items() if needs]
    is_named_so = bool(re.search(r"(game|toe|match)$", node.name.lower()))
    return bool(_find(MOVE, moves)), is_named_so, len(node.body)


def _methods(node: ast.ClassDef) -> dict[str, list[str]]:
    """Each method's parameters, less `self`. A property counts as a field."""
    return {
        method.name: [parameter.arg for parameter in method.args.args[1:]]
        for method in node.body
        if isinstance(method, ast.FunctionDef) and not method.decorator_list
    }


def _fields(node: ast.ClassDef) -> list[str]:
    source = ast.unparse(node)
    return re.findall(r"(?:self\.|@property\s+def )(\w+)(?=\(self\)| ?[=:])", source)


def _find(words: tuple[str, ...], names: list[str]) -> str | None:
    """The first name with one of the words in it, trying the words in order."""
    doers = [name for name in names if not re.match(r"_*(is|can|valid|print|init)", name)]
    found = (name for word in words for name in doers if word in name.lower())
    return next(found, None)


def _argument(name: str) -> str:
    if re.search(r"^k$|win|length", name):
        return "k"
    return "size" if re.search(r"^n$|size|dim|rows|cols", name) else "..."
