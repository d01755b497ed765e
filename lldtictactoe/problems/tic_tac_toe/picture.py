"""Sets up a learner's Tic-Tac-Toe for the clickable board."""

from lldtictactoe.any_game import NewGame, read_mark
from lldtictactoe.board import Board, Mark, Move
from lldtictactoe.problems.problem import Playable
from lldtictactoe.problems.tic_tac_toe.drivers import options
from lldtictactoe.problems.tic_tac_toe.stages import CORE, SURPRISES
from lldtictactoe.running.naming import known_as
from lldtictactoe.strategies import BlockingStrategy


def playable(new_game: NewGame, stage: str) -> Playable:
    setup = (CORE | SURPRISES)[stage].example
    if stage == "computer":
        return Playable(lambda size, k: new_game(size, k, computer=_CellChooser(k)), setup, "O")
    return Playable(lambda size, k: new_game(size, k, **options(setup)), setup, "")


@known_as("Computer")
class _CellChooser:
    """The computer player that the interviewer supplies. It wins if it can, and else blocks."""

    def __init__(self, k: int) -> None:
        self._k = k

    def choose(self, grid: list[list[object]], me: object) -> Move:
        rows = ("".join(read_mark(mark, "A cell") or "." for mark in row) for row in grid)
        return BlockingStrategy().choose(Board.parse("/".join(rows), self._k), Mark.O)
