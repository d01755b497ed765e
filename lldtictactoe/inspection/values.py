"""Looks inside a value without running any of the design's code."""

import gc
from array import array
from collections import deque
from collections.abc import Hashable
from contextlib import suppress
from enum import Enum
from functools import partial
from io import IOBase
from itertools import cycle, islice
from types import FunctionType, MemberDescriptorType, MethodType, ModuleType
from typing import Any

from lldtictactoe.foundation.whose_code import is_design_code, is_design_file
from lldtictactoe.inspection.code import is_design_class

MOST_ITEMS = 1_500
"""More than the largest board that is played. Anything bigger is a table, and is not opened."""
GLANCE = 24
ATOMS = (str, int, float, bytes, Enum, type(None))
MUTABLE = (list, dict, set, deque, bytearray, array)
WRAPPERS = ("lldtictactoe", "types", "queue", "collections")
"""Objects from these packages only carry a design's objects, as `adapt` and `Queue` do."""


def is_holder(value: object) -> bool:
    """Return whether it is one of the design's objects, classes, functions or modules."""
    if isinstance(value, FunctionType):
        return is_design_code(value.__code__)
    if isinstance(value, ModuleType):
        filename = vars(value).get("__file__")
        return filename is not None and is_design_file(filename)
    return is_design_class(value if isinstance(value, type) else type(value))


def is_object(value: object) -> bool:
    """Return whether it is an object of one of the design's classes."""
    cls: type = type(value)
    return is_design_class(cls) and not issubclass(cls, type)


def is_numpy(value: object) -> bool:
    return type(value).__name__ == "ndarray"


def is_mutable(value: object) -> bool:
    return is_mutable_kind(type(value))


def is_mutable_kind(kind: type) -> bool:
    return issubclass(kind, MUTABLE) or kind.__name__ == "ndarray"


def is_a_collection(kind: type) -> bool:
    """Return whether it is a list, a dict, a set or the like, and no class of the design's."""
    return is_mutable_kind(kind) and not is_design_class(kind)


def sketch(value: Any) -> Any:
    """Return the value if it is small and plain, and else its class, which keeps nothing alive."""
    is_small = isinstance(value, ATOMS) and (not isinstance(value, str | bytes) or len(value) < 100)
    return value if is_small else type(value)


def fingerprint(value: object) -> list[object]:
    """Return something to compare with later, which keeps nothing alive. Objects are not opened."""

    def mark(item: object) -> object:
        return item if sketch(item) is item else id(item)

    return [
        (len(part), [*map(mark, items(part, GLANCE))]) if isinstance(part, MUTABLE) else mark(part)
        for part in glance(value)
    ]


def attributes(thing: Any) -> dict[str, Any]:
    """Return an object's fields, whether they are in a dictionary, in slots or in a named tuple."""
    found = dict(vars(thing)) if type(thing).__dictoffset__ else {}
    for base in type(thing).__mro__:
        if "__slots__" in vars(base):
            for name, slot in vars(base).items():
                if isinstance(slot, MemberDescriptorType):
                    with suppress(AttributeError):  # Not assigned yet.
                        found[name] = slot.__get__(thing)
    if isinstance(thing, tuple):
        found.update(zip(getattr(thing, "_fields", ()), thing, strict=False))
    return found


def items(value: Any, most: int | None = None) -> list[Any]:
    """Return what a container holds. A dictionary gives each key, and then its value."""
    if type(value) in (dict, list, tuple, set, frozenset) and len(value) > MOST_ITEMS and not most:
        return []
    if isinstance(value, dict):
        return [part for pair in islice(dict.items(value), most) for part in pair]
    for kind in (list, tuple, set, frozenset, deque, bytearray, array):
        if isinstance(value, kind):
            return list(islice(kind.__iter__(value), most))  # type: ignore[arg-type]
    if is_numpy(value):
        return list(value.ravel()[:most].tolist())
    if isinstance(value, cycle):  # It keeps a list of what it has given out.
        return [item for kept in gc.get_referents(value) if type(kept) is list for item in kept]
    if isinstance(value, MethodType):
        return [value.__self__]
    if isinstance(value, partial):
        return [value.func, *value.args, *value.keywords.values()]
    if isinstance(value, FunctionType | type | ModuleType | Enum | IOBase):
        return []  # A field may hold `print` or `input`, which lead to the review's own console.
    if type(value).__module__.partition(".")[0] in WRAPPERS:
        return list(attributes(value).values())
    return []


def glance(value: object) -> list[Any]:
    """Return the value and the first few things inside it, quickly. Objects are not opened."""
    found = [value]
    for part in found:  # The list grows as we go.
        if len(found) < GLANCE and not (isinstance(part, ATOMS) or is_object(part)):
            found += [item for item in items(part, GLANCE) if not isinstance(item, ATOMS)]
    return found


def differ(new: list[Any], old: list[Any]) -> bool:
    """Return whether two lists hold different items. Numbers and strings compare by value."""
    return len(new) != len(old) or any(
        a is not b and not (isinstance(a, ATOMS) and isinstance(b, ATOMS) and a == b)
        for a, b in zip(new, old, strict=True)
    )


def unpack(value: object, open_holder: bool = False) -> list[Any]:
    """Return the value and every container and holder inside it. Holders are not opened."""
    found: dict[int, Any] = {}
    queue = deque([value])
    while queue:
        part = queue.popleft()
        if not isinstance(part, ATOMS) and id(part) not in found:
            found[id(part)] = part
            if not is_holder(part) or (open_holder and part is value):
                queue.extend(items(part))
    return list(found.values())


def freeze(value: Any, seen: dict[int, int]) -> Hashable:
    """Return a copy to compare with later. An object met before stands as its number in `seen`.

    A container that is too large to open stands as its length.
    """
    if isinstance(value, ATOMS):
        return value
    if isinstance(value, FunctionType | type | ModuleType):
        return value.__name__
    if id(value) in seen:
        return "seen", seen[id(value)]
    if not isinstance(value, tuple):
        seen[id(value)] = len(seen)
    parts = items(value) or ([len(value)] if type(value) in MUTABLE and value else [])
    if is_holder(value) and not isinstance(value, tuple):
        parts += attributes(value).values()
    return type(value).__name__, tuple(freeze(part, seen) for part in parts)
