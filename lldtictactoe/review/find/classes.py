"""Findings about the shape of the classes: inheritance, flags, forwarding and names."""

from itertools import pairwise
from types import CodeType

from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import Finding, Kind, listed
from lldtictactoe.review.find.interfaces import contract, is_interface, nearby_classes
from lldtictactoe.review.observe.code import (
    fields_assigned_in,
    instructions,
    is_design_class,
    lineage,
    methods,
)
from lldtictactoe.review.observe.record import Form, Party
from lldtictactoe.review.observe.values import attributes, is_object

USUAL_SHORT_NAMES = {"k", "n", "x", "y", "o", "id"}
DECIDING = (
    "POP_JUMP",
    "JUMP_IF",
    "FOR_ITER",
    "COMPARE_OP",
    "CONTAINS_OP",
    "IS_OP",
    "BINARY_",
    "STORE_ATTR",
)
"""The instructions of a method that does more than pass a call on."""


def tall_hierarchy(design: Design) -> Finding | None:
    """Find an object that is built from a line of three or more classes that each add fields."""
    used = dict.fromkeys(party.cls for party in design.objects if party.cls)
    line = max(
        (_line_of_bases(cls) for cls in used if not issubclass(cls, BaseException)),
        key=len,
        default=[],
    )
    if len(line) < 3:
        return None
    names = [cls.__name__ for cls in line]
    fact = (
        f"One `{names[-1]}` object is built from {len(line)} classes that each add fields: "
        f"{' → '.join(f'`{name}`' for name in names)}."
    )
    overrides = any(
        name in dir(base)
        for base, cls in pairwise(line)
        for name in contract(cls) & set(methods(cls))
    )
    is_doubtful = len(line) == 3 and not overrides
    if is_doubtful:
        fact += " Is each truly a kind of the one before?"
    return Finding.at(Kind.INHERITS_FOR_REUSE, fact, map(design.place_of_class, names), is_doubtful)


def status_flags(design: Design) -> Finding | None:
    """Find two or more boolean fields of one object that some method uses together."""
    for name, party in {party.name: party for party in design.objects}.items():
        flags = [field for field, value in attributes(party.thing).items() if type(value) is bool]
        together = set()
        for code in _method_codes(type(party.thing)):
            if len(used := set(flags) & set(code.co_names)) > 1:
                together |= used
        if together and name in design.own_classes:
            flags = [flag for flag in flags if flag in together]
            fact = f"`{name}` uses {len(flags)} boolean fields together: {listed(flags, 6)}."
            return Finding.at(
                Kind.STATUS_FLAGS, fact, [design.place_of_field(name, f) for f in flags]
            )
    return None


def only_forwards(design: Design) -> Finding | None:
    """Find classes with no data of their own, whose every method just makes one call."""
    makers = {party.birth[0].call.party for party in design.objects if party.birth}
    callers = {
        c.caller.call.party
        for c in design.all_calls
        if c.caller and c.caller.call.party is not c.party
    }
    names = [
        party.name
        for party in design.record.parties.values()
        if party.name in design.own_classes
        and party in makers | callers
        and _only_passes_on(party)
        and not _has_siblings(design.own_classes[party.name], design)
    ]
    if not names:
        return None
    fact = f"There is no data and no decision in {listed(names)}: each method only makes one call."
    return Finding.at(Kind.ONLY_FORWARDS, fact, map(design.place_of_class, names))


def short_names(design: Design) -> Finding | None:
    """Find names of one or two letters. One method such as `at` is not worth a question."""
    found = {}
    for name, cls in design.own_classes.items():
        if _is_short(name):
            found[name] = design.place_of_class(name)
        for member in filter(_is_short, sorted(fields_assigned_in(cls))):
            found[f"{name}.{member}"] = design.place_of_field(name, member)
        for member in filter(_is_short, methods(cls)):
            found[f"{name}.{member}"] = design.source.place_in(methods(cls)[member].__code__)
    if len(found) < 2 and not any(name in design.own_classes for name in found):
        return None
    return Finding.at(
        Kind.SHORT_NAMES,
        f"These names have only one or two letters: {listed(found, 6)}.",
        found.values(),
    )


def _line_of_bases(cls: type) -> list[type]:
    """Return the longest line of concrete classes down to this one that each add a field."""
    above = max(
        (_line_of_bases(base) for base in cls.__bases__ if is_design_class(base)),
        key=len,
        default=[],
    )
    inherited = {name for base in lineage(cls)[1:] for name in fields_assigned_in(base)}
    adds_a_field = bool(fields_assigned_in(cls) - inherited)
    return [*above, cls] if adds_a_field and not is_interface(cls) else above


def _method_codes(cls: type) -> list[CodeType]:
    """Return the code of the methods that do the class's work, without `__init__` and the like."""
    members = [item for base in lineage(cls) for item in methods(base).items()]
    return [
        method.__code__
        for name, method in members
        if name == "__call__" or not name.startswith("__")
    ]


def _only_passes_on(party: Party) -> bool:
    assert party.cls
    values = list(attributes(party.thing).values()) if party.form == Form.OBJECT else []
    if len(values) > 1 or not all(map(is_object, values)):
        return False
    bodies = [
        [step.opname for step in instructions(m.__code__)]
        for name, m in methods(party.cls).items()
        if name != "__init__"
    ]
    calls = [sum(op in ("CALL", "CALL_KW", "CALL_FUNCTION_EX") for op in body) for body in bodies]
    return set(calls) == {1} and not any(op.startswith(DECIDING) for body in bodies for op in body)


def _has_siblings(cls: type, design: Design) -> bool:
    """Return whether another class could stand in its place, by a shared base or its methods."""
    others = [
        other
        for other in nearby_classes([cls, *design.classes.values()])
        if other not in cls.__mro__ and not is_interface(other)
    ]
    bases = set(lineage(cls)[1:])
    return any(bases & set(lineage(other)) or contract(other) == contract(cls) for other in others)


def _is_short(name: str) -> bool:
    return (
        0 < len(name.strip("_")) <= 2
        and name.strip("_").lower() not in USUAL_SHORT_NAMES
        and not name.endswith("__")
    )
