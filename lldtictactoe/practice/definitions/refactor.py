from collections.abc import Callable
from typing import Any

from lldtictactoe import any_game
from lldtictactoe.board import Board, Mark, Move
from lldtictactoe.practice.crashes import objection
from lldtictactoe.practice.drivers import GameDriver
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.practice.referee import Referee
from lldtictactoe.practice.rules import Setup, squares
from lldtictactoe.practice.scripts import Mix
from lldtictactoe.win import LineScanWinChecker


class Puppet:
    """A strategy that plays what the script says, and scribbles on the board that it is given."""

    def __init__(self) -> None:
        self.move: Move | None = None
        self.expected = Board()

    def choose(self, board: Board, me: Mark) -> Move | None:
        if me != "O" or str(board) != str(self.expected):
            raise objection(
                f'the strategy should be given the current board and "O", not {board} and {me}.'
            )
        for cell in board.empty_cells():
            board.place(Mark.O, *cell)
        move, self.move = self.move, None
        return move


class PluggedGame:
    """The learner's game with a win rule for a K that it is never told, and O as a puppet."""

    def __init__(self, new_game: Callable[..., Any], setup: Setup) -> None:
        self._puppet, self._turn = Puppet(), Mark.X
        self._puppet.expected = Board(setup.rows)
        self._game = new_game(setup.rows, LineScanWinChecker(setup.rows, setup.k), self._puppet)
        self.mark_at = self._game.mark_at

    @property
    def winner(self) -> str | None:
        return any_game.winner(self._game)

    def play(self, row: int, col: int) -> str:
        computer = self._turn == Mark.O and not self.winner and not self._puppet.expected.is_full()
        self._puppet.move = Move(row, col)
        said = self._game.play_computer_turn() if computer else self._game.play(row, col)
        if computer and self._puppet.move:
            raise objection("`play_computer_turn` did not ask the strategy that it was given.")
        result = any_game.read_result(said, "play_computer_turn" if computer else "play")
        board = self._puppet.expected
        if result in any_game.ACCEPTED and board.in_bounds(row, col) and board.is_empty(row, col):
            board.place(self._turn, row, col)
            self._turn = self._turn.other
        return result


class PluggedDriver(GameDriver):
    def start(self, new_game: Callable[..., Any], setup: Setup) -> Any:
        return PluggedGame(new_game, setup)


DEFINITION = Definition(
    answer="new_game",
    judge=Referee(PluggedDriver, squares([1, 2, 3, 4, 5], any_k=True), Mix(refusals=True)),
    lesson="09_interfaces",
    hints=[
        "Take one rule at a time. Move the lines of `play` that look for a win into a class with "
        "`placed(board, mark, row, col)`, pass one to the constructor, and see that it still plays.",
        "Do the same for the lines of `play_computer_turn` that pick a cell.",
        "`play_computer_turn` should hand the strategy `self.board.copy()`, and then call `play`. "
        "That deletes its own copy of the placing and winning code.",
    ],
    trade_off="the game is shorter and knows less, and whoever creates it must now choose its "
    "rules. Default arguments keep the common case to one call.",
)
