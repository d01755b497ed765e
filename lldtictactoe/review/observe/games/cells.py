"""Finds the field that stores the cells, whatever its name and its type."""

from collections import defaultdict

from lldtictactoe.review.observe.games.observation import State
from lldtictactoe.review.observe.heap import OWN_ITEMS, Field
from lldtictactoe.review.observe.module_state import LINKS
from lldtictactoe.review.observe.record import Trace


def state_of(fields: list[Field]) -> State:
    state: State = defaultdict(list)
    for field in fields:
        if field.name != LINKS:
            state[field.key].append(field.frozen())
    return dict(state)


def find_cells(fields: list[Field], others: list[State], reading: Trace) -> Field | None:
    """Return the innermost field that tells where the marks are, and that `mark_at` reads.

    In one of the `others` the first mark is elsewhere, and in the other the last. A single cell, a
    row or the last move is the same in at least one of them. A list of moves and a checker's
    counters do differ in both, but `mark_at` does not read them.
    """
    names = {OWN_ITEMS}
    for call in reading.calls:
        names.update(call.code.co_names, call.code.co_freevars)
    telling = [
        field
        for field in fields
        if field.variable in names
        and all(field.frozen() not in other.get(field.key, []) for other in others)
    ]
    innermost = [field for field in telling if not _leads_to_another(field, telling)]
    # Two classes may hold one list. It belongs to the one that `mark_at` asks.
    for call in reversed(reading.calls):
        for field in innermost:
            if field.owner == call.party.name:
                return field
    return innermost[0] if innermost else None


def _leads_to_another(field: Field, telling: list[Field]) -> bool:
    held = {id(holder) for holder in field.holders()} - set(map(id, field.above))
    return any(id(holder) in held for other in telling for holder in (other.holder, *other.above))
