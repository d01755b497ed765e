"""Drivers, which make a script's moves on one kind of answer and raise `Failure` at a mistake."""

from collections.abc import Callable
from contextlib import suppress
from operator import index
from typing import Any, NamedTuple

from lldtictactoe.board import Board, Mark
from lldtictactoe.foundation import any_game
from lldtictactoe.foundation.whose_code import is_library
from lldtictactoe.reads import WatchedBoard
from lldtictactoe.referee.rules import (
    Cell,
    GameSymptom,
    Marks,
    Outcome,
    ReferenceGame,
    Setup,
    Situation,
    Step,
    as_grid,
)
from lldtictactoe.referee.scripts.script import fact, sketch
from lldtictactoe.running.crashes import describe_crash, known_as
from lldtictactoe.running.failure import Failure, Status, objection

HOW_TO_REFUSE = "To refuse, return the reason, or raise ValueError or a class of your own."


class Choice(NamedTuple):
    """The move that a strategy chose, and a better one."""

    chosen: Cell
    right: Cell


class Driver:
    """The base of all drivers. One is made for each script, from the answer and the setup."""

    called = ""
    """The method that the latest step called."""
    said: object = None
    """What that method answered."""

    def step(self, step: Step, outcome: Outcome, reference: ReferenceGame) -> None:
        """Take one step. The reference has already taken it."""

    def look(self, reference: ReferenceGame, cells: list[Cell]) -> None:
        """Check these cells, and whatever else can be seen without changing anything."""

    def finish(self, reference: ReferenceGame) -> None:
        """Make any last check, now that the script has ended."""

    def marks(self, reference: ReferenceGame) -> Marks:
        """Return the board as the answer has it."""
        return dict(reference.marks)

    def caption(self) -> str:
        """Say what the answer gave at the latest step, to go under its board."""
        if isinstance(self.said, any_game.NoChange):
            return "No cell of yours changes."
        return "Yours." if self.said is None else f"Your {self.called}() answers {self.said!s:.30}."


class CellsDriver(Driver):
    """The base of drivers for an answer that keeps the cells itself."""

    reading = "mark_at({}, {})"
    read: Callable[[int, int], object]
    setup: Setup

    def mark_at(self, cell: Cell) -> str | None:
        return any_game.read_mark(self.read(*cell), self.reading.format(*cell), self.setup.marks)

    def marks(self, reference: ReferenceGame) -> Marks:
        return {cell: mark for cell in self.setup.cells() if (mark := self.mark_at(cell))}

    def look(self, reference: ReferenceGame, cells: list[Cell]) -> None:
        read, right = self.read, reference.marks.get
        for cell in cells:  # The first test is quick. The second also reads enums and blanks.
            if read(*cell) != right(cell) and self.mark_at(cell) != right(cell):
                raise self._wrong_mark(cell, reference)

    def _wrong_mark(self, cell: Cell, reference: ReferenceGame) -> Failure:
        seen, right = self.marks(reference), reference.marks.get(cell)
        if cell == reference.placed and cell in seen and seen | {cell: right} == reference.marks:
            text = f"it was {right}'s turn, but your game put {seen[cell]} on {cell}."
            return objection(text, GameSymptom.WRONG_TURN, seen)
        text = f"`{self.reading.format(*cell)}` should be {right}, but it is {seen.get(cell)}."
        board = sketch(as_grid(seen, self.setup))
        return objection(f"{text} Your board is:\n{board}", GameSymptom.MARKS, seen)


class GameDriver(CellsDriver):
    """Drives a game that has `play`, `mark_at` and `winner`."""

    method = "play"

    def __init__(self, new_game: Callable[..., Any], setup: Setup) -> None:
        self.setup, self.game = setup, self.start(new_game, setup)
        self.read = self.game.mark_at

    def start(self, new_game: Callable[..., Any], setup: Setup) -> Any:
        return new_game(setup.rows, setup.k)

    def move(self, cell: Cell, outcome: Outcome, reference: ReferenceGame) -> object:
        return self.game.play(*cell)

    def step(self, step: Step, outcome: Outcome, reference: ReferenceGame) -> None:
        self.called, self.said = step if isinstance(step, str) else self.method, None
        try:
            if isinstance(step, str):
                getattr(self.game, step)()
                return
            result = self.move(step, outcome, reference)
        except Exception as error:
            self.raised(error, outcome, reference)
            self.said = "REFUSED"
            return
        self.said = result
        if result in outcome.results:
            return
        if isinstance(result, any_game.NoChange):
            raise objection(f"{fact(outcome, self.setup)}, but {result.how}", GameSymptom.REFUSES)
        self.said = word = any_game.read_result(result, self.called)  # It may be an enum.
        if word not in outcome.results:
            raise self._wrong_result(word, step, outcome, reference)

    def raised(self, error: Exception, outcome: Outcome, reference: ReferenceGame) -> None:
        """Return if the game raised this to refuse a move that must be refused. Otherwise, fail."""
        is_due = outcome.refused or outcome.situation == Situation.IDLE
        if is_due and any_game.is_refusal(error):
            return
        is_unwritten = isinstance(error, NotImplementedError)
        if is_unwritten and not outcome.refused:
            raise error  # The trials know whether this method has ever worked.
        crash = describe_crash(error, is_started=True)
        place = any_game.origin(error).tb_frame.f_code.co_filename
        if any_game.is_refusal(error):
            text = f"{fact(outcome, self.setup)}, but {crash.text}"
            raise Failure(Status.FAILED, text, GameSymptom.REFUSES, error=error)
        if is_due and (is_unwritten or any_game.is_deliberate(error)) and not is_library(place):
            raise Failure(crash.status, f"{crash.text}\n{HOW_TO_REFUSE}", error=error)
        raise crash

    def look(self, reference: ReferenceGame, cells: list[Cell]) -> None:
        super().look(reference, cells)
        if len(cells) <= 1 and self.setup.rows > 6:
            return  # `winner` may scan a large board, so it is read only with all the cells.
        if (winner := any_game.winner(self.game, self.setup.marks)) != reference.winner:
            text = f"`winner` should be {reference.winner}, but your game says {winner}."
            raise objection(text, GameSymptom.WINNER, winner)

    def caption(self) -> str:
        winner = any_game.winner(self.game, self.setup.marks)
        return f"{super().caption()} Your winner: {winner or 'none'}."

    def _wrong_result(
        self, word: str, step: Cell, outcome: Outcome, reference: ReferenceGame
    ) -> Failure:
        text = f"{fact(outcome, self.setup)}, but your game answered {word}."
        if word in any_game.REFUSALS:
            advice = f" The reason should be {outcome.results[0]}." if outcome.refused else ""
            return objection(text + advice, GameSymptom.REFUSES, word)
        if outcome.refused:
            return objection(text, GameSymptom.ACCEPTS, self.marks(reference) | self._stray(step))
        super().look(reference, self.setup.cells())  # Report a misplaced mark first, if any.
        if word == "WIN" or reference.winner:
            return objection(text, win_symptom(word == "WIN"), word)
        return objection(
            text, GameSymptom.FALSE_DRAW if word == "DRAW" else GameSymptom.MISSED_DRAW
        )

    def _stray(self, cell: Cell) -> Marks:
        """Return the mark at a cell that is off the board, where a dictionary may have put one."""
        with suppress(Exception):
            return {cell: mark} if (mark := self.mark_at(cell)) else {}
        return {}


