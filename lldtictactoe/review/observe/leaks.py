"""Calls a design's getters, to see whether any hands out a live list, dict or set."""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from inspect import iscoroutine
from itertools import islice
from types import CodeType
from typing import Any, NamedTuple

from lldtictactoe.inspection.code import STORES, lineage, methods, names_in, nested
from lldtictactoe.inspection.heap import Field
from lldtictactoe.inspection.values import (
    MOST_ITEMS,
    attributes,
    is_mutable,
    is_numpy,
    items,
    unpack,
)

HARMLESS = {
    "copy",
    "dict",
    "iter",
    "len",
    "list",
    "range",
    "tuple",
    "view",
    "reshape",
    "ravel",
    "T",
}
"""Names that a getter may use, besides its fields, and still be safe to call."""


class Leak(NamedTuple):
    method: CodeType
    field: Field
    shared_parts: str | None
    """For a copy that has live parts inside: "rows" or "cells"."""


def find_leaks(
    objects: list[Any], guarded_fields: list[Field], live_cells: Sequence[object] = ()
) -> list[Leak]:
    """Return the getters of these objects that hand out one of these fields, or all the cells.

    Only a method that does nothing but read is called, so `save` or `run` never is.
    """
    data = {
        name
        for thing in objects
        for name, value in attributes(thing).items()
        if not callable(value)
    }
    leaks = []
    for thing in {type(thing): thing for thing in objects}.values():
        for name, code in _getters(type(thing), data | HARMLESS, objects).items():
            with suppress(Exception):
                given = _value_of(getattr(thing, name))
                parts = unpack(given)
                for field in guarded_fields:
                    if any(_is_live(part, field.value) for part in parts):
                        leaks.append(Leak(code, field, None))
                    elif _has_live_rows(given, field.value):
                        leaks.append(Leak(code, field, None if given is field.value else "rows"))
                    elif live_cells and set(map(id, live_cells)) <= set(map(id, parts)):
                        leaks.append(Leak(code, field, None if given is field.value else "cells"))
    return list({leak.method: leak for leak in leaks}.values())


def _value_of(member: Any) -> object:
    """Return what a property or a method gives. An `async` getter that only reads never waits."""
    given = member() if callable(member) else member
    if isinstance(given, Iterator):
        return list(islice(given, MOST_ITEMS))
    try:
        return given.send(None) if iscoroutine(given) else given
    except StopIteration as end:
        return end.value


def _getters(cls: type, harmless: set[str], objects: list[Any]) -> dict[str, CodeType]:
    """Return the public methods that take nothing, and call nothing but other such readers."""
    codes: dict[str, list[CodeType]] = defaultdict(list)
    for base in {base for thing in objects for base in lineage(type(thing))}:
        for name, method in methods(base).items():
            codes[name].append(method.__code__)
    while (
        more := {name for name in codes if all(_only_reads(c, harmless) for c in codes[name])}
        - harmless
    ):
        harmless = harmless | more
    own = {
        name: method.__code__
        for base in reversed(lineage(cls))
        for name, method in methods(base).items()
    }
    return {
        name: code
        for name, code in own.items()
        if not name.startswith("_") and code.co_argcount == 1 and _only_reads(code, harmless)
    }


def _only_reads(code: CodeType, harmless: set[str]) -> bool:
    names = {name for inner in nested(code) for name in inner.co_names}
    return names <= harmless and not names_in(code, *STORES)


def _is_live(given: Any, storage: Any) -> bool:
    """Return whether writing to the one changes the other. A NumPy view of an array does."""
    if is_numpy(given) and is_numpy(storage):
        return bool(given.flags.writeable and sys.modules["numpy"].shares_memory(given, storage))
    return given is storage and is_mutable(storage)


def _has_live_rows(given: Any, storage: Any) -> bool:
    if not isinstance(given, list | tuple) or is_numpy(storage):
        return False
    rows = [row for row in items(storage) if is_mutable(row)]
    return bool(rows) and list(map(id, given)) == list(map(id, rows))
