"""Works out who owns each rule of a game. An owner is an object, by its class, or a function."""

from collections import Counter
from dataclasses import dataclass, replace
from enum import StrEnum
from types import CodeType

from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import listed
from lldtictactoe.review.find.games import decisions
from lldtictactoe.review.find.games.decisions import (
    first_to_know_the_mover,
    is_told_the_mover,
    turn_field,
)
from lldtictactoe.review.observe.games.observation import Key, MoveAnswer, Observation, WatchedMove
from lldtictactoe.review.observe.record import Form, Line
from lldtictactoe.review.observe.source import Place


@dataclass(frozen=True)
class Owner:
    name: str | None = None
    place: Place | None = None
    instead: str = "not clear"
    """What to say when there is no name."""
    is_certain: bool = True
    asked_by: str | None = None
    """For a refusal: the entrance that asked this owner a question, and then made no move."""


def owner_at(design: Design, line: Line | None) -> Owner:
    return Owner(line.call.party.name, design.place_of_line(line)) if line else Owner()


class Rule(StrEnum):
    CELLS = "cells"
    TURN = "turn"
    BOUNDS = "bounds"
    TAKEN = "taken"
    WIN = "win"
    END = "end"


def find_owners(design: Design, seen: Observation) -> dict[Rule, Owner]:
    turn, refusals = _turn(design, seen), decisions.refusals(seen)
    return {
        Rule.CELLS: _stored(design, seen, seen.cells.key) if seen.cells else Owner(),
        Rule.TURN: turn,
        Rule.BOUNDS: _refuser(design, seen, refusals, seen.off_board[-1:]),
        Rule.TAKEN: _refuser(design, seen, refusals, seen.taken[-1:]),
        Rule.WIN: _win(design, seen, turn.name),
        Rule.END: _refuser(design, seen, refusals, seen.after_end),
    }


def _stored(design: Design, seen: Observation, key: Key) -> Owner:
    """Return the object that has this field. Data that is in no object belongs to its writer."""
    holder, variable = key[0], key[1].partition("['")[0]
    if holder not in design.classes:
        touches = (touch for move in seen.no_win for touch in move.trace.touches)
        writes = (touch for touch in touches if touch.changes and touch.field == variable)
        if (write := next(writes, None)) and write.actor.name != holder:
            return owner_at(design, write.line)
    return Owner(holder, design.place_of_field(holder, variable), "a module's variable")


def _turn(design: Design, seen: Observation) -> Owner:
    if key := turn_field(seen):
        return _stored(design, seen, key)
    if is_told_the_mover(seen):
        return Owner(instead="nobody: the caller says whose move it is")
    return owner_at(design, first_to_know_the_mover(seen))


def _refuser(
    design: Design, seen: Observation, refusals: decisions.Contrast, moves: list[WatchedMove]
) -> Owner:
    """Return who refuses these moves, which one rule forbids."""
    if not moves:
        return Owner()
    first = moves[0]
    if first.answer == MoveAnswer.UNCLEAR:
        crashed = any(call.raised for call in first.trace.calls)
        return Owner(instead="nobody: the move crashes") if crashed else Owner()
    if first.answer != MoveAnswer.REFUSED:
        return Owner(instead="nobody: the move is accepted")
    agreed = refusals.decider(*moves)
    line = agreed or refusals.decider(first)
    if line and (asker := _asks_before_moving(line, seen, first)):
        return replace(owner_at(design, line), asked_by=asker)
    return replace(owner_at(design, line), is_certain=agreed is not None)


def _asks_before_moving(line: Line, seen: Observation, move: WatchedMove) -> str | None:
    """Return the entrance, if it only asked a question of the design and then made no move."""
    writer, above = seen.line_that_stores_a_mark(), line.call.stack()
    if writer is None or not above:
        return None
    route = {at.call.code for at in writer.chain()}
    entrance = above[-1].call
    made_a_move = any(
        call.code in route and call.party is not entrance.party for call in move.trace.calls
    )
    return None if made_a_move else entrance.party.name


def _win(design: Design, seen: Observation, turn_keeper: str | None) -> Owner:
    """Return who decides a win. If rows and columns have a class each, it is whoever asks them."""
    flow, wins = {turn_keeper, *_on_the_way_to_the_cells(seen)}, decisions.wins(seen)
    repeated = _called_again_and_again(seen)
    deciders = filter(None, map(wins.decider, seen.winning_moves))
    lines = [_past_helpers(line, repeated, flow) for line in deciders]
    names = {line.call.party.name for line in lines}
    if len(names) <= 1:
        return owner_at(design, lines[0] if lines else None)
    stack = lines[0].chain()
    asker = next((at for at in stack if all(_is_under(at, line) for line in lines)), None)
    if asker and (asker.call.party.name not in flow or asker.call.party.name in names):
        return owner_at(design, asker)
    several = f"shared by {listed(sorted(names))}"
    return Owner(design.shared_base(names), design.place_of_line(lines[0]), several)


def _on_the_way_to_the_cells(seen: Observation) -> set[str]:
    """Return the parties that a move passes through before it reaches the owner of the cells."""
    names = {call.party.name for call in seen.no_win[0].trace.calls[:1]}
    if seen.cells and (line := seen.line_that_stores_a_mark()):
        names |= {at.call.party.name for at in line.chain()} - {seen.cells.owner}
    return names


def _called_again_and_again(seen: Observation) -> set[CodeType]:
    """Return the functions that one call of another function called more than twice."""
    times = Counter(
        (call.code, next((at.call for at in call.stack() if not at.call.is_minor), None))
        for trace in seen.traces()
        for call in trace.calls
    )
    return {code for (code, caller), count in times.items() if caller and count > 2}


def _past_helpers(line: Line, repeated: set[CodeType], flow: set[str | None]) -> Line:
    """Go up from a function that tests one line, or a method that only counts, to its caller."""
    while caller := line.call.caller:
        call, asker = line.call, caller.call.party
        is_function, only_counts = call.party.form == Form.FUNCTION, type(call.result) is int
        serves_a_rule = asker.form != Form.FUNCTION and asker.name not in flow
        tests_one_line = is_function and call.code in repeated
        if not (tests_one_line or (serves_a_rule and (is_function or only_counts))):
            break
        line = caller
    return line


def _is_under(asker: Line, line: Line) -> bool:
    return any(at.call.party.name == asker.call.party.name for at in line.chain())
