"""Finds and restores data that outlives a game: in a module, a class or a default argument."""

from collections.abc import Iterator
from contextlib import contextmanager
from types import FunctionType, ModuleType
from typing import Any

from lldtictactoe.review.observe.code import GLOBALS, methods, names_in
from lldtictactoe.review.observe.heap import Field, own_fields, walk
from lldtictactoe.review.observe.values import differ, is_mutable, is_numpy, is_object, items

DEFAULTS = "a default argument"
LINKS = "[links]"
"""The name of a field that holds no data, and only leads the walk to more code."""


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


@contextmanager
def put_back_afterwards(new_game: object) -> Iterator[None]:
    """Undo the block's changes to shared data, so that the next game starts as the first did."""
    before = shared_fields(new_game)
    containers = [part for field in before for part in field.contents() if is_mutable(part)]
    contents = [items(container) for container in containers]
    try:
        yield
    finally:
        known = {(id(field.holder), field.name) for field in before}
        for holder in {id(field.holder): field.holder for field in before}.values():
            if isinstance(holder, type):  # `hasattr(cls, "_instance")` makes a singleton too.
                for name, _ in list(_fields_of(holder)):
                    if (id(holder), name) not in known:
                        delattr(holder, name)
        for field in before:
            _assign(field)
        for container, old in zip(containers, contents, strict=True):
            if differ(items(container), old):
                _refill(container, old)


def _assign(field: Field) -> None:
    holder, name = field.holder, field.name
    if name in (DEFAULTS, LINKS) or dict(_fields_of(holder)).get(name) is field.value:
        return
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
