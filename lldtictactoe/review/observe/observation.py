"""What was seen of a design. Whatever a crash or an endless loop hid stays empty."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from types import CodeType
from typing import Any, NamedTuple

from lldtictactoe.problems.scenarios import Scenarios
from lldtictactoe.review.observe.heap import Field
from lldtictactoe.review.observe.moves import MoveAnswer
from lldtictactoe.review.observe.tracer import Line, Trace, TracedCall
from lldtictactoe.running.failure import Failure

Key = tuple[str | None, str]
"""A field's owner and its name."""
State = dict[Key, list[Hashable]]
"""A frozen copy of each field's value, in each object that has the field."""


class WatchedMove(NamedTuple):
    answer: MoveAnswer
    trace: Trace


class Link(NamedTuple):
    """One object's field holds objects of another class, or closures of a function."""

    holder: type | str
    held: type | str
    number: int
    owns: bool
    """The held objects cannot be reached from the game by a shorter way."""


class Leak(NamedTuple):
    method: CodeType
    shallow: bool
    """It gives a new outer list, with the live rows inside."""


@dataclass
class Observation:
    scenarios: Scenarios
    failure: Failure | None = None

    wins: list[list[WatchedMove]] = field(default_factory=list)
    no_win: list[WatchedMove] = field(default_factory=list)
    off_board: list[WatchedMove] = field(default_factory=list)
    taken: list[WatchedMove] = field(default_factory=list)
    after_end: list[WatchedMove] = field(default_factory=list)
    undos: list[WatchedMove] = field(default_factory=list)
    reading: Trace = field(default_factory=Trace)
    """Of one call to `mark_at`."""

    roots: list[type | str] = field(default_factory=list)
    """What `new_game` returns, or what that wraps if it is the package's own adapter."""
    links: list[Link] = field(default_factory=list)
    members: dict[type | str, dict[str, Any]] = field(default_factory=dict)
    """Each class or closure in a game, with its fields."""
    states: list[State] = field(default_factory=list)
    """Before the game with no win, and after each of its moves."""
    cells: Field | None = None
    cell_classes: list[type] = field(default_factory=list)
    """The classes of the objects inside the cell storage."""
    cells_are_objects: bool = False
    leaks: list[Leak] = field(default_factory=list)

    shared_data: list[Field] = field(default_factory=list)
    singletons: list[type] = field(default_factory=list)
    games_are_apart: bool = False

    def steps(self) -> Iterator[WatchedMove]:
        refusals = (self.off_board, self.taken, self.after_end)
        for steps in (*self.wins, self.no_win, *refusals, self.undos):
            yield from steps

    def calls(self) -> Iterator[TracedCall]:
        for step in self.steps():
            yield from step.trace.calls

    @property
    def classes(self) -> list[type]:
        return [part for part in self.members if isinstance(part, type)]

    @property
    def winning_moves(self) -> list[WatchedMove]:
        return [steps[-1] for steps in self.wins if steps[-1].answer == MoveAnswer.WIN]

    def line_that_stores_a_mark(self) -> Line | None:
        """Where a cell is an object, the line that asks it to take the mark."""
        if not (self.cells and self.no_win):
            return None
        for line, fields in self.no_win[0].trace.writes:
            if any(f.key == self.cells.key or type(f.holder) in self.cell_classes for f in fields):
                outside = (
                    at for at in (line, *line.call.stack()) if not self.is_in_a_cell(at.call)
                )
                return next(outside, None)
        return None

    def is_in_a_cell(self, call: TracedCall) -> bool:
        """Is it a method of an object inside the cell storage, such as a cell or a piece?"""
        return any(base.__name__ == call.owner for cls in self.cell_classes for base in cls.__mro__)


def name_of(part: type | str) -> str:
    return part if isinstance(part, str) else part.__name__
