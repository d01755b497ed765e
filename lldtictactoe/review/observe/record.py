"""The record of a run: who holds whom, who calls whom, and who touches whose fields.

It knows nothing of games. Every finding that is about a run is read from here. It refers to
the design's objects only weakly, so that they are freed when they would be with nobody watching.
"""

import weakref
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from threading import Thread, current_thread
from types import CodeType
from typing import Any, NamedTuple

from lldtictactoe.inspection.code import names_used_by
from lldtictactoe.inspection.heap import OWN_ITEMS, own_fields
from lldtictactoe.inspection.values import GLANCE, attributes, glance, is_mutable, is_object, items

MAKING = ("__init__", "__new__", "__post_init__", "__init_subclass__")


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
    cls: type | None = None
    reference: Callable[[], Any] = lambda: None
    """Gives the object or the class, or None once it has been freed."""
    fields: dict[str, type] = field(default_factory=dict)
    """For an object, the class of what each field was last seen to hold."""
    birth: list["Line"] | None = None
    """For an object, the lines that were running when it was made. None if that was not seen."""
    was_given: set["Party"] = field(default_factory=set)
    """The objects that others have passed to it as arguments."""

    def made(self, other: "Party") -> bool:
        """Return whether the other object was made during one of this party's calls."""
        if other.birth is not None:
            return any(
                call.party is self
                or (call.code.co_name == "__new__" and call.party.cls is self.cls)
                for call, _ in other.birth
            )
        # No `__init__` was seen. If it has fields, or its class keeps one, it may be a singleton.
        is_kept = any(type(value) is other.cls for value in vars(other.cls).values())
        is_plain = not (other.fields or is_kept)
        return is_plain and other not in self.was_given and other.name in names_used_by(self.cls)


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

    def chain(self) -> list["TracedCall"]:
        """Return this call, and then those that led to it."""
        return [self, *(line.call for line in self.stack())]

    def is_under(self, party: Party) -> bool:
        """Return whether a call of that party's led to this one."""
        return any(line.call.party is party for line in self.stack())


class Line(NamedTuple):
    call: TracedCall
    number: int

    def chain(self) -> list["Line"]:
        """Return this line, and then those that led to it."""
        return [self, *self.call.stack()]


@dataclass(eq=False, slots=True)
class Touch:
    """A line reads or changes a field without calling a method."""

    line: Line
    holder: Party
    field: str
    kind: type
    """The class of what the field held."""
    changes: bool
    by_name: bool
    """True for `board.grid[0]`. False for `grid[0]`, where `grid` is the board's own list."""
    shared_value: Any = None
    """What it held, if it is a class's or a module's."""

    @property
    def actor(self) -> Party:
        return self.line.call.party

    @property
    def is_while_being_made(self) -> bool:
        calls = self.line.call.chain()
        return any(call.party is self.holder and call.code.co_name in MAKING for call in calls)


class Refusal(NamedTuple):
    """A call ended with an exception that was raised on purpose, and left some changes behind."""

    call: TracedCall
    raised_at: Line
    changes: list[Touch]


@dataclass
class Trace:
    """What happened during one move, or during the whole of a program."""

    calls: list[TracedCall] = field(default_factory=list)
    """In the order in which they began."""
    touches: list[Touch] = field(default_factory=list)
    console: list[Line] = field(default_factory=list)
    """The lines that printed, or asked for input."""
    refusals: list[Refusal] = field(default_factory=list)
    events: list[Line | TracedCall] = field(default_factory=list)
    """In order: each line as it starts to run, and each call as it returns."""


class Record:
    def __init__(self) -> None:
        self.parties: dict[object, Party] = {}
        self.holdings: dict[tuple[Party, str], dict[Party, bool]] = defaultdict(dict)
        """The objects that each field has held, each with whether it was in a collection."""
        self._homes: dict[int, list[tuple[Party, str]]] = {}
        """For the id of each list, dict or set: the fields in which it was seen."""
        self._shared: dict[int, object] = {}
        """Those that are no object's, by id. They are kept, so that no other takes that id."""
        self._by_id: dict[int, Party] = {}
        self._modules: dict[str, str] = {}

    def name_of(self, cls: type) -> str:
        """Return the class's name. If another module's class has taken that, add the module."""
        first = self._modules.setdefault(cls.__name__, cls.__module__)
        return cls.__name__ if first == cls.__module__ else f"{cls.__module__}.{cls.__name__}"

    def party_of(self, thing: Any) -> Party:
        """Return the party for an object or a class."""
        party = self._by_id.get(id(thing))
        if party is None or party.reference() is not thing:
            form, cls = (
                (Form.CLASS, thing) if isinstance(thing, type) else (Form.OBJECT, type(thing))
            )
            party = Party(self.name_of(cls), form, cls, _reference_to(thing))
            self._by_id[id(thing)] = self.parties[party] = party
        return party

    def party_named(self, name: str, form: Form) -> Party:
        """Return the party for a function or a module."""
        return self.parties.setdefault((name, form), Party(name, form))

    def objects(self) -> list[Party]:
        return [party for party in self.parties.values() if party.form == Form.OBJECT]

    def homes_of(self, container: object) -> list[tuple[Party, str]]:
        """Return the fields that were seen to hold this list, dict or set, and still do."""

        def holds(holder: Party, name: str) -> bool:
            if holder.form != Form.OBJECT:
                return self._shared.get(id(container)) is container
            value = dict(own_fields(holder.reference())).get(name)
            return any(part is container for part in glance(value))

        return [home for home in self._homes.get(id(container), ()) if holds(*home)]

    def note_field(self, holder: Party, name: str, value: object) -> list[Party]:
        """Note the objects and the containers that a field holds. Return those objects."""
        parts, itself = glance(value), holder.reference()
        held = [self.party_of(part) for part in parts if is_object(part) and part is not itself]
        is_a_collection = not (is_object(value) or callable(value)) or is_mutable(value)
        self.holdings[holder, name].update(dict.fromkeys(held, is_a_collection))
        for part in filter(is_mutable, parts):
            if holder.form != Form.OBJECT:
                self._shared[id(part)] = part
            self._homes[id(part)] = [*dict.fromkeys([*self.homes_of(part), (holder, name)])]
        return held

    def note_objects(self, parties: Iterable[Party]) -> None:
        """Look at these objects as they stand now, and at any that they hold and are new to us."""
        waiting, done = list(parties), set()
        while waiting:
            party = waiting.pop()
            if party in done or (thing := party.reference()) is None:
                continue
            done.add(party)
            party.fields.update({name: type(value) for name, value in attributes(thing).items()})
            for name, value in own_fields(thing):
                contents = items(value, GLANCE) if name == OWN_ITEMS else value
                waiting += [p for p in self.note_field(party, name, contents) if not p.fields]


def _reference_to(thing: Any) -> Callable[[], Any]:
    try:
        return weakref.ref(thing)
    except TypeError:  # A tuple, or an object with `__slots__`.
        return lambda: thing


def is_of_an_enum(code: CodeType, arguments: list[Any]) -> bool:
    return bool(arguments) and isinstance(arguments[0], Enum) and code.co_varnames[0] == "self"
