"""Findings about events that give wrong results: a refusal that changes data, and a race."""

import ast
from collections import defaultdict

from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import Finding, Kind, Weight, spell
from lldtictactoe.review.observe.record import Line, Party, Refusal, Touch, TracedCall

LOCKS = {"Lock", "RLock", "Condition", "Semaphore", "BoundedSemaphore"}


def changes_then_refuses(design: Design) -> Finding | None:
    """Find a call from outside that changed a field, raised on purpose, and left the change.

    If a call that had already returned made the change, it may be housekeeping, so we only ask.
    """
    found = [
        (touch.line.call not in _calls_down_to(refusal.raised_at), touch, refusal)
        for trace in design.traces
        for refusal in trace.refusals
        if _entrance(design, refusal.call) is refusal.call
        for touch in refusal.changes
        if touch.holder.name not in design.outsiders and not _is_intended(design, touch, refusal)
    ]
    if not found:
        return None
    is_in_a_helper, touch, refusal = min(found, key=lambda each: each[0])
    changed, raised = map(design.place_of_line, (touch.line, refusal.raised_at))
    fact = (
        f"`{refusal.call.code.co_qualname}` changed `{spell(touch.holder.name, touch.field)}` at "
        f"line {changed.line}, and then raised. The change stayed."
    )
    weight = Weight.QUESTION if is_in_a_helper else Weight.FAULT
    return Finding.at(Kind.CHANGES_THEN_REFUSES, fact, [changed, raised], weight)


def race(design: Design) -> Finding | None:
    """Find a field that one thread changed between another's read and its change."""
    by_field: dict[tuple[Party, str], list[Touch]] = defaultdict(list)
    for touch in (touch for trace in design.traces for touch in trace.touches):
        if touch.actor.name not in design.outsiders and not _is_being_made(touch):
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
        if not (question or has_a_lock(design)):
            fact = f"{len(changes)} threads changed `{name}`, and the design makes no lock."
            places = [design.place_of_line(touch.line) for touch in changes.values()]
            question = Finding.at(Kind.RACE, fact, places, Weight.QUESTION)
    return question


def has_a_lock(design: Design) -> bool:
    nodes = (node for tree in design.source.own_trees.values() for node in ast.walk(tree))
    return any(getattr(node, "attr", getattr(node, "id", "")) in LOCKS for node in nodes)


def _overtaken_read(design: Design, touches: list[Touch]) -> tuple[Touch, Touch, Touch] | None:
    """Return a read, another thread's change, and a change by the reader in that same call."""
    changing = {touch.line for touch in touches if touch.changes}
    reads: dict[TracedCall | None, Touch] = {}
    overtaken: dict[Touch, Touch] = {}
    for touch in touches:
        call = _entrance(design, touch.line.call)
        if touch.line not in changing:
            reads[call] = touch
            overtaken.pop(touch, None)
        elif touch.changes:
            if (read := reads.pop(call, None)) and read in overtaken:
                return read, overtaken[read], touch
            thread = touch.line.call.thread
            overtaken |= {r: touch for r in reads.values() if r.line.call.thread is not thread}
    return None


def _entrance(design: Design, call: TracedCall) -> TracedCall | None:
    """Return the outermost call of the design's own that led to this one."""
    calls = _calls_down_to(Line(call, call.line))
    return next((each for each in calls if each.party.name not in design.outsiders), None)


def _calls_down_to(line: Line) -> list[TracedCall]:
    return [each.call for each in reversed([line, *line.call.stack()])]


def _is_being_made(touch: Touch) -> bool:
    calls = _calls_down_to(touch.line)
    return any(call.party is touch.holder and call.code.co_name == "__init__" for call in calls)


def _is_intended(design: Design, touch: Touch, refusal: Refusal) -> bool:
    """Return whether it is of an object that the call made, or is a note of the failure.

    A note, such as `self.failures += 1`, is in the same `if` or `except` as the `raise`.
    """
    if any(line.call is refusal.call for line in touch.holder.birth or ()) or _is_being_made(touch):
        return True
    lines = {line.call: line.number for line in (touch.line, *touch.line.call.stack())}
    raised = refusal.raised_at
    tree = design.source.trees.get(raised.call.code.co_filename, ast.Module([], []))
    blocks = [
        range(node.lineno + 1, (node.body[-1].end_lineno or 0) + 1)
        for node in ast.walk(tree)
        if isinstance(node, ast.If | ast.ExceptHandler)
    ]
    innermost = min((each for each in blocks if raised.number in each), key=len, default=range(0))
    return lines.get(raised.call) in innermost
