"""Finds a design's objects by walking from field to field."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from types import FunctionType
from typing import Any

from lldtictactoe.review.observe.code import owner_of
from lldtictactoe.review.observe.values import (
    attributes,
    freeze,
    is_holder,
    is_mutable,
    is_object,
    unpack,
)

OWN_ITEMS = "[items]"
"""The name of the one field that a subclass of `list` or `dict` has by being one."""


@dataclass(frozen=True, eq=False)
class Field:
    holder: Any
    """An object of the design's, or a closure. For shared data, also a class or a module."""
    name: str
    value: Any
    above: tuple[Any, ...]
    """The holders through which this one was first reached."""

    @property
    def owner(self) -> str | None:
        """The name of the class or function that stores it, or None for a module's variable."""
        if isinstance(self.holder, FunctionType):
            code = self.holder.__code__
            return owner_of(code) if self.variable in code.co_freevars else None
        if isinstance(self.holder, type):
            return self.holder.__name__
        return type(self.holder).__name__ if is_object(self.holder) else None

    @property
    def variable(self) -> str:
        """The name without the key that `entries` may have added."""
        return self.name.partition("['")[0]

    @property
    def key(self) -> tuple[str | None, str]:
        return self.owner, self.name

    def contents(self) -> list[Any]:
        """Return the value and all that its containers hold, without opening other objects."""
        return unpack(self.value, open_holder=self.name == OWN_ITEMS)

    def holders(self) -> list[Any]:
        return [v for v in self.contents() if is_holder(v) and v is not self.holder]

    def entries(self) -> list["Field"]:
        """Return this field, or each entry if it is a dict such as `{"grid": …, "turn": …}`."""
        is_a_record = type(self.value) is dict and all(isinstance(key, str) for key in self.value)
        if is_object(self.holder) or not is_a_record:
            return [self]
        entries = [
            Field(self.holder, f"{self.name}[{key!r}]", value, self.above)
            for key, value in self.value.items()
        ]
        return entries if any(is_mutable(entry.value) for entry in entries) else [self]

    def frozen(self) -> Hashable:
        """Return a copy of the value as it is now.

        It stops at a reference back towards the game.
        """
        chain = self.above if self.name == OWN_ITEMS else (*self.above, self.holder)
        return freeze(self.value, {id(holder): -depth for depth, holder in enumerate(chain)})


def own_fields(holder: Any) -> Iterator[tuple[str, Any]]:
    """Yield the name and value of each of an object's attributes, or of a closure's variables."""
    if isinstance(holder, FunctionType):
        for name, cell in zip(holder.__code__.co_freevars, holder.__closure__ or (), strict=True):
            try:
                yield name, cell.cell_contents
            except ValueError:  # Not assigned yet.
                continue
    elif is_object(holder):
        yield from attributes(holder).items()
        if isinstance(holder, list | dict | set | deque):
            yield OWN_ITEMS, holder


def walk(
    root: object, fields_of: Callable[[Any], Iterator[tuple[str, Any]]] = own_fields
) -> list[Field]:
    """Return every field that can be reached from the root, the nearest first."""
    fields: list[Field] = []
    first = [value for value in unpack(root) if is_holder(value)]
    queue: deque[tuple[Any, tuple[Any, ...]]] = deque((holder, ()) for holder in first)
    seen = {id(holder) for holder in first}
    while queue:
        holder, above = queue.popleft()
        for name, value in fields_of(holder):
            fields.append(Field(holder, name, value, above))
            for held in fields[-1].holders():
                if id(held) not in seen:
                    seen.add(id(held))
                    queue.append((held, (*above, holder)))
    return fields


def objects_in(root: object, fields: list[Field]) -> list[Any]:
    """Return each of the design's objects once, including those that have no fields."""
    values = [*unpack(root), *(value for field in fields for value in field.contents())]
    return list({id(value): value for value in values if is_object(value)}.values())
