"""Finds threads that get in one another's way, and a check that a second thread could outdate."""

import ast
import re
from collections import Counter, defaultdict
from enum import Enum

from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import Finding, Kind, Weight, spell
from lldtictactoe.review.observe.record import Line, Party, Touch, TracedCall

LOCKS = {"Lock", "RLock", "Condition", "Semaphore", "BoundedSemaphore"}


def race(design: Design) -> Finding | None:
    """Find a field that one thread changed between another's read and its change."""
    by_field: dict[tuple[Party, str], list[Touch]] = defaultdict(list)
    for touch in design.all_touches:
        if not touch.is_while_being_made:
            by_field[touch.holder, touch.field].append(touch)
    question = None
    for (holder, field), touches in by_field.items():
        name = spell(holder.name, field)
        changes = {touch.line.call.thread: touch for touch in touches if touch.changes}
        if len(changes) < 2:
            continue
        if lost := _overtaken_read(design, touches):
            read, _, change = places = [design.place_of_line(touch.line) for touch in lost]
            fact = (
                f"One thread read `{name}` at line {read.line}. Another changed it, and the first "
                f"then changed it at line {change.line}, with no second look."
            )
            return Finding.at(Kind.RACE, fact, places)
        if not (question or _has_a_lock(design)):
            fact = f"{len(changes)} threads changed `{name}`, and the design makes no lock."
            places = [design.place_of_line(touch.line) for touch in changes.values()]
            question = Finding.at(Kind.RACE, fact, places, Weight.QUESTION)
    return question


def two_callers(design: Design) -> str | None:
    """Ask about a call that reads a field for an `if`, and later changes it.

    Of several, it takes a flag or a status, and then the call that does the most.
    """
    changes = set(design.changes)
    checks: dict[tuple[TracedCall, str], Touch] = {}
    pairs: dict[tuple[TracedCall, str], tuple[Touch, Touch]] = {}
    for touch in design.all_touches:
        key = design.entrance(touch.line.call), spell(touch.holder.name, touch.field)
        if touch in changes and key in checks:
            pairs.setdefault(key, (checks[key], touch))
        elif not touch.changes and key not in checks and _is_for_an_if(design, touch.line):
            checks[key] = touch
    if not pairs:
        return None
    work = Counter(map(design.entrance, design.calls))
    call, field = max(pairs, key=lambda k: (issubclass(checks[k].kind, bool | Enum), work[k[0]]))
    check, change = (design.place_of_line(touch.line) for touch in pairs[call, field])
    ask = "Which lock covers both?"
    if not _has_a_lock(design):
        ask = "The design makes no lock, so both can pass the check. What goes wrong then?"
    return (
        f"Two threads call `{call.code.co_qualname}` at once. It checks `{field}` in {check}, and "
        f"changes it in {change}. {ask}"
    )


def _is_for_an_if(design: Design, line: Line) -> bool:
    """Return whether the line has an `if`, or is in a getter that a line with one has called."""
    places = map(design.place_of_line, line.chain()[:2])
    return any(re.search(r"(^|^el| )if ", place.code) for place in places)


def _has_a_lock(design: Design) -> bool:
    nodes = (node for tree in design.source.own_trees.values() for node in ast.walk(tree))
    return any(getattr(node, "attr", getattr(node, "id", "")) in LOCKS for node in nodes)


def _overtaken_read(design: Design, touches: list[Touch]) -> tuple[Touch, Touch, Touch] | None:
    """Return a read, another thread's change, and a change by the reader in that same call."""
    changing = {touch.line for touch in touches if touch.changes}
    reads: dict[TracedCall, Touch] = {}
    overtaken: dict[Touch, Touch] = {}
    for touch in touches:
        call = design.entrance(touch.line.call)
        if touch.line not in changing:
            reads[call] = touch
        elif touch.changes:
            if (read := reads.pop(call, None)) and read in overtaken:
                return read, overtaken[read], touch
            thread = touch.line.call.thread
            overtaken |= {r: touch for r in reads.values() if r.line.call.thread is not thread}
    return None
