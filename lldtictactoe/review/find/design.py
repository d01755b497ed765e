"""A design as the review knows it: the record of what it did, and its source."""

import ast
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path
from types import CodeType

from lldtictactoe.inspection.code import lineage, methods, owner_of
from lldtictactoe.review.observe.record import Form, Line, Party, Record, Touch, Trace, TracedCall
from lldtictactoe.review.observe.source import Function, Place, Source, definitions


@dataclass(frozen=True)
class Design:
    record: Record
    traces: list[Trace]
    """The design at work."""
    files: list[Path]
    folder: Path | None
    other_traces: Sequence[Trace] = ()
    """These show more of it, such as its start."""
    outsiders: frozenset[str] = frozenset()
    """The names of what only drives it, such as an adapter or a demo."""

    def leaving_out(self, outsiders: Iterable[str]) -> "Design":
        return replace(self, outsiders=frozenset(outsiders))

    @cached_property
    def calls(self) -> list[TracedCall]:
        return [call for trace in self.traces for call in trace.calls]

    @cached_property
    def ran(self) -> list[CodeType]:
        traces = [*self.traces, *self.other_traces]
        return _each_once(call.code for trace in traces for call in trace.calls)

    @cached_property
    def codes(self) -> list[CodeType]:
        """The code that ran, and every other method of the classes that were used."""
        written = (method for cls in self._classes.values() for method in methods(cls).values())
        return _each_once([*(method.__code__ for method in written), *self.ran])

    @cached_property
    def source(self) -> Source:
        return Source(self.codes, self.files, self.folder)

    @cached_property
    def _classes(self) -> dict[str, type]:
        used = [party.cls for party in self.record.parties.values() if party.cls]
        return {self.record.name_of(base): base for cls in used for base in lineage(cls)}

    @cached_property
    def classes(self) -> dict[str, type]:
        """The classes that were used and their bases, by name."""
        return {name: cls for name, cls in self._classes.items() if name not in self.outsiders}

    @cached_property
    def own_classes(self) -> dict[str, type]:
        """The same, without any that were taken from this package."""
        return {
            n: c for n, c in self.classes.items() if not c.__module__.startswith("lldtictactoe.")
        }

    @cached_property
    def objects(self) -> list[Party]:
        return [party for party in self.record.objects() if party.name not in self.outsiders]

    @cached_property
    def all_touches(self) -> list[Touch]:
        """Every time that the design's own code read or changed a field."""
        touches = (touch for trace in self.traces for touch in trace.touches)
        return [touch for touch in touches if touch.actor.name not in self.outsiders]

    @cached_property
    def touches(self) -> list[Touch]:
        """Those of data that is not the actor's."""
        return [touch for touch in self.all_touches if touch.actor is not touch.holder]

    @cached_property
    def changes(self) -> list[Touch]:
        """Those that changed one of the design's objects, after it had been made."""
        return [
            touch
            for touch in self.all_touches
            if touch.changes and touch.holder.form == Form.OBJECT
            if touch.holder.name not in self.outsiders and not touch.is_while_being_made
        ]

    def entrance(self, call: TracedCall) -> TracedCall:
        """Return the outermost call of the design's own that led to this one."""
        return self._entrances.get(call, call)

    @cached_property
    def _entrances(self) -> dict[TracedCall, TracedCall]:
        entrances: dict[TracedCall, TracedCall] = {}
        for call in self.calls:  # A caller comes before those that it calls.
            if call.caller and call.caller.call in entrances:
                entrances[call] = entrances[call.caller.call]
            elif call.party.name not in self.outsiders:
                entrances[call] = call
        return entrances

    def functions(self) -> Iterator[tuple[str, Function]]:
        """Yield the design's functions with their files. A test or another design may share one."""
        owners = {(code.co_filename, owner_of(code)) for code in self.codes}
        for filename, tree in self.source.own_trees.items():
            for top in definitions(tree):
                if (filename, top.name) in owners and top.name not in self.outsiders:
                    yield from ((filename, n) for n in ast.walk(top) if isinstance(n, Function))

    def class_bodies(self) -> Iterator[tuple[str, type, list[Function]]]:
        """Yield each class that the learner wrote, with its file and the source of its methods."""
        for cls in self.own_classes.values():
            files = {method.__code__.co_filename for method in methods(cls).values()}
            for filename in files & self.source.own_trees.keys():
                for node in _scopes(self.source.trees[filename], cls.__name__)[-1:]:
                    body = ast.iter_child_nodes(node)
                    yield filename, cls, [each for each in body if isinstance(each, Function)]

    def kind_of_field(self, cls: type, name: str) -> type:
        """Return the class of what this field held, in an object of the class or a subclass."""
        objects = (party for party in self.objects if party.cls and cls in party.cls.__mro__)
        return next((party.fields[name] for party in objects if name in party.fields), object)

    def constants(self) -> Iterator[tuple[str, ast.stmt]]:
        """Yield the module's and classes' assignments to names that the design's code uses."""
        used = {name for code in self.codes for name in code.co_names}
        for filename, tree in self.source.own_trees.items():
            classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
            for node in chain(_assignments_in(tree), *map(_assignments_in, classes)):
                if any(_assigns(part, name) for part in ast.walk(node) for name in used):
                    yield filename, node

    def family_of(self, name: str | None) -> list[str | None]:
        """Return the name, and then those of its base classes if it is a class's."""
        if name not in self._classes:
            return [name]
        return [base.__name__ for base in lineage(self._classes[name])]

    def shared_base(self, names: Collection[str]) -> str | None:
        """Return the nearest class that all of these inherit from, if there is one."""
        families = [lineage(self._classes[name]) for name in names if name in self._classes]
        if len(families) < len(names):
            return None
        shared = (base for base in families[0] if all(base in family for family in families))
        return next((base.__name__ for base in shared), None)

    def place_of_line(self, line: Line) -> Place:
        return self.source.place_in(line.call.code, line.number)

    def place_of_class(self, name: str) -> Place | None:
        for filename, tree in self._trees_with(name).items():
            for node in definitions(tree):
                if node.name == name:
                    return self.source.place(filename, node.lineno)
        codes = [code for code in self.codes if owner_of(code) == name]
        return self.source.place_in(codes[0]) if codes else None

    def place_of_field(self, owner: str | None, name: str) -> Place | None:
        """Return where a field is first given a value, in its object's class or in a base."""
        for scope_name in reversed(self.family_of(owner)):
            for filename, tree in self._trees_with(scope_name).items():
                nodes = (node for scope in _scopes(tree, scope_name) for node in ast.walk(scope))
                if lines := [
                    node.lineno
                    for node in nodes
                    if isinstance(node, ast.expr) and _assigns(node, name)
                ]:
                    return self.source.place(filename, min(lines), name)
        return self.place_of_class(owner) if owner else None

    def _trees_with(self, owner: str | None) -> dict[str, ast.Module]:
        """Return the files that hold the owner's methods. An older cell may use the same name."""
        files = {code.co_filename for code in self.codes if owner_of(code) == owner}
        trees = self.source.trees
        return {name: tree for name, tree in trees.items() if name in files} or trees


def _each_once(codes: Iterable[CodeType]) -> list[CodeType]:
    """Drop repeats by identity, since a pasted method is equal to its original."""
    return list({id(code): code for code in codes}.values())


def _scopes(tree: ast.Module, owner: str | None) -> list[ast.AST]:
    if owner is None:
        return list(_assignments_in(tree))
    return [node for node in definitions(tree) if node.name == owner]


def _assignments_in(scope: ast.Module | ast.ClassDef) -> list[ast.stmt]:
    return [node for node in scope.body if isinstance(node, ast.Assign | ast.AnnAssign)]


def _assigns(node: ast.AST, name: str) -> bool:
    if not (isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Store)):
        return False
    written = node.id if isinstance(node, ast.Name) else node.attr
    return name == written or (written.startswith("__") and name.endswith(written))
