"""Tells a small record, which its keeper may fill in, from an object with rules of its own."""

from collections import Counter, defaultdict

from lldtictactoe.review.observe.code import lineage, methods, names_in
from lldtictactoe.review.observe.record import Party, Record, Touch
from lldtictactoe.review.observe.values import is_mutable_kind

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
        return self._is_maker(actor, record) and (
            self._kept[actor, record.name] >= MANY or _is_made_on_demand(record, actor)
        )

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
