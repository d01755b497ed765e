"""Findings about code that touches another object's data, or that hands its own out."""

import ast
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import replace

from lldtictactoe.inspection.code import class_of, lineage, methods, names_in, public_methods
from lldtictactoe.inspection.heap import OWN_ITEMS
from lldtictactoe.inspection.values import is_a_collection, is_mutable_kind
from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import Finding, Kind, Weight, listed, spell
from lldtictactoe.review.observe.leaks import Leak
from lldtictactoe.review.observe.record import Form, Party, Record, Touch
from lldtictactoe.review.observe.source import Place, own_field

MANY = 3


class SmallRecords:
    """Knows the linked nodes in a run, and the cells and tickets that their keeper made."""

    def __init__(self, record: Record) -> None:
        self._holders: dict[Party, set[Party]] = defaultdict(set)
        self._linked: set[str] = set()
        for (holder, _), held in record.holdings.items():
            for part in held:
                self._holders[part].add(holder)
                if part.name == holder.name:
                    self._linked.add(part.name)
        self._kept = Counter((h, part.name) for part in self._holders for h in self._holders[part])

    def allow(self, touch: Touch) -> bool:
        """Return whether this touch is of a small record, by code that may fairly use it."""
        record, actor = touch.holder, touch.actor
        if touch.field.startswith("_") or (touch.changes and _guards(record, touch.field)):
            return False
        if record.name in self._linked:
            return True
        if any(map(is_mutable_kind, record.fields.values())):
            return False
        is_only_data = not public_methods(record.cls or object)
        is_one_of_many = self._kept[actor, record.name] >= MANY or _is_made_on_demand(record, actor)
        return self._is_maker(actor, record) and (is_only_data or is_one_of_many)

    def _is_maker(self, actor: Party, record: Party) -> bool:
        """Return whether the actor made the record. A game does not make its board's cells."""
        running = (line.call.party for line in record.birth or ())
        nearest_holder = next((party for party in running if party in self._holders[record]), actor)
        return actor.made(record) and nearest_holder is actor


def _is_made_on_demand(record: Party, maker: Party) -> bool:
    """Return whether it was made after its maker's constructor, as a ticket is."""
    calls = [line.call for line in record.birth or () if line.call.party is maker]
    return bool(calls) and all(call.code.co_name != "__init__" for call in calls)


def _guards(record: Party, field: str) -> bool:
    """Return whether the object has a method of its own for changing this field."""
    return any(
        field in names_in(method.__code__, "STORE_ATTR")
        for base in lineage(record.cls or object)
        for name, method in methods(base).items()
        if not name.startswith("__")
    )


def reaches_in(design: Design) -> Finding | None:
    touches = [touch for touch in intrusions(design) if touch.changes]
    return _finding(design, Kind.REACHES_IN, "changes", touches)


def reads_inside(design: Design, already_cited: Collection[Place]) -> Finding | None:
    """Find reads of a private field or a collection, on lines that no other finding covers."""
    found = intrusions(design)
    changing = {design.place_of_line(touch.line) for touch in found if touch.changes}
    changed = {(touch.holder.name, touch.field) for touch in design.changes}
    touches = [
        touch
        for touch in found
        if touch.by_name
        and (touch.field.startswith("_") or is_a_collection(touch.kind))
        and not _is_a_value(touch, changed)
        and design.place_of_line(touch.line) not in {*changing, *already_cited}
    ]
    private = [touch for touch in touches if touch.field.startswith("_")]
    finding = _finding(design, Kind.READS_INSIDE, "reads", private or touches)
    return finding and replace(finding, weight=Weight.FAULT if private else Weight.REMARK)


def leaks(design: Design, found: list[Leak]) -> Finding | None:
    """Find getters that hand out live data. If other code writes to it, a copy would break that."""
    written = {(t.holder.name, t.field) for t in design.touches if t.changes}
    found = [
        leak
        for leak in found
        if class_of(leak.method) not in design.outsiders and leak.field.key not in written
    ]
    if not found:
        return None
    places = [design.source.place_in(leak.method) for leak in found]
    data = f"`{spell(*found[0].field.key)}`"
    shared = found[0].shared_parts
    given = f"the live {shared} of {data}" if shared else f"the live {data}"
    fact = f"`{places[0].name}` hands out {given}, so a caller can change the original."
    return Finding.at(Kind.LEAKS_BOARD, fact, places)


