"""Findings about the shape of the classes: what they hold, inherit, build and set."""

import ast
import re
from collections import defaultdict
from enum import Enum
from inspect import CO_VARARGS
from itertools import combinations, pairwise
from types import CodeType, FunctionType

from lldtictactoe.inspection.code import (
    fields_assigned_in,
    is_design_class,
    lineage,
    methods,
    names_in,
    names_used_by,
)
from lldtictactoe.inspection.values import is_a_collection
from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import Finding, Kind, Weight, listed, spell
from lldtictactoe.review.find.interfaces import contract, is_interface, nearby_classes
from lldtictactoe.review.observe.record import TracedCall
from lldtictactoe.review.observe.source import Function, assignments, own_field, parameters

MOST_OF_THE_LOGIC, SEVERAL_COLLECTIONS = 0.5, 3
MAY_CHECK = (ast.If, ast.Assert, ast.Match, ast.Call)
STATUS = re.compile(r"(?i)status|state|stage|phase")
MONEY = re.compile(r"(?i)(^|_)(balance|price|amount|cost|fee|fare)s?($|_)")


def has_many_jobs(design: Design) -> Finding | None:
    """Find a class with most of the logic, and with collections that different methods use."""
    bodies = {cls: functions for _, cls, functions in design.class_bodies()}
    sizes = {cls: sum(map(_statements_in, functions)) for cls, functions in bodies.items()}
    if not any(sizes.values()):
        return None
    cls = max(sizes, key=sizes.__getitem__)
    share = sizes[cls] / sum(sizes.values())
    used = [
        {name for name in _fields_in(function) if is_a_collection(design.kind_of_field(cls, name))}
        for function in bodies[cls]
        if function.name != "__init__"
    ]
    collections = sorted(set().union(*used))
    are_apart = any(one.isdisjoint(other) for one, other in combinations(filter(None, used), 2))
    if share < MOST_OF_THE_LOGIC or len(collections) < SEVERAL_COLLECTIONS or not are_apart:
        return None
    fact = (
        f"`{cls.__name__}` has {share:.0%} of the statements in the classes that were used, and "
        f"{len(collections)} collections: {listed(collections)}. Some methods share none of them."
    )
    places = [design.place_of_class(cls.__name__)]
    return Finding.at(Kind.DOES_EVERYTHING, fact, places, Weight.QUESTION, "many-jobs")


def hard_wired(design: Design) -> Finding | None:
    """Find a class that builds the one implementation of an interface that it will ever use."""
    known = {cls.__name__: cls for cls in nearby_classes(list(design.classes.values()))}
    for filename, cls, functions in design.class_bodies():
        assigned = [(f, *pair) for f in functions for pair in assignments(f)]
        given = {
            ast.unparse(to) for f, to, value in assigned if _variables_in(value) & parameters(f)
        }
        for _, target, value in assigned:
            built = known.get(ast.unparse(value.func)) if isinstance(value, ast.Call) else None
            interface = next(filter(is_interface, lineage(built)[1:]), None) if built else None
            if not (built and interface and own_field(target)) or ast.unparse(target) in given:
                continue
            named = [known[name] for name in names_used_by(cls) & known.keys()]
            rivals = [each for each in named if interface in each.__mro__[1:] and each is not built]
            if (
                not rivals
                and interface not in cls.__mro__
                and not STATUS.search(interface.__name__)
            ):
                fact = (
                    f"`{cls.__name__}` builds its own `{built.__name__}`, and has no argument or "
                    f"method that stores another `{interface.__name__}` there."
                )
                places = [design.source.place(filename, target.lineno)]
                return Finding.at(Kind.HARD_WIRED, fact, places, Weight.QUESTION)
    return None


def any_status(design: Design) -> Finding | None:
    """Find a method that only stores its argument as a status."""
    found = [
        (design.source.place(filename, target.lineno), spell(cls.__name__, field))
        for filename, cls, functions in design.class_bodies()
        for function in functions
        if function.name != "__init__" and not function.name.startswith("_")
        if not any(isinstance(node, MAY_CHECK) for node in ast.walk(function))
        for target, value in assignments(function)
        if (field := own_field(target)) and STATUS.search(field)
        if ast.unparse(value) in parameters(function)
        if issubclass(design.kind_of_field(cls, field), Enum | str)
    ]
    if not found:
        return None
    place, field = found[0]
    fact = f"`{place.name}` sets `{field}` to whatever it is given, with no check of its own."
    return Finding.at(Kind.ANY_STATUS, fact, [place for place, _ in found], Weight.QUESTION)


