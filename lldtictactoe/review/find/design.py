"""A design as the review knows it: what it was seen to do, and its source."""

import ast
from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from types import CodeType, FunctionType

from lldtictactoe.any_game import NewGame
from lldtictactoe.review.observe.code import lineage, methods, owner_of
from lldtictactoe.review.observe.observation import Key, Observation
from lldtictactoe.review.observe.source import Place, Source
from lldtictactoe.review.observe.tracer import Line


class Design:
    def __init__(
        self, new_game: NewGame, seen: Observation, files: list[Path], folder: Path | None
    ) -> None:
        self.seen = seen
        family = [base for cls in (*seen.classes, *seen.singletons) for base in lineage(cls)]
        self.classes = {cls.__name__: cls for cls in family}
        """Those that a game is made of, and their bases."""
        codes = [method.__code__ for cls in family for method in methods(cls).values()]
        codes += [call.code for call in (*seen.calls(), *seen.reading.calls)]
        if isinstance(new_game, FunctionType):
            codes.append(new_game.__code__)
        self.codes: list[CodeType] = list(dict.fromkeys(codes))
        self.source = Source(self.codes, files, folder)

    @cached_property
    def lines_run(self) -> set[tuple[str, int]]:
        """In play and undo."""
        events = (event for step in self.seen.steps() for event in step.trace.events)
        return {(e.call.code.co_filename, e.number) for e in events if isinstance(e, Line)}

    def entrances(self) -> set[str | None]:
        """The first owner that a move meets, and any others on its way to the cells."""
        owners = {call.owner for step in self.seen.no_win[:1] for call in step.trace.calls[:1]}
        if self.seen.cells and (line := self.seen.line_that_stores_a_mark()):
            owners |= {at.call.owner for at in (line, *line.call.stack())} - {self.seen.cells.owner}
        return owners

    def shared_base(self, names: Collection[str | None]) -> str | None:
        families = [lineage(self.classes[name]) for name in names if name in self.classes]
        if len(families) < len(names):
            return None
        shared = (base for base in families[0] if all(base in family for family in families))
        return next((base.__name__ for base in shared), None)

    def place_of_line(self, line: Line) -> Place:
        return self.source.place_in(line.call.code, line.number)

    def place_of_class(self, name: str) -> Place | None:
        for filename, tree in self._trees_with(name).items():
            for node in ast.walk(tree):
                if isinstance(node, ast.ClassDef | ast.FunctionDef) and node.name == name:
                    return self.source.place(filename, node.lineno)
        codes = [code for code in self.codes if owner_of(code) == name]
        return self.source.place_in(codes[0]) if codes else None

    def place_of_field(self, key: Key) -> Place | None:
        """Where it is first given a value."""
        owner, name = key
        for filename, tree in self._trees_with(owner).items():
            for scope in _scopes(tree, owner):
                targets = (node for node in ast.walk(scope) if isinstance(node, ast.expr))
                if lines := [node.lineno for node in targets if _assigns(node, name)]:
                    return self.source.place(filename, min(lines), name)
        return self.place_of_class(owner) if owner else None

    def _trees_with(self, owner: str | None) -> dict[str, ast.Module]:
        """An older cell may define a class of the same name, so go by where its methods are."""
        files = {code.co_filename for code in self.codes if owner_of(code) == owner}
        return {name: tree for name, tree in self.source.trees.items() if name in files} or (
            self.source.trees
        )


def _scopes(tree: ast.Module, owner: str | None) -> list[ast.AST]:
    if owner is None:
        return [node for node in tree.body if isinstance(node, ast.Assign | ast.AnnAssign)]
    definitions = (n for n in ast.walk(tree) if isinstance(n, ast.ClassDef | ast.FunctionDef))
    return [node for node in definitions if node.name == owner]


def _assigns(node: ast.AST, name: str) -> bool:
    if not (isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store)):
        return False
    written = node.id if isinstance(node, ast.Name) else node.attr
    return name == written or (written.startswith("__") and name.endswith(written))
