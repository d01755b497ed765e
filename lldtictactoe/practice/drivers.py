"""A driver plays the steps of a script on one kind of answer, and objects if it goes wrong."""

from collections.abc import Callable
from itertools import starmap
from operator import index
from typing import Any

from lldtictactoe import any_game
from lldtictactoe.board import Board, Mark
from lldtictactoe.practice.crashes import describe_crash, objection
from lldtictactoe.practice.feedback.message import sketch
from lldtictactoe.practice.rules import Cell, Outcome, ReferenceGame, Setup, Step
from lldtictactoe.reads import WatchedBoard

FACTS = {
    "ok": "the last move is legal and the game goes on",
    "win": "the last move wins",
    "draw": "the last move fills the board for a draw",
    "taken": "the last move is on a taken cell and must be refused",
    "negative": "the last move is off the board and must be refused",
    "past-edge": "the last move is off the board and must be refused",
    "after-end": "the game was already over, so the last move must be refused",
    "several": "the game was already over, so the last move must be refused",
}


class Driver:
    """Made once for each script, from the answer and the setup."""

    def step(self, step: Step, outcome: Outcome, reference: ReferenceGame) -> None:
        """Take one step. The reference has already taken it."""

    def look(self, reference: ReferenceGame, cells: list[Cell]) -> None:
        """Check these cells, and whatever else can be seen without changing anything."""

    def finish(self, reference: ReferenceGame) -> None:
        """The script has ended."""


class GameDriver(Driver):
    """Drives anybody's game."""

    def __init__(self, new_game: Callable[..., Any], setup: Setup) -> None:
        self.game = self.start(new_game, setup)

    def start(self, new_game: Callable[..., Any], setup: Setup) -> Any:
        return new_game(setup.rows, setup.k)

    def move(self, cell: Cell, outcome: Outcome, reference: ReferenceGame) -> object:
        return self.game.play(*cell)

    def step(self, step: Step, outcome: Outcome, reference: ReferenceGame) -> None:
        if isinstance(step, str):
            try:
                getattr(self.game, step)()
            except ValueError:
                if outcome.situation != "idle":
                    raise
            return
        try:
            result = any_game.read_result(self.move(step, outcome, reference), "play")
        except ValueError as error:
            if "REFUSED" not in outcome.results:
                text = f"{FACTS[outcome.situation]}, but {describe_crash(error).text}"
                raise objection(text, "refuses") from None
            return
        if result not in outcome.results:
            if outcome.cell and result in any_game.ACCEPTED:  # Wrong marks explain a wrong answer.
                compare_cells(
                    reference, reference.setup.cells(), self.game.mark_at, "mark_at({}, {})"
                )
            self._object(result, outcome)

    def look(self, reference: ReferenceGame, cells: list[Cell]) -> None:
        marks = reference.setup.marks
        compare_cells(reference, cells, self.game.mark_at, "mark_at({}, {})")
        if (winner := any_game.winner(self.game, marks)) != reference.winner:
            text = f"`winner` should be {reference.winner}, but your game says {winner}."
            raise objection(text, "winner", winner)

    def _object(self, result: str, outcome: Outcome) -> None:
        text = f"{FACTS[outcome.situation]}, but your game answered {result}."
        if result not in any_game.ACCEPTED:
            if "REFUSED" in outcome.results:
                text += f" The reason should be {outcome.results[0]}."
            raise objection(text, "refuses")
        if "REFUSED" in outcome.results:
            raise objection(text, "accepts")
        raise objection(text, f"answers {result}")


class CheckerDriver(Driver):
    """Drives a win checker, as Game would."""

    def __init__(self, factory: Callable[..., Any], setup: Setup) -> None:
        self.checker = factory(setup.rows, setup.k)
        self.board = WatchedBoard(setup.rows, setup.k)

    def step(self, step: Step, outcome: Outcome, reference: ReferenceGame) -> None:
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
        if bool(said) != (outcome.situation == "win"):
            text = f"{FACTS[outcome.situation]}, but `placed` returned {said!r:.60}."
            if said is None:
                raise objection(f"{text} Is a `return` missing?")
            raise objection(text, win_symptom(bool(said), reference))
        self.count_reads(len(self.board.reads), reference.setup)

    def count_reads(self, reads: int, setup: Setup) -> None:
        """Object if the task limits how many cells a move may read."""


class StrategyDriver(Driver):
    """Asks a strategy for its move in the position where the script ends."""

    def __init__(self, make_strategy: Callable[[], Any], setup: Setup) -> None:
        self.strategy = make_strategy()

    def finish(self, reference: ReferenceGame) -> None:
        if reference.over:
            return
        board = Board(reference.setup.rows, reference.setup.k)
        for (row, col), mark in reference.marks.items():
            board.place(Mark(mark), row, col)
        choice = self.strategy.choose(board, Mark(reference.to_move))
        if choice is None:
            raise objection("`choose` returned None. Is a `return` missing?")
        try:
            row, col = map(index, choice)
        except (TypeError, ValueError):
            text = f"`choose` returned {choice!r:.60}, but it must return a row and a column."
            raise objection(text) from None
        cell = (row, col)
        if cell in reference.marks or not reference.setup.holds(cell):
            raise objection(
                f"your strategy chose {cell} for {reference.to_move}, which is not a free cell."
            )
        self.weigh(cell, reference)

    def weigh(self, cell: Cell, reference: ReferenceGame) -> None:
        """Object if the task asks for a better move than this free cell."""


def win_symptom(said_win: bool, reference: ReferenceGame) -> str:
    """What a game would have answered on this advice, so that a checker is diagnosed like one."""
    if said_win:
        return "answers WIN"
    return "answers DRAW" if len(reference.marks) == reference.setup.area else "answers OK"


def compare_cells(
    reference: ReferenceGame, cells: list[Cell], read: Callable[[int, int], object], call: str
) -> None:
    """Object unless `read` gives the right mark for each cell. `call` is how to name a read."""
    if list(starmap(read, cells)) == list(map(reference.marks.get, cells)):
        return  # The quick way, for strings and None.

    def seen(row: int, col: int) -> str | None:
        return any_game.read_mark(read(row, col), call.format(row, col), reference.setup.marks)

    for cell in cells:
        if seen(*cell) != (mark := reference.marks.get(cell)):
            rows, cols = range(reference.setup.rows), range(reference.setup.cols)
            grid = [[seen(row, col) for col in cols] for row in rows]
            text = f"`{call.format(*cell)}` should be {mark}, but it is {seen(*cell)}."
            if _is_wrong_turn(grid, reference):
                text = f"it was {mark}'s turn, but your game put {seen(*cell)} on {cell}."
                raise objection(text, "wrong turn")
            raise objection(f"{text} Your board is:\n{sketch(grid)}", "marks", grid)


def _is_wrong_turn(grid: list[list[str | None]], reference: ReferenceGame) -> bool:
    """Is the only difference that the latest mark is another player's?"""
    wrong = [
        (r, c) for r, c in reference.setup.cells() if grid[r][c] != reference.marks.get((r, c))
    ]
    return wrong == list(reference.marks)[-1:] and grid[wrong[0][0]][wrong[0][1]] is not None
