"""Exercise 12: move the win rule and the computer's rule out of the game."""

from collections.abc import Callable
from typing import Any

from lldtictactoe.board import Board, Mark
from lldtictactoe.display.picture import board_picture
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.referee.games import Referee
from lldtictactoe.referee.playing.drivers import OwnRefusalsDriver
from lldtictactoe.referee.playing.scripted_computer import COMPUTER_NOTE, ScriptedComputerDriver
from lldtictactoe.referee.rules import Setup, squares
from lldtictactoe.referee.scripts.mix import Mix
from lldtictactoe.win import LineScanWinChecker


class PluggedDriver(ScriptedComputerDriver, OwnRefusalsDriver):
    """Hands the game a win rule for a K that the game is never told, so it must use that rule."""

    def start(self, new_game: Callable[..., Any], setup: Setup) -> Any:
        return new_game(setup.rows, LineScanWinChecker(setup.rows, setup.k), self.computer)

    def rows_of(self, board: Board) -> Any:
        return board_picture(board).grid

    def scribble(self, board: Board) -> None:
        for cell in board.empty_cells():
            board.place(Mark.O, *cell)


DEFINITION = Definition(
    answer="new_game",
    judge=Referee(
        PluggedDriver,
        squares([1, 2, 3, 4, 5], any_k=True),
        Mix(refusals=True, exhaustive=False),
        note=COMPUTER_NOTE,
    ),
    lesson="09_interfaces",
    hints=[
        "Take one rule at a time. Move the lines of `play` that look for a win into a class with "
        "`placed(board, mark, row, col)`, pass one to the constructor, and see that it "
        "still plays.",
        "Do the same for the lines of `play_computer_turn` that pick a cell.",
        "`play_computer_turn` should hand the strategy `self.board.copy()`, and then call `play`. "
        "That deletes its own copy of the placing and winning code.",
    ],
    trade_off="the game is shorter and knows less, and whoever creates it must now choose its "
    "rules. Default arguments keep the common case to one call.",
    offers_review=True,
)
