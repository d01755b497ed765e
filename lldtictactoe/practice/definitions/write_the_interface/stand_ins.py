"""Finding a learner's own interface, and making an object that has nothing but that."""

from collections.abc import Sequence
from functools import partial
from inspect import isabstract
from typing import Any

from lldtictactoe.review.find.interfaces import implements, is_protocol, nearby_classes
from lldtictactoe.review.observe.code import lineage, methods


def interfaces_of(classes: Sequence[type], game: type) -> list[type]:
    """The learner's Protocols and ABCs that all the classes meet, their own bases first."""
    known = dict.fromkeys([*lineage(classes[0]), *nearby_classes([*classes, game])])
    return [
        interface
        for interface in known
        if (isabstract(interface) or (is_protocol(interface) and members(interface)))
        and not interface.__module__.startswith("lldtictactoe")
        and all(implements(cls, interface) for cls in classes)
    ]


def members(interface: type) -> set[str]:
    """What a user of the interface may rely on."""
    names = set()
    for base in lineage(interface):
        names |= {*methods(base), *getattr(base, "__annotations__", {})}
    return {name for name in names if name == "__call__" or not name.startswith("_")}


class RecordedPart:
    """Notes what passes between a game and one of its parts."""

    def __init__(self, interface: type, part: object) -> None:
        self.arguments: list[object] = []
        self.replies: dict[str, list[object]] = {}
        self._part = part
        self.only_echoes = True
        """Whether every reply so far was one of the arguments of its call."""
        names = members(interface) | getattr(interface, "__abstractmethods__", set())
        body = {name: property(partial(self._member, name)) for name in names}
        self.stand_in: object = object.__new__(type(interface.__name__, (interface,), body))
        """It passes each of the interface's members on to the part, and has no others."""

    def _member(self, name: str, stand_in: object) -> object:
        member = getattr(self._part, name)
        if not callable(member):
            self.replies.setdefault(name, []).append(member)
            return member

        def call(*arguments: Any, **keywords: Any) -> object:
            given = [*arguments, *keywords.values()]
            reply = member(*arguments, **keywords)
            self.arguments += given
            self.only_echoes &= any(reply is argument for argument in given)
            self.replies.setdefault(name, []).append(reply)
            return reply

        return call