def live_getters(design: Design) -> Finding | None:
    """Find a public method that only returns a private list, dict or set of its object's."""
    found = [
        (design.source.place(filename, function.lineno), spell(cls.__name__, field))
        for filename, cls, functions in design.class_bodies()
        for function in functions
        if isinstance(last := function.body[-1], ast.Return) and not function.name.startswith("_")
        if (field := own_field(last.value or last)) and field.startswith("_")
        if is_a_collection(design.kind_of_field(cls, field))
    ]
    if not found:
        return None
    place, field = found[0]
    fact = f"`{place.name}` hands out the live `{field}`, so a caller can change the original."
    return Finding.at(Kind.LEAKS_BOARD, fact, [place for place, _ in found], Weight.REMARK)


def intrusions(design: Design) -> list[Touch]:
    """Return the touches of another object's fields, except the kinds that sound designs have."""
    records = SmallRecords(design.record)
    states = _states_of_each_object(design.record)
    return [
        touch
        for touch in design.touches
        if touch.holder.form == Form.OBJECT
        and touch.holder.name not in design.outsiders
        and touch.field != OWN_ITEMS
        and not _is_of_one_class(touch)
        and not _was_lent(touch)
        and not records.allow(touch)
        and not ((touch.holder, touch.actor) in states and touch.line.call.is_under(touch.holder))
    ]


def _is_of_one_class(touch: Touch) -> bool:
    """Return whether the code is the holder's own class's, as `copy` and `__eq__` are."""
    return any(base.__name__ == class_of(touch.line.call.code) for base in _family(touch.holder))


def _was_lent(touch: Touch) -> bool:
    """Return whether the holder passed its container to this code itself, as to a helper."""
    return not touch.by_name and touch.line.call.is_under(touch.holder)


def _states_of_each_object(record: Record) -> set[tuple[Party, Party]]:
    """Return each object with its states: parts with a base class that take turns in one field."""
    return {
        (holder, state)
        for (holder, _), held in record.holdings.items()
        if not any(held.values()) and len({party.name for party in held}) > 1
        for state in held
        if len(_family(state)) > 1
    }


def _is_a_value(touch: Touch, changed: set[tuple[str, str]]) -> bool:
    """Return whether the holder is frozen, or is plain data in which this field never changes."""
    cls = touch.holder.cls or object
    if issubclass(cls, tuple) or getattr(
        getattr(cls, "__dataclass_params__", None), "frozen", False
    ):
        return True
    return not public_methods(cls) and (touch.holder.name, touch.field) not in changed


def _family(party: Party) -> list[type]:
    return lineage(party.cls) if party.cls else []


def _finding(design: Design, kind: Kind, verb: str, touches: list[Touch]) -> Finding | None:
    if not touches:
        return None
    actor = touches[0].actor.name
    fields = listed(spell(t.holder.name, t.field) for t in touches if t.actor.name == actor)
    fact = f"`{actor}` {verb} {fields} itself, and does not ask the owner to."
    if others := [touch.actor.name for touch in touches if touch.actor.name != actor]:
        fact += f" Code in {listed(others)} also {verb} data that is not its own."
    return Finding.at(kind, fact, [design.place_of_line(touch.line) for touch in touches])


def who_touches_what(design: Design) -> list[tuple[str, str, str]]:
    """Return each party, "reads" or "changes", and the field of another class that it touches."""
    verbs: dict[tuple[str, str], str] = {}
    for touch in design.touches:
        is_anothers = touch.holder.name in design.classes and not _is_of_one_class(touch)
        if is_anothers and touch.holder.form == Form.OBJECT and (touch.by_name or touch.changes):
            key = touch.actor.name, spell(touch.holder.name, touch.field)
            verbs[key] = "changes" if touch.changes else verbs.get(key, "reads")
    return sorted((actor, verb, field) for (actor, field), verb in verbs.items())
