"""Finds who decides a rule: the first code that behaves differently when the rule applies.

A move that the rule stops, or that wins, is compared with the moves where it does not apply. The
first sign is a line that none of them ran, or a call that ended as none of theirs did.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from enum import Enum
from functools import lru_cache
from types import CodeType

from lldtictactoe.inspection.code import instructions
from lldtictactoe.inspection.values import ATOMS, attributes, is_object
from lldtictactoe.review.observe.games.observation import Key, MoveAnswer, Observation, WatchedMove
from lldtictactoe.review.observe.record import Form, Line, Trace, TracedCall

WORK = ("BINARY_", "CALL", "CONTAINS_OP", "FOR_ITER")

Sign = Callable[[Line | TracedCall], Hashable]
"""What to compare of an event. None means that it says nothing."""
MOVES = 6


class Contrast:
    """Compares an unusual move with the usual ones."""

    def __init__(self, seen: Observation, usual: list[WatchedMove], sign: Sign) -> None:
        self._seen, self._sign = seen, sign
        self._usual_signs = self._signs(usual)
        self._usual_calls = {_request(call) for step in usual for call in step.trace.calls}
        self._readers = {call.code for call in seen.reading.calls}

    def decider(self, step: WatchedMove, *alike: WatchedMove) -> Line | None:
        """Return where the move first differs from the usual ones, as those `alike` do too."""
        new = self._signs([step]) - self._usual_signs
        for other in alike:
            new &= self._signs([other])
        for event in step.trace.events:
            if self._sign(event) in new:
                line = event if isinstance(event, Line) else Line(event, event.line)
                while line.call.caller and self._only_serves(line.call):
                    line = line.call.caller
                return line
        return None

    def _only_serves(self, call: TracedCall) -> bool:
        """Return whether its caller decided: it is a getter, a cell, or a later call."""
        only_counts = (
            self._sign is _refusal_sign and type(call.result) is int and call.result not in (0, 1)
        )
        is_getter = (call.code in self._readers or only_counts) and not (
            call.raised or _is_bool(call.result)
        )
        is_afterwards = _request(call) not in self._usual_calls
        is_in_a_cell = call.party.cls in self._seen.cell_classes
        return is_getter or is_afterwards or call.is_minor or is_in_a_cell

    def _signs(self, steps: Iterable[WatchedMove]) -> set[Hashable]:
        return {self._sign(event) for step in steps for event in step.trace.events} - {None}


def refusals(seen: Observation) -> Contrast:
    return Contrast(seen, _legal_moves(seen, MoveAnswer.REFUSED), _refusal_sign)


def wins(seen: Observation) -> Contrast:
    k = seen.scenarios.classic[-1]
    return Contrast(
        seen, _legal_moves(seen, MoveAnswer.REFUSED, MoveAnswer.WIN), lambda e: _win_sign(e, k)
    )


def _request(call: TracedCall) -> Hashable:
    """Return a call's name and its caller, which are the same whichever class answers it."""
    return call.code.co_name, call.caller and call.caller.call.code


def _legal_moves(seen: Observation, *without: MoveAnswer) -> list[WatchedMove]:
    steps = (step for steps in (*seen.wins, seen.no_win) for step in steps)
    return [step for step in steps if step.answer not in without]


def _refusal_sign(event: Line | TracedCall) -> Hashable:
    """Return what to compare of an event. A yes or a no counts with the lines that asked it."""
    if isinstance(event, Line):
        return event.call.code, event.number
    if event.code.co_name.startswith("<"):
        return None
    if _is_bool(event.result):
        route = tuple((line.call.code, line.number) for line in event.stack())
        return event.code, bool(event.result), route
    return event.code, event.exit, event.raised


def _win_sign(event: Line | TracedCall, k: int) -> Hashable:
    if isinstance(event, Line):
        return event.call.code, event.number
    if _is_a_flag(event.code) or event.code.co_name.startswith("<"):
        return None  # A flag only repeats what was decided before it was asked.
    result = event.result
    if result is None or isinstance(result, Enum) or _is_bool(result):
        return event.code, event.exit, result
    is_a_run = type(result) is int and result == k
    return event.code, event.exit, "a run" if is_a_run else "something"


@lru_cache(maxsize=1024)
def _is_a_flag(code: CodeType) -> bool:
    """Return whether the method takes nothing and only compares fields, as `is_over` does."""
    works = any(step.opname.startswith(WORK) for step in instructions(code))
    return code.co_varnames == ("self",) and not works


def _is_bool(value: object) -> bool:
    return type(value).__name__ in ("bool", "bool_")  # NumPy has its own.


def turn_field(seen: Observation) -> Key | None:
    """Return the innermost field that alternates, or None if the turn is not stored."""
    states = seen.states[1 : MOVES + 1]  # Before the first move, it may be a class's default.
    keys = [
        key
        for key in (states[0] if states else ())
        if _alternates([state.get(key) for state in states]) and _is_one_value(states[0][key])
    ]
    return min(keys, key=lambda key: repr(states[0][key]).count("("), default=None)


def is_told_the_mover(seen: Observation) -> bool:
    """Return whether the caller names the player, as in `move(row, col, player)`."""
    firsts = [call for step in seen.no_win[:MOVES] for call in step.trace.calls[:1]]
    columns = zip(*(map(_identity, call.arguments) for call in firsts), strict=False)
    return any(map(_alternates, columns))


def first_to_know_the_mover(seen: Observation) -> Line | None:
    """Return the first line that returns or passes on something that alternates."""
    steps = seen.no_win[:MOVES]
    if not steps or any(step.answer != MoveAnswer.OK for step in steps):
        return None
    moves = [_values_passed(step.trace) for step in steps]
    for key, (_, line) in moves[0].items():
        if all(key in move for move in moves) and _alternates([move[key][0] for move in moves]):
            return line
    writer = seen.line_that_stores_a_mark()
    return writer if writer and _is_told_only_the_cell(writer.call) else None


def _is_told_only_the_cell(call: TracedCall) -> bool:
    """Return whether the call is given no mark, and so must work one out for itself."""
    told = call.arguments[1:] if call.party.form == Form.OBJECT else call.arguments
    parts = (part for value in told for part in (value if type(value) is tuple else [value]))
    return call.caller is None or all(type(part) is int for part in parts)


def _values_passed(trace: Trace) -> dict[Hashable, tuple[Hashable, Line]]:
    """Return each argument and result at its first appearance, with the line that gave it."""
    passed: dict[Hashable, tuple[Hashable, Line]] = {}
    for event in trace.events:
        if isinstance(event, TracedCall):
            passed.setdefault(event.code, (_identity(event.result), Line(event, event.line)))
        elif caller := event.call.caller:
            for position, value in enumerate(event.call.arguments):
                inside = attributes(value) if is_object(value) and position else {}
                for name, part in {"": value, **inside}.items():  # A new Move may carry the mark.
                    passed.setdefault((event.call.code, position, name), (_identity(part), caller))
    return passed


def _identity(value: object) -> Hashable:
    return value if isinstance(value, ATOMS) else id(value)


def _alternates(values: Sequence[object]) -> bool:
    if len(values) < MOVES or values[0] == values[1]:
        return False
    return all(value == values[position % 2] for position, value in enumerate(values))


def _is_one_value(values: list[Hashable]) -> bool:
    """Return whether all holders agree, as closures over one variable do and two players do not."""
    return len(set(values)) == 1
