"""Finds a design's interfaces, the classes behind each, and the callers that keep to them."""

import re
import sys
from abc import ABC
from collections import defaultdict
from contextlib import suppress
from inspect import isabstract

from lldtictactoe.inspection.code import (
    is_design_class,
    lineage,
    methods,
    names_used_by,
    public_methods,
)
from lldtictactoe.review.find.design import Design
from lldtictactoe.review.observe.record import TracedCall


def is_protocol(cls: type) -> bool:
    return bool(vars(cls).get("_is_protocol"))


def is_interface(cls: type) -> bool:
    """Return whether it is a Protocol, an ABC, or a base that raises NotImplementedError."""
    if is_protocol(cls) or isabstract(cls) or ABC in cls.__bases__:
        return True
    return any(
        "NotImplementedError" in method.__code__.co_names for method in methods(cls).values()
    )


def contract(interface: type) -> set[str]:
    """Return the names of the methods that the interface declares."""
    return public_methods(interface) | ({"__call__"} & set(methods(interface)))


def implements(cls: type, interface: type) -> bool:
    if cls is interface:
        return False
    if interface in cls.__mro__:
        return True
    if not is_protocol(interface) or is_interface(cls) or not contract(interface):
        return False
    return all(name in dir(cls) for name in contract(interface))


def find_interfaces(design: Design) -> dict[type, list[type]]:
    """Return each Protocol or base class in use, with the classes that implement it.

    A notebook holds other designs too. So a Protocol must be named by one of this design's
    annotations or share a cell with it, and an unused implementation must share its Protocol's.
    """
    used = list(design.classes.values())
    nearby = nearby_classes(used)
    named = {word for cls in used for word in annotation_words(cls)}
    files = {code.co_filename for code in design.codes}
    interfaces = [base for cls in used for base in lineage(cls)[1:]]
    for cls in filter(is_interface, nearby):
        is_met = _files(cls) & files and any(implements(other, cls) for other in used)
        if cls.__name__ in named or is_met:
            interfaces.append(cls)
    return {
        interface: [
            cls
            for cls in dict.fromkeys(used + nearby)
            if implements(cls, interface) and (cls in used or _files(cls) & _files(interface))
        ]
        for interface in interfaces
    }


def annotation_words(cls: type) -> set[str]:
    """Return the names in the annotations of the class's fields and its constructor."""
    words = set()
    for annotated in (cls, methods(cls).get("__init__")):
        with suppress(NameError):  # Python 3.14 looks up their names only now.
            words.update(re.findall(r"\w+", str(getattr(annotated, "__annotations__", ""))))
    return words


def nearby_classes(used: list[type]) -> list[type]:
    """Return the classes that are defined in, or imported into, the modules of these."""
    namespaces = [method.__globals__ for cls in used for method in methods(cls).values()]
    namespaces += [vars(sys.modules[c.__module__]) for c in used if c.__module__ in sys.modules]
    unique = {id(namespace): namespace for namespace in namespaces}
    values = [value for namespace in unique.values() for value in list(namespace.values())]
    classes = (value for value in values if isinstance(value, type) and is_design_class(value))
    return list(dict.fromkeys(classes))


def _files(cls: type) -> set[str]:
    return {method.__code__.co_filename for method in methods(cls).values()}


def are_apart(design: Design, one: str, other: str) -> bool:
    """Return whether these are two parties, and neither touched a field of the other's.

    The name of a base class stands for all of its subclasses.
    """
    if one in design.family_of(other) or other in design.family_of(one):
        return False
    pairs = {(touch.actor.name, touch.holder.name) for touch in design.touches}
    return not any({one, other} <= {*design.family_of(a), *design.family_of(b)} for a, b in pairs)


def interfaces_relied_on(design: Design, interfaces: dict[type, list[type]]) -> list[str]:
    """Credit each interface through which a caller gets work done, without naming the class."""
    calls_between: dict[tuple[type, type], list[TracedCall]] = defaultdict(list)
    for call in design.calls:
        caller = call.caller.call.party if call.caller else None
        if (
            caller
            and caller.cls
            and call.party.cls
            and caller.name in design.classes
            and call.code.co_name != "__init__"
        ):
            calls_between[caller.cls, call.party.cls].append(call)
    strengths = {}
    for (caller_class, cls), calls in calls_between.items():
        for interface in (each for each in interfaces if cls in interfaces[each]):
            if (
                _relies_on(design, caller_class, interface, interfaces[interface], calls)
                and calls[0].caller
            ):
                place = design.place_of_line(calls[0].caller)
                strengths[interface] = (
                    f"In this run, `{caller_class.__name__}` called `{cls.__name__}` only by what "
                    f"`{interface.__name__}` declares ({place})."
                )
    return list(strengths.values())


def _relies_on(
    design: Design, caller: type, interface: type, classes: list[type], calls: list[TracedCall]
) -> bool:
    if not is_interface(interface) or implements(caller, interface):
        return False
    names_a_class = any(cls.__name__ in names_used_by(caller) for cls in classes)
    keeps_to_it = all(call.code.co_name in contract(interface) for call in calls)
    callee = calls[0].party.name
    touches_it = any((t.actor.cls, t.holder.name) == (caller, callee) for t in design.touches)
    does_work = any(call.code.co_names or call.result is not None for call in calls)
    return keeps_to_it and does_work and not (names_a_class or touches_it)
