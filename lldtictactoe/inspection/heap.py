"""Finds a design's objects by walking from field to field, and the data that they all share."""

from collections import deque
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from types import FunctionType, ModuleType
from typing import Any

from lldtictactoe.inspection.code import GLOBALS, methods, names_in, owner_of
from lldtictactoe.inspection.values import (
    MOST_ITEMS,
    attributes,
    differ,
    freeze,
    is_holder,
    is_mutable,
    is_numpy,
    is_object,
    items,
    unpack,
)

OWN_ITEMS = "[items]"
"""The name of the one field that a subclass of `list` or `dict` has by being one."""
DEFAULTS = "a default argument"
LINKS = "[links]"
"""The name of a field that holds no data, and only leads the walk to more code."""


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


def shared_fields(root: object) -> list[Field]:
    """Return the fields that the root's code can reach. A notebook's other variables stay out."""
    return walk(root, _fields_of)


def _fields_of(holder: Any) -> Iterator[tuple[str, Any]]:
    yield from own_fields(holder)
    if isinstance(holder, FunctionType):
        for name in names_in(holder.__code__, *GLOBALS):
            if name in holder.__globals__:
                yield name, holder.__globals__[name]
        yield DEFAULTS, (holder.__defaults__, holder.__kwdefaults__)
    elif isinstance(holder, type | ModuleType):
        for name, value in vars(holder).items():
            if not name.startswith("__"):
                yield name, value
    if isinstance(holder, type):
        yield LINKS, (type(holder), *holder.__bases__, *methods(holder).values())
    elif not isinstance(holder, FunctionType | ModuleType):
        yield LINKS, type(holder)


class SharedData:
    """All that the root's objects share, as it stands now. A large table is left out."""

    def __init__(self, root: object) -> None:
        self._fields = shared_fields(root)
        parts = (part for field in self._fields for part in field.contents() if is_mutable(part))
        copies = ((part, items(part)) for part in parts)
        self._contents = [(p, old) for p, old in copies if len(old) == len(_first_items(p))]

    def put_back(self) -> bool:
        """Undo every change since then. Return whether a value had to be put back."""
        known = {(id(field.holder), field.name) for field in self._fields}
        for holder in {id(field.holder): field.holder for field in self._fields}.values():
            if isinstance(holder, type):  # `hasattr(cls, "_instance")` makes a singleton too.
                for name, _ in list(_fields_of(holder)):
                    if (id(holder), name) not in known:
                        delattr(holder, name)
        replaced = list(filter(_is_replaced, self._fields))
        changed = [(part, old) for part, old in self._contents if differ(_first_items(part), old)]
        for field in replaced:
            _assign(field)
        for part, old in changed:
            _refill(part, old)
        return bool(replaced or changed)


@contextmanager
def put_back_afterwards(new_game: object) -> Iterator[None]:
    """Undo the block's changes to shared data, so that the next game starts as the first did."""
    shared = SharedData(new_game)
    try:
        yield
    finally:
        shared.put_back()


def _first_items(container: object) -> list[Any]:
    return items(container, MOST_ITEMS + 1)


def _is_replaced(field: Field) -> bool:
    is_data = field.name not in (DEFAULTS, LINKS)
    return is_data and dict(_fields_of(field.holder)).get(field.name) is not field.value


def _assign(field: Field) -> None:
    holder, name = field.holder, field.name
    if not isinstance(holder, FunctionType):
        setattr(holder, name, field.value)
    elif holder.__closure__ and name in holder.__code__.co_freevars:
        holder.__closure__[holder.__code__.co_freevars.index(name)].cell_contents = field.value
    else:
        holder.__globals__[name] = field.value


def _refill(container: Any, old: list[Any]) -> None:
    if is_numpy(container):
        container.flat = old
    elif isinstance(container, dict):
        container.clear()
        for key, value in zip(old[::2], old[1::2], strict=True):
            container[key] = value
    elif isinstance(container, set):
        container.clear()
        container.update(old)
    else:
        while len(container):  # An `array` has no `clear`.
            container.pop()
        container.extend(old)


def singletons_in(fields: list[Field]) -> list[type]:
    """Return the classes whose one object is made on demand and then kept in a shared field."""
    classes = {field.holder for field in fields if isinstance(field.holder, type)}
    codes = [method.__code__ for cls in classes for method in methods(cls).values()]
    assigned = {name for code in codes for name in names_in(code, "STORE_ATTR")}
    found = []
    for field in fields:
        value = field.value
        if isinstance(value, dict):
            found += [key for key, one in value.items() if key is type(one)]
        elif is_object(value) and _is_filled_on_demand(field, assigned):
            found.append(type(value))
    return list(dict.fromkeys(found))


def _is_filled_on_demand(field: Field, assigned_attributes: set[str]) -> bool:
    holder = field.holder
    if isinstance(holder, FunctionType):
        return field.name in names_in(holder.__code__, "STORE_GLOBAL", "STORE_DEREF")
    is_in_own_class = any(holder is base for base in type(field.value).__mro__)
    return is_in_own_class and field.name in assigned_attributes
