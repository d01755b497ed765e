"""Makes a move on a game, and holds what a few short games showed. What a crash hid stays empty."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import partial
from inspect import iscoroutine
from typing import Any, NamedTuple

from lldtictactoe.foundation import any_game
from lldtictactoe.inspection.heap import Field
from lldtictactoe.problems.problem import Arguments, Scenarios
from lldtictactoe.referee.playing.adapter import Adapter
from lldtictactoe.review.observe.leaks import Leak
from lldtictactoe.review.observe.record import Line, Record, Trace
from lldtictactoe.running.failure import Failure, objection
from lldtictactoe.running.tracing import tracing

Key = tuple[str | None, str]
"""The name of a field's owner, and of the field."""
State = dict[Key, list[Hashable]]
"""A frozen copy of each field's value, in each object that has the field."""


class MoveAnswer(Enum):
    OK = auto()
    WIN = auto()
    DRAW = auto()
    REFUSED = auto()
    UNCLEAR = auto()
    """A crash, or something that the protocol does not allow."""


def play(scenarios: Scenarios, game: Any, move: Arguments) -> object:
    """Make one move on the game, and return what it answers."""
    if not isinstance(game, Adapter):
        result = getattr(game, scenarios.method)(*move)
        if iscoroutine(result):
            result.close()
            raise objection(f"`{scenarios.method}` is `async`, and the review cannot wait for it.")
        return result
    # `adapt` reads every cell before and after a move. That is not the design's doing.
    cell, game.cell = game.cell, partial(_untraced, game.cell)
    try:
        return getattr(game, scenarios.method)(*move)
    finally:
        game.cell = cell


def _untraced(function: Callable[..., object], *arguments: object) -> object:
    with tracing(None):
        return function(*arguments)


def answer_to(action: Callable[[], object]) -> MoveAnswer:
    try:
        word = any_game.read_result(action(), "play")
    except Failure:
        raise
    except (Exception, SystemExit) as error:
        is_meant = any_game.is_deliberate(error) or isinstance(error, NotImplementedError)
        return MoveAnswer.REFUSED if is_meant else MoveAnswer.UNCLEAR
    return MoveAnswer[word] if word in any_game.ACCEPTED else MoveAnswer.REFUSED


class WatchedMove(NamedTuple):
    answer: MoveAnswer
    trace: Trace


@dataclass
class Observation:
    scenarios: Scenarios
    record: Record = field(default_factory=Record)
    failure: Failure | None = None

    start: Trace = field(default_factory=Trace)
    """Of one call to `new_game`."""
    wins: list[list[WatchedMove]] = field(default_factory=list)
    no_win: list[WatchedMove] = field(default_factory=list)
    off_board: list[WatchedMove] = field(default_factory=list)
    taken: list[WatchedMove] = field(default_factory=list)
    after_end: list[WatchedMove] = field(default_factory=list)
    undos: list[WatchedMove] = field(default_factory=list)
    reading: Trace = field(default_factory=Trace)
    """Of one call to `mark_at`."""
    computer_turns: list[Trace] = field(default_factory=list)

    uses_adapt: bool = False
    """Whether `new_game` returns this package's adapter."""
    states: list[State] = field(default_factory=list)
    """Before the game with no win, and after each of its moves."""
    cells: Field | None = None
    cell_classes: list[type] = field(default_factory=list)
    """The classes of any objects inside the cell storage, such as cells or pieces."""
    leaks: list[Leak] = field(default_factory=list)
    shared_data: list[Field] = field(default_factory=list)
    singletons: list[type] = field(default_factory=list)

    def traces(self) -> list[Trace]:
        """Return those of every move and undo."""
        games = (*self.wins, self.no_win, self.off_board, self.taken, self.after_end, self.undos)
        return [move.trace for moves in games for move in moves]

    @property
    def winning_moves(self) -> list[WatchedMove]:
        return [moves[-1] for moves in self.wins if moves[-1].answer == MoveAnswer.WIN]

    def changes_in_play(self, key: Key) -> bool:
        return any(state.get(key) != self.states[0].get(key) for state in self.states)

    def live_cells(self) -> list[object]:
        """Return the objects in the cell storage that a move changes. A piece is not one."""
        touches = (touch for move in self.no_win for touch in move.trace.touches)
        changed = {
            touch.holder.cls
            for touch in touches
            if touch.changes and touch.line.call.code.co_name != "__init__"
        }
        return (
            [part for part in self.cells.holders() if type(part) in changed] if self.cells else []
        )

    def line_that_stores_a_mark(self) -> Line | None:
        """Return the line that changes the cells. If a cell is an object, the line that asks it."""
        if not (self.cells and self.no_win):
            return None
        for touch in self.no_win[0].trace.touches:
            is_the_storage = touch.field == self.cells.variable
            if touch.changes and (is_the_storage or touch.holder.cls in self.cell_classes):
                lines = touch.line.chain()
                return next(
                    (at for at in lines if at.call.party.cls not in self.cell_classes), None
                )
        return None
