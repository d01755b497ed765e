"""Who owns each rule."""

from collections import Counter
from dataclasses import dataclass
from enum import StrEnum

from lldtictactoe.practice.review.find.decisions import Decisions
from lldtictactoe.practice.review.find.design import Design
from lldtictactoe.practice.review.find.turn import first_to_know_the_mover, turn_field
from lldtictactoe.practice.review.observe.code import class_of
from lldtictactoe.practice.review.observe.observation import Step
from lldtictactoe.practice.review.observe.scripts import Answer
from lldtictactoe.practice.review.observe.source import Place
from lldtictactoe.practice.review.observe.tracer import Line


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
    seen, decisions = design.seen, Decisions(design.seen)
    turn = _turn(design)
    return {
        Rule.CELLS: _cells(design),
        Rule.TURN: turn,
        Rule.BOUNDS: _refuser(design, decisions, seen.off_board[-1:]),
        Rule.TAKEN: _refuser(design, decisions, seen.taken[-1:]),
        Rule.WIN: _win(design, decisions, turn.name),
        Rule.END: _refuser(design, decisions, seen.after_end),
    }


def _cells(design: Design) -> Owner:
    cells = design.seen.cells
    if cells is None:
        return Owner()
    return Owner(cells.owner, design.place_of_field(cells.key), "a module's variable")


def _turn(design: Design) -> Owner:
    if key := turn_field(design.seen):
        return Owner(key[0], design.place_of_field(key), "a module's variable")
    return _at(design, first_to_know_the_mover(design.seen))


def _refuser(design: Design, decisions: Decisions, steps: list[Step]) -> Owner:
    if not steps:
        return Owner()
    if steps[0].answer != Answer.REFUSED:
        crashed = steps[0].answer == Answer.UNCLEAR
        raised = any(call.raised for call in steps[0].trace.calls)
        if crashed and not raised:
            return Owner()
        return Owner(instead=f"nobody: the move {'crashes' if crashed else 'is accepted'}")
    return _at(design, decisions.refusal(*steps) or decisions.refusal(steps[0]))


def _win(design: Design, decisions: Decisions, turn_keeper: str | None) -> Owner:
    """Rows, columns and diagonals may each have a class. Then it is whoever asks them all."""
    flow = {turn_keeper, *design.entrances()}
    lines = [
        _past_helpers(line, step, flow)
        for step in design.seen.winning_moves
        if (line := decisions.win(step))
    ]
    names = {line.call.owner for line in lines}
    if len(names) <= 1:
        return _at(design, lines[0] if lines else None)
    for caller in (lines[0], *lines[0].call.stack()):
        asks_all = all(caller.call.owner in _owners_above(line) for line in lines)
        if asks_all and caller.call.owner not in flow:
            return _at(design, caller)
    return Owner(design.shared_base(names), _at(design, lines[0]).place, _several(names))


def _past_helpers(line: Line, step: Step, flow: set[str | None]) -> Line:
    """A function that tests one line, or a method that counts one, works for its caller."""
    times = Counter(call.code for call in step.trace.calls)
    while caller := line.call.caller:
        call = line.call
        is_function = class_of(call.code) is None
        serves_a_rule = class_of(caller.call.code) and caller.call.owner not in flow
        if not (serves_a_rule and (is_function or type(call.result) is int)) and not (
            is_function and times[call.code] > 1
        ):
            break
        line = caller
    return line


def _owners_above(line: Line) -> set[str | None]:
    return {above.call.owner for above in (line, *line.call.stack())}


def _several(names: set[str | None]) -> str:
    return "shared by " + ", ".join(f"`{name}`" for name in sorted(filter(None, names)))


def _at(design: Design, line: Line | None) -> Owner:
    return Owner(line.call.owner, design.place_of_line(line)) if line else Owner()
