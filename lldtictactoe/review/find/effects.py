"""Findings about effects on the world outside the design: the console, and shared variables."""

from dataclasses import replace
from itertools import takewhile

from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import Finding, Kind, listed, spell
from lldtictactoe.review.observe.code import STORES, names_in, public_methods
from lldtictactoe.review.observe.record import Form, Line, Touch, TracedCall
from lldtictactoe.review.observe.source import Place
from lldtictactoe.review.observe.values import attributes, is_object

FEW_METHODS = 3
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
        for line in outside_listeners(design, [at for t in design.traces for at in t.console])
        if line.call.code in changing
        and line.call.party.name not in design.outsiders
        and line.call.code.co_name not in SETTING_UP
    ]
    if not lines:
        return None
    places = [design.place_of_line(line) for line in lines]
    fact = f"Code that changes data also uses the console: {listed(p.name for p in places)}."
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
    if not facts:
        return None
    finding = Finding.at(Kind.GLOBAL_STATE, " ".join(facts), places)
    has_state = any(attributes(party.thing) for party in design.objects if party.cls in singletons)
    return (
        finding
        if variables or has_state
        else replace(finding, is_doubtful=True, subject="stateless")
    )


def outside_listeners(design: Design, lines: list[Line]) -> list[Line]:
    """Drop the lines of a listener: a small part that its caller was given, and asks nothing."""
    asked = {
        (call.caller.call.party, call.party)
        for call in design.calls
        if call.caller and call.result is not None
    }

    def is_in_a_listener(line: Line) -> bool:
        *_, entry = _calls_of_the_same_actor(line.call)
        if entry.caller is None or entry.party.cls is None:
            return False
        caller, part = entry.caller.call.party, entry.party
        was_handed_in = part in caller.was_given and not caller.made(part)
        is_small = len(public_methods(entry.party.cls)) <= FEW_METHODS
        return was_handed_in and is_small and (caller, part) not in asked

    return [line for line in lines if not is_in_a_listener(line)]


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
        is_remembered = any(call.result is value for value in touch.value.values())
        return is_remembered and not (call.result is None or is_object(call.result))
    only_counts = len(names_in(call.code, *STORES, "STORE_GLOBAL")) == 1 and call.result is not None
    return type(touch.value) is int and (only_counts or bool(names & set(SETTING_UP)))
