"""Drives a game that is given a computer player, whose choices are the script's moves for O."""

from collections.abc import Callable
from typing import Any

from lldtictactoe.board import Move
from lldtictactoe.foundation.any_game import read_mark
from lldtictactoe.referee.playing.drivers import GameDriver
from lldtictactoe.referee.rules import Cell, Outcome, ReferenceGame
from lldtictactoe.running.crashes import known_as
from lldtictactoe.running.failure import objection

COMPUTER_NOTE = "O's moves are the computer's choices, played by `play_computer_turn()`."


@known_as("Computer")
class HandedComputer:
    """What the learner's game is given. It has `choose`, and none of the driver's other methods."""

    def __init__(self, choose: Callable[[Any, Any], Any]) -> None:
        self._choose = choose

    def choose(self, board: Any, me: Any) -> Any:
        return self._choose(board, me)


class ScriptedComputerDriver(GameDriver):
    """A driver that is also O's strategy. It chooses what the script says, even a bad cell."""

    _order: tuple[Cell, list[list[str | None]]] | None = None
    """The cell to choose and the grid to expect, while the game is due to ask for a move."""

    @property
    def computer(self) -> HandedComputer:
        return HandedComputer(self.choose)

    def move(self, cell: Cell, outcome: Outcome, reference: ReferenceGame) -> object:
        if outcome.mark != "O" or "GAME_OVER" in outcome.results:
            return super().move(cell, outcome, reference)
        before = reference.grid()
        if outcome.cell:
            before[outcome.cell[0]][outcome.cell[1]] = None
        self._order, self.called = (cell, before), "play_computer_turn"
        result = self.game.play_computer_turn()
        if self._order:
            raise objection("`play_computer_turn` did not ask the computer that it was given.")
        free = reference.free()
        if len(free) > 1 and all(self.mark_at(cell) == "O" for cell in free):
            raise objection(
                "the computer wrote on its board, and your game changed. Hand it a copy."
            )
        return result

    def choose(self, board: Any, me: Any) -> Cell:
        if self._order is None:
            raise objection(
                "the computer must be asked once, by `play_computer_turn`, and at no other time."
            )
        (cell, before), self._order = self._order, None
        try:
            seen = [[read_mark(mark, "A cell") for mark in row] for row in self.rows_of(board)]
        except (AttributeError, TypeError):
            seen = None
        if seen != before or read_mark(me, "me") != "O":
            raise objection(
                f'the computer should be given the position as the task describes, and "O", '
                f"but it got {board!r:.120} and {me!r:.30}."
            )
        self.scribble(board)
        return Move(*cell)

    def rows_of(self, board: Any) -> Any:
        """Return the marks, row by row, of the board that the game handed to the computer."""
        return board

    def scribble(self, board: Any) -> None:
        """Write all over that board, which shows whether the game handed over a copy."""
        for row in board:
            if isinstance(row, list):
                row[:] = ["O"] * len(row)
