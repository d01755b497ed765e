"""The turn, or the number of moves, kept beside a list of the moves."""

from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import Finding, Kind
from lldtictactoe.review.find.in_play import spell
from lldtictactoe.review.find.turn import MOVES, turn_field
from lldtictactoe.review.observe.observation import Key, State


def stored_twice(design: Design, adapters: set[str]) -> Finding | None:
    states = design.seen.states[:MOVES]
    if len(states) < MOVES:
        return None
    single = [key for key in states[0] if all(len(state.get(key, ())) == 1 for state in states)]
    counts = [key for key in single if [state[key][0] for state in states] == list(range(MOVES))]
    for history in (key for key in single if _grows_by_one(key, states)):
        for key in filter(None, [turn_field(design.seen), *counts]):
            if key[0] == history[0] and key[0] not in adapters:
                fact = (
                    f"While play went on, `{spell(key)}` always followed from the length of "
                    f"`{spell(history)}`. Does it need to be stored?"
                )
                return Finding.at(
                    Kind.STORED_TWICE, fact, map(design.place_of_field, (key, history))
                )
    return None


def _grows_by_one(key: Key, states: list[State]) -> bool:
    for moves, state in enumerate(states):
        match state[key][0]:
            case ("list" | "deque" | "tuple", tuple(entries)) if len(entries) == moves:
                continue
        return False
    return True
