"""Exercise 3: a board that stores marks and guards its own cells."""

from collections.abc import Callable
from typing import Any

from lldtictactoe.board import Mark
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.referee.diagnosis.mistakes import game_mistakes
from lldtictactoe.referee.games import Referee
from lldtictactoe.referee.playing.drivers import CellsDriver
from lldtictactoe.referee.rules import Cell, GameSymptom, Outcome, ReferenceGame, Setup, Step
from lldtictactoe.referee.scripts.mix import Mix
from lldtictactoe.running.failure import objection

# With K above the size nobody wins, so these boards fill up.
SETUPS = [Setup(size, size, size + 1) for size in (1, 2, 3, 4, 5, 6, 12)]


class BoardDriver(CellsDriver):
    reading = "board[{}, {}]"

    def __init__(self, make_board: Callable[[int], Any], setup: Setup) -> None:
        self.setup, self.board = setup, make_board(setup.rows)
        self.read = lambda row, col: self.board[row, col]

    def step(self, step: Step, outcome: Outcome, reference: ReferenceGame) -> None:
        if isinstance(step, str):
            if outcome.cell:
                self.board.clear(*outcome.cell)
            return
        board, mark, (row, col) = self.board, Mark(outcome.mark), step
        place = f"place({mark}, {row}, {col})"
        on_board = reference.setup.holds(step)
        symptom = "" if on_board else GameSymptom.ACCEPTS
        _expect(f"in_bounds({row}, {col})", board.in_bounds(row, col), on_board, symptom)
        if not on_board:
            _expect_error(IndexError, f"board[{row}, {col}]", lambda: board[row, col])
            _expect_error(IndexError, place, lambda: board.place(mark, row, col))
        elif "OCCUPIED" in outcome.results:
            _expect_error(ValueError, place, lambda: board.place(mark, row, col))
        elif outcome.cell:
            board.place(mark, row, col)

    def look(self, reference: ReferenceGame, cells: list[Cell]) -> None:
        super().look(reference, cells)
        _expect("is_full()", self.board.is_full(), len(reference.marks) == reference.setup.area)


def _expect(call: str, said: object, right: bool, symptom: str = "") -> None:
    if bool(said) != right:
        advice = " Is a `return` missing?" if said is None else ""
        text = f"`{call}` should be {right}, but it returned {said!r:.60}.{advice}"
        raise objection(text, symptom)


def _expect_error(kind: type[Exception], call: str, attempt: Callable[[], object]) -> None:
    try:
        attempt()
    except kind:
        return
    except (LookupError, ValueError) as error:
        text = f"`{call}` should raise {kind.__name__}, but it raised {type(error).__name__}."
        raise objection(text) from None
    raise objection(f"`{call}` should raise {kind.__name__}, but it did not.", GameSymptom.ACCEPTS)


DEFINITION = Definition(
    answer="MyBoard",
    judge=Referee(
        BoardDriver,
        SETUPS,
        Mix(refusals=True, undo=True, thorough=True),
        game_mistakes(
            "shared-rows", "no-bounds-check", "negative-index", "past-the-edge", "overwrites"
        ),
    ),
    lesson="03_board_and_game",
    hints=[
        "Choose the storage first. A dictionary from `(row, col)` to the mark avoids both "
        "list traps.",
        "Write `in_bounds` next. Each coordinate has a lower limit as well as an upper one.",
        "Let `__getitem__` raise the `IndexError`. Then `place` can begin by reading "
        "`self[row, col]`, and gets the bounds check with no more code.",
    ],
    trade_off="a dictionary makes `is_full` one comparison and an empty board free. A list of "
    "lists is quicker to print, but needs a count of its own, which `clear` must keep right.",
)
