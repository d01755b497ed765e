"""Who owns each rule."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum
from types import CodeType

from lldtictactoe.review.find import decisions
from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import listed
from lldtictactoe.review.find.turn import first_to_know_the_mover, is_told_the_mover, turn_field
from lldtictactoe.review.observe.code import class_of
from lldtictactoe.review.observe.moves import MoveAnswer
from lldtictactoe.review.observe.observation import Key, WatchedMove
from lldtictactoe.review.observe.source import Place
from lldtictactoe.review.observe.tracer import Line


class Rule(StrEnum):
    CELLS = "cells"
    TURN = "turn"
    BOUNDS = "bounds"
    TAKEN = "taken"
    WIN = "win"
    END = "end"


@dataclass(frozen=True)
class Owner:
    name: str | None = None
    place: Place | None = None
    instead: str = "not clear"
    """What to say when there is no name."""


def find_owners(design: Design) -> dict[Rule, Owner]:
    seen, turn = design.seen, _turn(design)
    refusals = decisions.refusals(seen)
    return {
        Rule.CELLS: _stored(design, seen.cells.key) if seen.cells else Owner(),
        Rule.TURN: turn,
        Rule.BOUNDS: _refuser(design, refusals, seen.off_board[-1:]),
        Rule.TAKEN: _refuser(design, refusals, seen.taken[-1:]),
        Rule.WIN: _win(design, turn.name),
        Rule.END: _refuser(design, refusals, seen.after_end),
    }


def _stored(design: Design, key: Key) -> Owner:
    return Owner(key[0], design.place_of_field(key), "a module's variable")


def _turn(design: Design) -> Owner:
    if key := turn_field(design.seen):
        return _stored(design, key)
    if is_told_the_mover(design.seen):
        return Owner(instead="nobody: the caller says whose move it is")
    return _at(design, first_to_know_the_mover(design.seen))


def _refuser(design: Design, refusals: decisions.Contrast, steps: list[WatchedMove]) -> Owner:
    """The steps are moves that one rule forbids."""
    if not steps:
        return Owner()
    first = steps[0]
    if first.answer == MoveAnswer.REFUSED:
        return _at(design, refusals.decider(*steps) or refusals.decider(first))
    if first.answer != MoveAnswer.UNCLEAR:
        return Owner(instead="nobody: the move is accepted")
    crashed = any(call.raised for call in first.trace.calls)
    return Owner(instead="nobody: the move crashes") if crashed else Owner()


def _win(design: Design, turn_keeper: str | None) -> Owner:
    """Rows, columns and diagonals may each have a class. Then it is whoever asks them all."""
    flow, wins = {turn_keeper, *design.entrances()}, decisions.wins(design.seen)
    deciders = filter(None, map(wins.decider, design.seen.winning_moves))
    repeated = _called_again_and_again(design)
    lines = [_past_helpers(line, repeated, flow) for line in deciders]
    names = {line.call.owner for line in lines}
    if len(names) <= 1:
        return _at(design, lines[0] if lines else None)
    stack = (lines[0], *lines[0].call.stack())
    asker = next((at for at in stack if all(_is_under(at, line) for line in lines)), None)
    if asker and (asker.call.owner not in flow or asker.call.owner in names):
        return _at(design, asker)
    several = f"shared by {listed(sorted(filter(None, names)))}"
    return Owner(design.shared_base(names), design.place_of_line(lines[0]), several)


def _called_again_and_again(design: Design) -> set[CodeType]:
    """By one call of another function."""
    times = Counter(
        (call.code, next((at.call for at in call.stack() if not at.call.is_minor), None))
        for call in design.seen.calls()
    )
    return {code for (code, caller), count in times.items() if caller and count > 1}


def _past_helpers(line: Line, repeated: set[CodeType], flow: set[str | None]) -> Line:
    """A function that tests one line, or a method that only counts, works for its caller."""
    while caller := line.call.caller:
        call = line.call
        is_function, only_counts = class_of(call.code) is None, type(call.result) is int
        serves_a_rule = class_of(caller.call.code) and caller.call.owner not in flow
        tests_one_line = is_function and call.code in repeated
        if not (tests_one_line or (serves_a_rule and (is_function or only_counts))):
            break
        line = caller
    return line


def _is_under(asker: Line, line: Line) -> bool:
    return any(at.call.owner == asker.call.owner for at in (line, *line.call.stack()))


def _at(design: Design, line: Line | None) -> Owner:
    return Owner(line.call.owner, design.place_of_line(line)) if line else Owner()