def unchecked_transition(design: Design) -> Finding | None:
    """Find a call from outside that changed a status, and ran no code that reads it."""
    read: dict[TracedCall, set[str]] = defaultdict(set)
    for call in design.calls:
        read[design.entrance(call)].update(names_in(call.code, "LOAD_ATTR"))
    found = [
        (call, touch)
        for touch in reversed(design.changes)  # A demo's last changes are its main ones.
        if STATUS.search(touch.field) and issubclass(touch.kind, Enum) and len(touch.kind) > 2
        for call in [design.entrance(touch.line.call)]
        if touch.field not in read[call]
        if all(line.call is not call for line in touch.holder.birth or ())
    ]
    if not found:
        return None
    call, touch = found[0]
    field = spell(touch.holder.name, touch.field)
    fact = f"`{call.code.co_qualname}` changed `{field}`, and no code in that call reads it."
    places = [design.place_of_line(touch.line) for _, touch in found]
    return Finding.at(Kind.ANY_STATUS, fact, places, Weight.QUESTION)


def float_money(design: Design) -> Finding | None:
    fields = {
        (party.name, name): None
        for party in design.objects
        for name, kind in party.fields.items()
        if kind is float and MONEY.search(name)
    }
    if not fields:
        return None
    fact = f"A `float` was stored in {listed(spell(*field) for field in fields)}."
    places = [design.place_of_field(*field) for field in fields]
    return Finding.at(Kind.FLOAT_MONEY, fact, places, Weight.QUESTION)


def breaks_interface(design: Design) -> Finding | None:
    """Find a method that cannot be called with the arguments that its interface declares.

    If every implementation takes the same ones, only the declaration is out of date.
    """
    for cls in design.own_classes.values():
        for interface in filter(is_interface, lineage(cls)[1:]):
            for name in sorted(contract(interface) & set(methods(interface)) & set(methods(cls))):
                declared, own = (_arity(each, name) for each in (interface, cls))
                if declared and own and not set(declared) & set(own):
                    fact = (
                        f"`{cls.__name__}.{name}` takes a different number of arguments from "
                        f"`{interface.__name__}.{name}`."
                    )
                    codes = (methods(each)[name].__code__ for each in (cls, interface))
                    rivals: list[type] = interface.__subclasses__()
                    agree = all(_arity(c, name) == own for c in rivals if name in methods(c))
                    places = map(design.source.place_in, codes)
                    weight = Weight.REMARK if agree else Weight.FAULT
                    return Finding.at(Kind.BREAKS_INTERFACE, fact, places, weight)
    return None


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
    weight = Weight.QUESTION if len(line) == 3 and not overrides else Weight.FAULT
    if weight == Weight.QUESTION:
        fact += " Is each truly a kind of the one before?"
    return Finding.at(Kind.INHERITS_FOR_REUSE, fact, map(design.place_of_class, names), weight)


def status_flags(design: Design) -> Finding | None:
    """Find two or more boolean fields of one object that some method uses together."""
    for name, party in {party.name: party for party in design.objects}.items():
        flags = [field for field, kind in party.fields.items() if kind is bool]
        together = set()
        for code in _method_codes(party.cls or object):
            if len(used := set(flags) & set(code.co_names)) > 1:
                together |= used
        if together and name in design.own_classes:
            flags = [flag for flag in flags if flag in together]
            fact = f"`{name}` uses {len(flags)} boolean fields together: {listed(flags, 6)}."
            return Finding.at(
                Kind.STATUS_FLAGS,
                fact,
                [design.place_of_field(name, f) for f in flags],
                Weight.QUESTION,
            )
    return None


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


def _arity(cls: type, name: str) -> range | None:
    """Return how many arguments the method can take. None for `*args`, or if it is decorated."""
    method = vars(cls)[name]
    if not isinstance(method, FunctionType) or method.__code__.co_flags & CO_VARARGS:
        return None
    most = method.__code__.co_argcount
    return range(most - len(method.__defaults__ or ()), most + 1)


def _statements_in(function: Function) -> int:
    count = sum(isinstance(node, ast.stmt) for node in ast.walk(function))
    return count - 1 - bool(ast.get_docstring(function))


def _fields_in(function: Function) -> set[str]:
    return set(filter(None, map(own_field, ast.walk(function))))


def _variables_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
