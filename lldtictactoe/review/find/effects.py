"""Findings about the world outside the design: the console, the clock and shared data."""

import ast
import re
from collections.abc import Iterator
from itertools import takewhile

from lldtictactoe.inspection.code import STORES, is_design_class, names_in, public_methods
from lldtictactoe.inspection.values import sketch
from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import Finding, Kind, Weight, listed, spell
from lldtictactoe.review.observe.record import MAKING, Form, Line, Touch, TracedCall
from lldtictactoe.review.observe.source import Function, Place, assignments, own_field

FEW_METHODS = 3
SYSTEM_CLOCK = re.compile(r"(datetime\.)?date(time)?\.(now|utcnow|today)|(time\.)?(time|sleep)")


def prints_while_changing(design: Design) -> Finding | None:
    """Find the methods that both use the console and change an object's fields."""
    changing = {
        call.code for touch in design.changes for call in _calls_of_the_same_actor(touch.line.call)
    }
    lines = [
        line
        for line in outside_listeners(design, [at for t in design.traces for at in t.console])
        if line.call.code in changing and line.call.code.co_name not in MAKING
    ]
    if not lines:
        return None
    places = [design.place_of_line(line) for line in lines]
    fact = f"Code that changes data also uses the console: {listed(p.name for p in places)}."
    is_stray = len({place.name for place in places}) < FEW_METHODS
    return Finding.at(
        Kind.TALKS_TO_CONSOLE, fact, places, Weight.REMARK if is_stray else Weight.QUESTION
    )


def asks_for_input(design: Design) -> Finding | None:
    """Find `input()` in a method that assigns a field. The line need not have run."""
    places = [
        design.source.place(filename, node.lineno)
        for filename, _, functions in design.class_bodies()
        for function in functions
        for node in ast.walk(function)
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "input"
        if _changes_a_field(function)
    ]
    if not places:
        return None
    fact = f"Code that changes data also calls `input()`: {listed(p.name for p in places)}."
    return Finding.at(Kind.TALKS_TO_CONSOLE, fact, places)


def reads_the_clock(design: Design) -> Finding | None:
    """Find calls of the system's clock. If no code near them computes, they only stamp the time."""
    calls = [
        (design.source.place(filename, node.lineno), ast.unparse(node.func), function)
        for filename, function in design.functions()
        for node in _calls_with_no_alternative(function)
        if SYSTEM_CLOCK.fullmatch(ast.unparse(node.func))
    ]
    used = [call for call in calls if call[1].endswith("sleep") or _computes(call[2])]
    if not calls:
        return None
    place, name, _ = (used or calls)[0]
    places, weight = [call[0] for call in used + calls], Weight.QUESTION if used else Weight.REMARK
    return Finding.at(
        Kind.READS_THE_CLOCK, f"`{place.name}` calls `{name}()` itself.", places, weight
    )


def shared_defaults(design: Design) -> dict[str, Place | None]:
    """Return the fields that start as a default argument such as `[]`, and are then changed."""
    touches = (touch for trace in design.traces for touch in trace.touches)
    changed = {touch.field for touch in touches if touch.changes and not touch.is_while_being_made}
    found: dict[str, Place | None] = {}
    for filename, cls, functions in design.class_bodies():
        for function in functions:
            pairs = zip(function.args.args[::-1], function.args.defaults[::-1], strict=False)
            shared = {name.arg for name, value in pairs if isinstance(value, ast.List | ast.Dict)}
            for target, value in assignments(function):
                if (field := own_field(target)) in changed and ast.unparse(value) in shared:
                    name = f"{cls.__name__}.{field}"
                    found[name] = design.source.place(filename, function.lineno)
    return found


def changed_variables(design: Design, singletons: list[type]) -> dict[str, Place | None]:
    """Return the module and class variables that a method changes, each with that line."""
    found: dict[str, Place | None] = {}
    for touch in design.all_touches:
        is_shared = touch.holder.form in (Form.CLASS, Form.MODULE)
        if is_shared and touch.changes and not _is_harmless(touch, singletons):
            owner = touch.holder.name if touch.holder.form == Form.CLASS else None
            found.setdefault(spell(owner, touch.field), design.place_of_line(touch.line))
    return found


def global_state(
    design: Design, singletons: list[type], variables: dict[str, Place | None]
) -> Finding | None:
    names = [cls.__name__ for cls in singletons]
    facts = [f"`{name}` is a singleton: all code shares one object." for name in names]
    if variables:
        ways = "a class variable, a global or a default argument"
        facts.append(f"Shared data is changed: {listed(variables)}. It is kept in {ways}.")
    places = [*map(design.place_of_class, names), *variables.values()]
    if not facts:
        return None
    if variables or any(party.fields for party in design.objects if party.cls in singletons):
        return Finding.at(Kind.GLOBAL_STATE, " ".join(facts), places)
    return Finding.at(Kind.GLOBAL_STATE, facts[0], places, Weight.QUESTION, "stateless-singleton")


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
    return list(takewhile(lambda each: each.party is call.party, call.chain()))


def _is_harmless(touch: Touch, singletons: list[type]) -> bool:
    """Return whether it is an import, a singleton's variable, a registry, a cache or a counter."""
    call = touch.line.call
    names = {each.code.co_name for each in call.chain() if each.caller or each is call}
    if names & {"__init_subclass__", "<module>"} or call.result in singletons:
        return True
    if touch.holder.cls in singletons and call.code.co_name in MAKING:
        return True
    if isinstance(touch.shared_value, dict):
        is_an_object = isinstance(call.result, type) and is_design_class(call.result)
        is_remembered = any(call.result is sketch(each) for each in touch.shared_value.values())
        is_a_registry = {callable(each) for each in touch.shared_value.values()} == {True}
        return is_a_registry or (is_remembered and not (call.result is None or is_an_object))
    only_counts = len(names_in(call.code, *STORES, "STORE_GLOBAL")) == 1 and call.result is not None
    return touch.kind is int and (only_counts or bool(names & set(MAKING)))


def _computes(function: Function) -> bool:
    return any(isinstance(node, ast.Compare | ast.Sub | ast.Add) for node in ast.walk(function))


def _changes_a_field(function: Function) -> bool:
    stores = (
        node for node in ast.walk(function) if isinstance(getattr(node, "ctx", None), ast.Store)
    )
    return any(own_field(part) for node in stores for part in ast.walk(node))


def _calls_with_no_alternative(node: ast.AST) -> Iterator[ast.Call]:
    """Yield the calls in the node, except a fallback such as that of `now or datetime.now()`."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.Call):
            yield child
        is_a_fallback = isinstance(child, ast.If) and ast.unparse(child.test).endswith(" is None")
        if not (is_a_fallback or isinstance(child, ast.BoolOp | ast.IfExp)):
            yield from _calls_with_no_alternative(child)
