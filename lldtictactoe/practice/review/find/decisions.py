"""Who decides a rule: the first code that behaves differently when the rule applies.

A move that the rule stops, or that wins, is compared with the moves where it does not apply.
The first sign is a line that none of them ran, or an answer that none of them got.
"""

from collections.abc import Callable, Hashable, Iterable
from enum import Enum
from types import CodeType

from lldtictactoe.practice.review.observe.code import class_of
from lldtictactoe.practice.review.observe.observation import Observation, Step, name_of
from lldtictactoe.practice.review.observe.scripts import Answer
from lldtictactoe.practice.review.observe.tracer import Call, Line

Sign = Callable[[Line | Call], Hashable]
"""What to compare of an event. None means that it says nothing."""


class Decisions:
    def __init__(self, seen: Observation) -> None:
        self._seen = seen
        steps = [step for steps in (*seen.wins, seen.no_win) for step in steps]
        self._accepted = [step for step in steps if step.answer != Answer.REFUSED]
        self._readers = {call.code for call in seen.reading.calls}

    def refusal(self, *refused: Step) -> Line | None:
        """Where all of these moves were first treated alike, and unlike any accepted move."""
        usual = _signs(self._accepted, _refusal_sign)
        shared = set.intersection(*(_signs([step], _refusal_sign) for step in refused))
        return self._first(refused[0], _refusal_sign, shared - usual)

    def win(self, winning: Step) -> Line | None:
        others = [step for step in self._accepted if step.answer != Answer.WIN]
        new = _signs([winning], self._win_sign) - _signs(others, self._win_sign)
        return self._first(winning, self._win_sign, new)

    def _first(self, step: Step, sign: Sign, new: set[Hashable]) -> Line | None:
        familiar = {call.code for other in self._accepted for call in other.trace.calls}
        if step.answer == Answer.WIN:
            plain = [other for other in self._accepted if other.answer != Answer.WIN]
            familiar = {call.code for other in plain for call in other.trace.calls}
        for event in step.trace.events:
            if sign(event) in new:
                line = event if isinstance(event, Line) else Line(event, event.line)
                while line.call.caller and self._only_serves(line.call, familiar):
                    line = line.call.caller
                return line
        return None

    def _only_serves(self, call: Call, familiar: set[CodeType]) -> bool:
        """Was the decision its caller's? So it is for a getter, a cell, or a call made after it."""
        is_getter = call.code in self._readers and not (call.raised or _is_bool(call.result))
        is_value = isinstance(call.arguments[0], Enum) if call.arguments else False
        is_cell = call.owner in {
            name_of(base) for cls in self._seen.cell_classes for base in cls.__mro__
        }
        is_inner = call.code.co_name.startswith("<")
        return is_getter or is_value or is_cell or is_inner or call.code not in familiar

    def _win_sign(self, event: Line | Call) -> Hashable:
        if isinstance(event, Line):
            return event.call.code, event.number
        is_flag = len(event.arguments) <= 1 and event.lines_run == 1 and class_of(event.code)
        if is_flag or event.code.co_name.startswith("<"):
            return None  # A flag only repeats what was decided before it was asked.
        result = event.result
        if result is None or isinstance(result, Enum) or _is_bool(result):
            return event.code, result
        if type(result) is int:
            return (event.code, "a run") if result == self._seen.scripts.classic[-1] else None
        return event.code, "something"


def _refusal_sign(event: Line | Call) -> Hashable:
    """A win check may ask `in_bounds` too, so a call counts with the line that made it."""
    if isinstance(event, Line):
        return event.call.code, event.number
    if _is_bool(event.result) and not event.code.co_name.startswith("<"):
        route = tuple((line.call.code, line.number) for line in event.stack())
        return event.code, bool(event.result), route
    return None


def _signs(steps: Iterable[Step], sign: Sign) -> set[Hashable]:
    return {sign(event) for step in steps for event in step.trace.events} - {None}


def _is_bool(value: object) -> bool:
    return type(value).__name__ in ("bool", "bool_")  # NumPy has its own.
