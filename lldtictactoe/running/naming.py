"""Gives an object that we hand to a learner's code the name that their task uses for it."""

from collections.abc import Callable
from inspect import isfunction
from typing import TypeVar

T = TypeVar("T")


def known_as(name: str) -> Callable[[type[T]], type[T]]:
    """Rename a class as Python's error messages see it.

    Then a wrong call says "'Listener' object has no attribute 'notify'", and does not name a class
    of ours that the learner has never heard of.
    """

    def rename(cls: type[T]) -> type[T]:
        cls.__name__ = cls.__qualname__ = name
        for method in filter(isfunction, vars(cls).values()):
            method.__qualname__ = f"{name}.{method.__name__}"
        return cls

    return rename
