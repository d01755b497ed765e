"""Findings about effects on the world outside the design: the console, and shared variables."""

from itertools import takewhile

from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import Finding, Kind, listed, spell
from lldtictactoe.review.observe.code import public_methods
from lldtictactoe.review.observe.record import Form, Touch, TracedCall
from lldtictactoe.review.observe.source import Place

SETTING_UP = ("__init__", "__new__", "__post_init__", "__init_subclass__")


def prints_while_changing(design: Design) -> Finding | None:
    """Find the methods that both use the console and change an object's fields."""
    changing = {
        call.code
        for trace in design.traces
        for touch in trace.touches
        if touch.changes and touch.holder.form == Form.OBJECT
        for call in _calls_of_the_same_actor(touch.line.call)
    }
    lines = [
        line
        for trace in design.traces
        for line in trace.console
        if line.call.code in changing
        and not is_a_listener(line.call)
        and line.call.party.name not in design.outsiders
        and line.call.code.co_name not in SETTING_UP
    ]
    if not lines:
        return None
    places = [design.place_of_line(line) for line in lines]
    fact = (
        f"`print` or `input` runs in code that also changes data: {listed(p.name for p in places)}."
    )
    return Finding.at(Kind.TALKS_TO_CONSOLE, fact, places)


def changed_variables(design: Design, singletons: list[type]) -> dict[str, Place | None]:
    """Return the module and class variables that a method changes, each with that line."""
    found: dict[str, Place | None] = {}
    for touch in (touch for trace in design.traces for touch in trace.touches):
        is_shared = touch.holder.form in (Form.CLASS, Form.MODULE)
        if (
            is_shared
            and touch.changes
            and touch.actor.name not in design.outsiders
            and not _is_harmless(touch, singletons)
        ):
            owner = touch.holder.name if touch.holder.form == Form.CLASS else None
            found.setdefault(spell(owner, touch.field), design.place_of_line(touch.line))
    return found


def global_state(
    design: Design, singletons: list[type], variables: dict[str, Place | None]
) -> Finding | None:
    names = [cls.__name__ for cls in singletons]
    facts = [f"`{name}` is a singleton: all code shares one object." for name in names]
    if variables:
        facts.append(f"Data that is kept outside any one object is changed: {listed(variables)}.")
    places = [*map(design.place_of_class, names), *variables.values()]
    return Finding.at(Kind.GLOBAL_STATE, " ".join(facts), places) if facts else None


def is_a_listener(call: TracedCall) -> bool:
    """Return whether the call is to a small part that its caller was given, and returns nothing."""
    *_, entry = _calls_of_the_same_actor(call)
    listener = entry.party
    if entry.caller is None or listener.cls is None or entry.result is not None:
        return False
    caller = entry.caller.call.party
    is_small = len(public_methods(listener.cls)) <= 3
    return is_small and listener in caller.was_given and not caller.made(listener)


def _calls_of_the_same_actor(call: TracedCall) -> list[TracedCall]:
    """Return the call, and those above it for as long as they are the same party's."""
    above = takewhile(lambda line: line.call.party is call.party, call.stack())
    return [call, *(line.call for line in above)]


def _is_harmless(touch: Touch, singletons: list[type]) -> bool:
    """Return whether it is an import, a singleton's own variable, a cache or a serial number."""
    call = touch.line.call
    calls = [call, *(line.call for line in call.stack())]
    names = {each.code.co_name for each in calls if each.caller or each is call}
    if names & {"__init_subclass__", "<module>"} or isinstance(call.result, tuple(singletons)):
        return True
    if touch.holder.cls in singletons and call.code.co_name in SETTING_UP:
        return True
    if isinstance(touch.value, dict):
        return call.result is not None and any(call.result is v for v in touch.value.values())
    is_taken_at_creation = bool(names & set(SETTING_UP)) or call.result is not None
    return type(touch.value) is int and is_taken_at_creation
