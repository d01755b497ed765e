"""Follows a chain through a running frame, to see whose fields it touches. No code is run."""

from types import FrameType, FunctionType, MemberDescriptorType, ModuleType
from typing import Any, NamedTuple

from lldtictactoe.inspection.heap import OWN_ITEMS
from lldtictactoe.inspection.values import (
    ATOMS,
    GLANCE,
    attributes,
    differ,
    glance,
    is_holder,
    is_mutable,
    is_object,
    items,
)
from lldtictactoe.review.observe.chains import ITEM, Chain, Effect
from lldtictactoe.review.observe.record import Form, Line, Party, Record, Touch, TracedCall

COMPREHENSIONS = ("<genexpr>", "<listcomp>", "<setcomp>", "<dictcomp>")


class Spot(NamedTuple):
    """Where a value was found."""

    holder: Party
    field: str
    value: Any
    by_name: bool = True

    def touched(self, line: Line, changes: bool) -> Touch:
        shared = None if self.holder.form == Form.OBJECT else self.value
        return Touch(line, self.holder, self.field, type(self.value), changes, self.by_name, shared)


class Loan:
    """A container of an object's own, which one of its methods has just returned to a line."""

    def __init__(self, spot: Spot, line: Line) -> None:
        self.touch = spot.touched(line, changes=True)
        self._container, self._items = spot.value, items(spot.value)

    def was_changed(self) -> bool:
        return differ(items(self._container), self._items)


def loans_from(call: TracedCall, result: object, record: Record) -> list[Loan]:
    """Return the live containers in what a call has returned to another party."""
    if not call.caller or call.caller.call.party is call.party or isinstance(result, ATOMS):
        return []
    return [
        Loan(Spot(holder, field, part, by_name=False), call.caller)
        for part in filter(is_mutable, glance(result))
        for holder, field in record.homes_of(part)
        if holder is call.party
    ]


def touches_of(chain: Chain, frame: FrameType, line: Line, record: Record) -> list[Touch]:
    """Return one touch for each field on the chain. Only the last can be a change."""
    variable, *names = chain.names
    value, spots = _variable(variable, frame, line.call.party, record)
    for position, name in enumerate(names, start=1):
        if name == "__class__":
            value = type(value)
            continue
        if name == ITEM:
            if is_object(value) and is_mutable(value):  # A subclass of `list`, say.
                spots.append(Spot(record.party_of(value), OWN_ITEMS, value))
            value = next(
                (item for item in items(value, GLANCE) if not isinstance(item, ATOMS)), None
            )
            continue
        is_assigned = chain.effect == Effect.ASSIGNS and position == len(names)
        spot = _attribute(value, name, is_assigned, record)
        if spot is None:
            return [each.touched(line, changes=False) for each in spots]
        spots.append(spot)
        value = spot.value
        record.note_field(*spot[:3])
    is_a_plain_container = is_mutable(value) and not is_object(value)
    changes = chain.effect == Effect.ASSIGNS or (
        chain.effect == Effect.MUTATES and is_a_plain_container
    )
    return [each.touched(line, changes and each is spots[-1]) for each in spots]


def _variable(name: str, frame: FrameType, actor: Party, record: Record) -> tuple[Any, list[Spot]]:
    """Return a variable's value, and whose data that is, unless it is only a local."""
    code = frame.f_code
    if name not in code.co_varnames + code.co_cellvars + code.co_freevars:
        value = frame.f_globals.get(name)
        holder = record.party_named(str(frame.f_globals.get("__name__")), Form.MODULE)
    else:
        value, holder = frame.f_locals.get(name), actor
        is_a_closures = name in code.co_freevars and actor.form == Form.FUNCTION
        if not is_a_closures or code.co_name in COMPREHENSIONS:
            places = record.homes_of(value)
            places = [place for place in places if place[0] is actor] or places
            return value, [Spot(*place, value, by_name=False) for place in places[:1]]
    if isinstance(value, type | FunctionType | ModuleType):
        return value, []
    record.note_field(holder, name, value)
    return value, [Spot(holder, name, value)]


def _attribute(thing: Any, name: str, is_assigned: bool, record: Record) -> Spot | None:
    """Return where the attribute is stored. A method or a property is no field, and gives None."""
    if isinstance(thing, ModuleType) and is_holder(thing):
        holder = record.party_named(thing.__name__, Form.MODULE)
        return Spot(holder, name, vars(thing).get(name))
    if not is_holder(thing) or isinstance(thing, FunctionType):
        return None
    fields = attributes(thing) if is_object(thing) else {}
    if name in fields:
        return Spot(record.party_of(thing), name, fields[name])
    cls = thing if isinstance(thing, type) else type(thing)
    base = next((base for base in cls.__mro__ if name in vars(base)), None)
    value = vars(base)[name] if base else None
    if hasattr(type(value), "__get__") and not isinstance(value, MemberDescriptorType):
        return None
    if is_assigned:
        return Spot(record.party_of(thing), name, value)
    return Spot(record.party_of(base), name, value) if base else None
