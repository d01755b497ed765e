"""The questions that an interviewer would go on to ask, each from a fact about this design."""

from collections import Counter

from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import listed, spell
from lldtictactoe.review.find.interfaces import is_interface
from lldtictactoe.review.find.races import two_callers


def follow_ups(design: Design, interfaces: dict[type, list[type]]) -> list[str]:
    questions = [two_callers(design), _a_restart(design), _one_more(interfaces)]
    return list(filter(None, questions))


def _a_restart(design: Design) -> str | None:
    changed = Counter(spell(touch.holder.name, touch.field) for touch in design.changes)
    if not changed:
        return None
    fields = listed(name for name, _ in changed.most_common(3))
    return f"This run changed {fields}. What must survive a restart, and where would a database go?"


def _one_more(interfaces: dict[type, list[type]]) -> str:
    for interface in filter(is_interface, interfaces):
        return f"I want one more `{interface.__name__}`. Which lines that exist must change?"
    return "Which rule here is the likeliest to change, and how many classes would you edit for it?"
