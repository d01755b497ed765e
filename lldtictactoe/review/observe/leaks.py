"""Asking a game's getters what they return, to see if any hands out the live cells."""

from contextlib import suppress
from types import CodeType
from typing import Any

from lldtictactoe.review.observe.code import STORES, lineage, methods, names_in
from lldtictactoe.review.observe.heap import OWN_ITEMS, Field, objects_in, walk
from lldtictactoe.review.observe.observation import Leak
from lldtictactoe.review.observe.values import is_mutable, is_numpy, items, unpack

HARMLESS = {"copy", "dict", "list", "tuple"}


def find_leaks(game: object, cells: Field) -> list[Leak]:
    """Only a method that does nothing but read fields is called: `save` or `run` never is."""
    if cells.name == OWN_ITEMS:
        return []
    fields = walk(game)
    objects = objects_in(game, fields)
    readable = {field.name for field in [*fields, cells] if not callable(field.value)}
    leaks = []
    for thing in objects:
        for name, code in _getters(type(thing), readable | HARMLESS).items():
            with suppress(Exception):
                member = getattr(thing, name)
                given = member() if callable(member) else member
                if is_mutable(cells.value) and any(part is cells.value for part in unpack(given)):
                    leaks.append(Leak(code, shallow=False))
                elif _has_live_rows(given, cells.value):
                    leaks.append(Leak(code, shallow=given is not cells.value))
    return list(dict.fromkeys(leaks))


def _getters(cls: type, readable: set[str]) -> dict[str, CodeType]:
    return {
        name: code
        for base in reversed(lineage(cls))
        for name, method in methods(base).items()
        if not name.startswith("_")
        and (code := method.__code__).co_argcount == 1
        and set(code.co_names) <= readable
        and not names_in(code, *STORES)
    }


def _has_live_rows(given: Any, storage: Any) -> bool:
    if not isinstance(given, list | tuple) or is_numpy(storage):
        return False
    rows = [row for row in items(storage) if is_mutable(row)]
    return bool(rows) and list(map(id, given)) == list(map(id, rows))
