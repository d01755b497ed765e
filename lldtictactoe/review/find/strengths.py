"""What an interviewer would credit in any design. Each strength cites its evidence."""

from collections import defaultdict

from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.interfaces import contract, implements, is_interface
from lldtictactoe.review.observe.code import names_used_by
from lldtictactoe.review.observe.record import TracedCall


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
