"""Finds a learner's own interface, and watches their game use an object that has only that."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import AbstractContextManager
from enum import Enum
from functools import partial
from inspect import isabstract
from types import CodeType, FrameType
from typing import Any

from lldtictactoe.foundation.whose_code import is_library
from lldtictactoe.inspection.code import lineage, methods
from lldtictactoe.review.find.interfaces import implements, is_protocol, nearby_classes
from lldtictactoe.running.tracing import tracing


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
    """Notes what passes between games and one kind of part, and which code of theirs then runs."""

    def __init__(self, interface: type, cls: type) -> None:
        self.arguments: list[object] = []
        self.replies: dict[str, list[object]] = defaultdict(list)
        self.steps: set[tuple[CodeType, int]] = set()
        """The instructions of the learner's that ran in games with this part, outside any part."""
        self._interface, self._cls = interface, cls

    def stand_in(self) -> object:
        """Return an object that has only the interface's members, and passes them to a new part."""
        part, interface = self._cls(), self._interface
        body = {
            name: property(partial(self._get, part, name), partial(self._set, part, name))
            for name in members(interface) | getattr(interface, "__abstractmethods__", set())
        }
        return object.__new__(type(interface.__name__, (interface,), body))

    def labels(self) -> dict[str, object]:
        """Return the members that gave one plain value in every position, each with that value."""
        return {
            name: replies[0]
            for name, replies in self.replies.items()
            if all(isinstance(reply, str | int | Enum | None) for reply in replies)
            and len(set(replies)) == 1
        }

    def _set(self, part: object, name: str, _stand_in: object, value: object) -> None:
        self.arguments.append(value)
        setattr(part, name, value)

    def _get(self, part: object, name: str, _stand_in: object) -> object:
        with tracing(None):
            member = getattr(part, name)
        if not callable(member):
            self.replies[name].append(member)
            return member

        def call(*arguments: Any, **keywords: Any) -> object:
            self.arguments += [*arguments, *keywords.values()]
            with tracing(None):
                self.replies[name].append(member(*arguments, **keywords))
            return self.replies[name][-1]

        return call


def noting_steps(*parts: RecordedPart) -> AbstractContextManager[None]:
    """Add each instruction of the learner's that runs in the block to the steps of these parts."""

    def follow(frame: FrameType, _event: str, _argument: object) -> Any:
        if is_library(frame.f_code.co_filename):
            return None
        frame.f_trace, frame.f_trace_opcodes = follow, True  # An `if` can be within one line.
        for part in parts:
            part.steps.add((frame.f_code, frame.f_lasti))
        return follow

    return tracing(follow, instructions=True)
