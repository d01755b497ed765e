"""Writes an adapter to fill in, for a file of classes with no `new_game`. The file is never run."""

import ast
import re
from pathlib import Path

from lldtictactoe.classroom.course import TEMPLATES
from lldtictactoe.display.markup import templates_in
from lldtictactoe.problems.catalog import problem_of
from lldtictactoe.running.text import decode


def adapter_to_fill_in(path: Path) -> str | None:
    """Return the advice, or None if the file has the problem's factory or is a console program."""
    try:
        tree = ast.parse(decode(path.read_bytes()))
    except (SyntaxError, ValueError):
        return None
    problem = problem_of(path)
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    if not classes or _binds(tree, problem.factory) or _is_console_program(tree):
        return None
    template = templates_in(TEMPLATES).get_template("adapter.txt")
    return template.render(
        file=path.name,
        problem=problem,
        classes={node.name: _members(node) for node in classes},
        reads_input=_reads_input(tree),
    ).rstrip()


def _binds(tree: ast.Module, name: str) -> bool:
    """Return whether the file defines or imports the name. A method of that name does not count."""
    outside = [node for node in tree.body if not isinstance(node, ast.ClassDef)]
    binding = rf"(?m)^\s*(def {name}\b|{name}\b[^(\n]*=|from .* import .*\b{name}\b)"
    return any(re.search(binding, ast.unparse(node)) for node in outside)


def _is_console_program(tree: ast.Module) -> bool:
    """Return whether the file reads input and has the console format's words, such as "exit"."""
    texts = [str(node.value) for node in ast.walk(tree) if isinstance(node, ast.Constant)]
    return _reads_input(tree) and ("exit" in texts or "Invalid Move" in texts)


def _reads_input(tree: ast.Module) -> bool:
    return bool(re.search(r"\binput\(|\bstdin\b|\bfileinput\b", ast.unparse(tree)))


def _members(node: ast.ClassDef) -> list[str]:
    """Return how to make the class, its public methods, and the fields that it sets on `self`."""
    members = []
    for method in node.body:
        if isinstance(method, ast.FunctionDef) and not re.match(r"_(?!_init__)", method.name):
            members.append(_as_a_call(method).replace("__init__", node.name))
    fields = dict.fromkeys(
        part.attr
        for part in ast.walk(node)
        if isinstance(part, ast.Attribute) and isinstance(part.ctx, ast.Store)
        if ast.unparse(part.value) == "self"
    )
    return [*members, f"fields: {', '.join(fields)}"] if fields else members


def _as_a_call(method: ast.FunctionDef) -> str:
    if "property" in map(ast.unparse, method.decorator_list):
        return method.name
    parameters = [each.arg for each in method.args.args if each.arg not in ("self", "cls")]
    return f"{method.name}({', '.join(parameters)})"
