"""Tells which code belongs to a design, and reads its bytecode, since it may have no source."""

import dis
import inspect
import sys
from collections.abc import Iterator
from enum import Enum
from functools import cache, lru_cache
from itertools import pairwise
from types import CodeType, FunctionType

from lldtictactoe.foundation.whose_code import is_design_code, is_design_file

STORES = ("STORE_ATTR", "STORE_SUBSCR", "STORE_SLICE", "DELETE_ATTR", "DELETE_SUBSCR")
GLOBALS = ("LOAD_GLOBAL", "STORE_GLOBAL")


@lru_cache(maxsize=1024)
def is_design_class(cls: type) -> bool:
    """Return whether the design wrote the class.

    An enum counts as a plain value, and so does a list or a dict that has only gained a name.
    """
    added = {name for base in cls.__mro__ for name in methods(base)} - {"__init__", "__str__"}
    if issubclass(cls, Enum) or (issubclass(cls, list | dict | set) and not added):
        return False
    if methods(cls):
        return True
    if cls.__module__ == "__main__" or cls.__module__ not in sys.modules:
        return True
    filename = getattr(sys.modules[cls.__module__], "__file__", None)
    return filename is not None and is_design_file(filename)


def lineage(cls: type) -> list[type]:
    """Return the class and then its bases, as far as they are the design's own."""
    return [base for base in cls.__mro__ if is_design_class(base)]


def methods(cls: type) -> dict[str, FunctionType]:
    """Return the methods and properties that the design wrote in this class's body, by name."""
    found = {}
    for name, member in vars(cls).items():
        if isinstance(member, property):
            member = member.fget
        elif isinstance(member, staticmethod | classmethod):
            member = member.__func__
        if isinstance(member, FunctionType) and not name.startswith("__annotate"):
            function = inspect.unwrap(member)
            if isinstance(function, FunctionType) and is_design_code(function.__code__):
                found[name] = function
    return found


def public_methods(cls: type) -> set[str]:
    """Return the names of the class's public methods, including inherited ones."""
    return {name for base in lineage(cls) for name in methods(base) if not name.startswith("_")}


def class_of(code: CodeType) -> str | None:
    """Return the name of the class in whose body the code was written, if there is one."""
    return _class_in(code.co_qualname)  # A pasted method equals its original, so cache by name.


@cache
def _class_in(qualified_name: str) -> str | None:
    for name, after in reversed(list(pairwise(qualified_name.split(".")))):
        if after != "<locals>" and not name.startswith("<"):  # "<locals>" follows a function.
            return name
    return None


def owner_of(code: CodeType) -> str | None:
    """Return the name of the code's class, or else of its top-level function, or else None."""
    outermost = code.co_qualname.partition(".")[0]
    return class_of(code) or (None if outermost.startswith("<") else outermost)


@lru_cache(maxsize=4096)
def instructions(code: CodeType) -> list[dis.Instruction]:
    return list(dis.get_instructions(code))


def nested(code: CodeType) -> Iterator[CodeType]:
    """Yield the code, and the functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from nested(constant)


@lru_cache(maxsize=4096)
def names_in(code: CodeType, *operations: str) -> list[str]:
    """Return the names to which the code applies these operations, in order."""
    steps = (step for inner in nested(code) for step in instructions(inner))
    return list(dict.fromkeys(step.argval for step in steps if step.opname in operations))


@lru_cache(maxsize=1024)
def names_used_by(cls: type | None) -> set[str]:
    """Return the global names in the methods of the class and its bases, such as other classes."""
    functions = (
        [method for base in lineage(cls) for method in methods(base).values()] if cls else []
    )
    return {
        name
        for function in functions
        for name in names_in(function.__code__, "LOAD_GLOBAL", "LOAD_DEREF")
    }


def fields_assigned_in(cls: type) -> set[str]:
    """Return the fields that this class's own methods assign, or that it lists as a dataclass."""
    fields = set(vars(cls).get("__dataclass_fields__", ()))
    for name, method in methods(cls).items():
        if not isinstance(vars(cls)[name], staticmethod):
            this = method.__code__.co_varnames[:1]
            for load, store in pairwise(instructions(method.__code__)):
                # From Python 3.13, one instruction may load two names.
                loaded = load.argval[-1:] if isinstance(load.argval, tuple) else (load.argval,)
                if store.opname == "STORE_ATTR" and loaded == this:
                    fields.add(store.argval)
    return fields
