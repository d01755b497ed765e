"""Finds who keeps the turn: whatever has one value for X, another for O, and so on."""

from collections.abc import Hashable, Sequence

from lldtictactoe.review.observe.games.moves import MoveAnswer
from lldtictactoe.review.observe.games.observation import Key, Observation
from lldtictactoe.review.observe.record import Form, Line, Trace, TracedCall
from lldtictactoe.review.observe.values import ATOMS, attributes, is_object

MOVES = 6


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
