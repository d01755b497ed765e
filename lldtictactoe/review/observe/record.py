"""The record of a run: who holds whom, who calls whom, and who touches whose fields.

It knows nothing of games. Every finding that is about a run is read from here.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from enum import Enum, auto
from threading import Thread, current_thread
from types import CodeType
from typing import Any, NamedTuple

from lldtictactoe.review.observe.code import names_used_by
from lldtictactoe.review.observe.heap import OWN_ITEMS, own_fields
from lldtictactoe.review.observe.values import GLANCE, glance, is_mutable, is_object, items


class Form(Enum):
    OBJECT = auto()
    """An object, with all of its base classes and mixins."""
    CLASS = auto()
    """A class itself: its static methods, and its class variables."""
    FUNCTION = auto()
    """A top-level function, with any closures inside it."""
    MODULE = auto()


@dataclass(eq=False)
class Party:
    """Something that can act, or hold data."""

    name: str
    form: Form
    thing: Any = None
    birth: list["Line"] | None = None
    """For an object, the lines that were running when it was made. None if that was not seen."""
    was_given: set["Party"] = field(default_factory=set)
    """The objects that others have passed to it as arguments."""

    @property
    def cls(self) -> type | None:
        if self.form == Form.OBJECT:
            return type(self.thing)
        return self.thing if self.form == Form.CLASS else None

    def made(self, other: "Party") -> bool:
        """Return whether the other object was made during one of this party's calls."""
        if other.birth is not None:
            return any(
                call.party is self
                or (call.code.co_name == "__new__" and call.party.cls is self.cls)
                for call, _ in other.birth
            )
        return other not in self.was_given and other.name in names_used_by(self.cls)


@dataclass(eq=False)
class TracedCall:
    code: CodeType
    party: Party
    caller: "Line | None"
    arguments: list[Any]
    line: int
    result: Any = None
    raised: bool = False
    thread: Thread = field(default_factory=current_thread)
    exit: int = 0
    """The instruction at which it returned or raised."""

    @property
    def is_minor(self) -> bool:
        """Whether it is only part of its caller's work, as a comprehension or a lambda is."""
        return self.code.co_name.startswith("<") or is_of_an_enum(self.code, self.arguments)

    def stack(self) -> list["Line"]:
        """Return the lines that led to this call, the nearest first."""
        lines, line = [], self.caller
        while line:
            lines.append(line)
            line = line.call.caller
        return lines

    def is_under(self, party: Party) -> bool:
        """Return whether a call of that party's led to this one."""
        return any(line.call.party is party for line in self.stack())


class Line(NamedTuple):
    call: TracedCall
    number: int


class Touch(NamedTuple):
    """A line reads or changes a field without calling a method."""

    line: Line
    holder: Party
    field: str
    value: Any
    changes: bool
    by_name: bool
    """True for `board.grid[0]`. False for `grid[0]`, where `grid` is the board's own list."""

    @property
    def actor(self) -> Party:
        return self.line.call.party


@dataclass
class Trace:
    """What happened during one move, or during the whole of a program."""

    calls: list[TracedCall] = field(default_factory=list)
    """In the order in which they began."""
    touches: list[Touch] = field(default_factory=list)
    console: list[Line] = field(default_factory=list)
    """The lines that printed, or asked for input."""
    events: list[Line | TracedCall] = field(default_factory=list)
    """In order: each line as it starts to run, and each call as it returns."""


class Record:
    def __init__(self) -> None:
        self.parties: dict[object, Party] = {}
        self.holdings: dict[tuple[Party, str], dict[Party, bool]] = defaultdict(dict)
        """The objects that each field has held, each with whether it was in a collection."""
        self.containers: dict[int, tuple[object, list[tuple[Party, str]]]] = {}
        """Each list, dict or set by its id, with the fields in which it was seen."""
        self._modules: dict[str, str] = {}

    def name_of(self, cls: type) -> str:
        """Return the class's name. If another module's class has taken that, add the module."""
        first = self._modules.setdefault(cls.__name__, cls.__module__)
        return cls.__name__ if first == cls.__module__ else f"{cls.__module__}.{cls.__name__}"

    def party_of(self, thing: Any) -> Party:
        """Return the party for an object or a class."""
        if id(thing) not in self.parties:
            is_class = isinstance(thing, type)
            name = self.name_of(thing if is_class else type(thing))
            self.parties[id(thing)] = Party(name, Form.CLASS if is_class else Form.OBJECT, thing)
        return self.parties[id(thing)]

    def party_named(self, name: str, form: Form) -> Party:
        """Return the party for a function or a module."""
        return self.parties.setdefault((name, form), Party(name, form))

    def objects(self) -> list[Party]:
        return [party for party in self.parties.values() if party.form == Form.OBJECT]

    def note_field(self, holder: Party, name: str, value: object) -> None:
        """Note the objects and the containers that a field holds."""
        parts = glance(value)
        held = [
            self.party_of(part) for part in parts if is_object(part) and part is not holder.thing
        ]
        is_a_collection = not (is_object(value) or callable(value)) or is_mutable(value)
        self.holdings[holder, name].update(dict.fromkeys(held, is_a_collection))
        for part in filter(is_mutable, parts):
            places = self.containers.setdefault(id(part), (part, []))[1]
            if (holder, name) not in places:
                places.append((holder, name))

    def note_all_fields(self) -> None:
        """Look at every object as it stands now, and at any more that those hold."""
        done: set[Party] = set()
        while waiting := [party for party in self.objects() if party not in done]:
            done.update(waiting)
            for party in waiting:
                for name, value in own_fields(party.thing):
                    self.note_field(
                        party, name, items(value, GLANCE) if name == OWN_ITEMS else value
                    )


def is_of_an_enum(code: CodeType, arguments: list[Any]) -> bool:
    return bool(arguments) and isinstance(arguments[0], Enum) and code.co_varnames[0] == "self"
