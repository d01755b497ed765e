"""The questions that an interviewer would go on to ask, each from a fact about this design."""

from collections import Counter

from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import listed, spell
from lldtictactoe.review.find.interfaces import is_interface
from lldtictactoe.review.find.wrong_results import has_a_lock
from lldtictactoe.review.observe.record import Form, Touch, TracedCall


def follow_ups(design: Design, interfaces: dict[type, list[type]]) -> list[str]:
    touches = [
        touch
        for trace in design.traces
        for touch in trace.touches
        if touch.holder.form == Form.OBJECT and touch.actor.name not in design.outsiders
        if touch.holder.name not in design.outsiders and touch.line.call.code.co_name != "__init__"
    ]
    questions = [_two_callers(design, touches), _a_restart(touches), _one_more(interfaces)]
    return list(filter(None, questions))


def _two_callers(design: Design, touches: list[Touch]) -> str | None:
    """Ask about the first call that reads a field in an `if`, and later changes it."""
    checks: dict[tuple[TracedCall, str], Touch] = {}
    for touch in touches:
        key = touch.line.call, spell(touch.holder.name, touch.field)
        if touch.changes and key in checks:
            check, change = (design.place_of_line(each.line) for each in (checks[key], touch))
            if check.code.startswith("if "):
                ask = "Which lock covers both?" if has_a_lock(design) else "What can go wrong?"
                return (
                    f"Two threads call `{check.name}` at once. It checks `{key[1]}` at line "
                    f"{check.line}, and changes it at line {change.line}. {ask}"
                )
        elif not touch.changes:
            checks.setdefault(key, touch)
    return None


def _a_restart(touches: list[Touch]) -> str | None:
    changed = Counter(spell(touch.holder.name, touch.field) for touch in touches if touch.changes)
    if not changed:
        return None
    fields = listed(name for name, _ in changed.most_common(3))
    return f"This run changed {fields}. What must survive a restart, and where would a database go?"


def _one_more(interfaces: dict[type, list[type]]) -> str:
    for interface in filter(is_interface, interfaces):
        return f"I want one more `{interface.__name__}`. Which lines that exist must change?"
    return "Which rule here is the likeliest to change, and how many classes would you edit for it?"