class OwnRefusalsDriver(GameDriver):
    """Drives a game that must refuse a bad move itself, and not let its board's error escape."""

    def raised(self, error: Exception, outcome: Outcome, reference: ReferenceGame) -> None:
        super().raised(error, outcome, reference)
        raiser = any_game.origin(error).tb_frame.f_locals.get("self")
        if outcome.refused and hasattr(raiser, "place") and not hasattr(raiser, "play"):
            text = f"{fact(outcome, self.setup)} with {outcome.results[0]}, but the board's error "
            raise objection(f"{text}escaped: {describe_crash(error).text}", GameSymptom.ACCEPTS)


@known_as("Board")
class CheckersBoard(WatchedBoard):
    """The board that a learner's win checker is handed."""


class CheckerDriver(Driver):
    """Drives a win checker, as `Game` would."""

    def __init__(self, factory: Callable[..., Any], setup: Setup) -> None:
        self.checker = factory(setup.rows, setup.k)
        self.board = CheckersBoard(setup.rows, setup.k)

    def step(self, step: Step, outcome: Outcome, reference: ReferenceGame) -> None:
        self.called, self.said = "", None
        if outcome.cell is None:
            return
        mark, (row, col) = Mark(outcome.mark), outcome.cell
        if step == "undo":
            self.board.clear(row, col)
            self.checker.removed(self.board, mark, row, col)
            return
        self.board.place(mark, row, col)
        self.board.reads.clear()
        said = self.checker.placed(self.board, mark, row, col)
        self.called, self.said = "placed", said
        if bool(said) != bool(reference.winner):
            text = f"{fact(outcome, reference.setup)}, but `placed` returned {said!r:.60}."
            if said is None:
                raise objection(f"{text} Is a `return` missing?")
            raise objection(text, win_symptom(bool(said)))
        self.count_reads(len(self.board.reads), reference.setup)

    def count_reads(self, reads: int, setup: Setup) -> None:
        """Raise `Failure` if the task limits how many cells a move may read, and this is more."""


class StrategyDriver(Driver):
    """Asks a strategy for its move in the position where the script ends."""

    def __init__(self, make_strategy: Callable[[], Any], setup: Setup) -> None:
        self.strategy = make_strategy()

    def finish(self, reference: ReferenceGame) -> None:
        if reference.over:
            return
        board, me = Board(reference.setup.rows, reference.setup.k), reference.to_move
        for (row, col), mark in reference.marks.items():
            board.place(Mark(mark), row, col)
        choice = self.strategy.choose(board, Mark(me))
        if choice is None:
            raise objection("`choose` returned None. Is a `return` missing?")
        try:
            row, col = map(index, choice)
        except (TypeError, ValueError):
            text = f"`choose` returned {choice!r:.60}, but it must return a row and a column."
            raise objection(text) from None
        if (row, col) not in reference.free():
            raise objection(f"your strategy chose {row, col} for {me}, which is not a free cell.")
        self.weigh((row, col), reference)

    def weigh(self, cell: Cell, reference: ReferenceGame) -> None:
        """Raise `worse_move(...)` if the task asks for a better move than this free cell."""


def worse_move(text: str, symptom: str, game: ReferenceGame, chosen: Cell, right: Cell) -> Failure:
    """Return the failure for a strategy that chose one cell, and should have chosen another."""
    board = sketch(as_grid(game.marks | {right: game.to_move}, game.setup))
    return objection(f"{text} It should have played:\n{board}", symptom, Choice(chosen, right))


def win_symptom(said_win: bool) -> GameSymptom:
    return GameSymptom.FALSE_WIN if said_win else GameSymptom.MISSED_WIN
