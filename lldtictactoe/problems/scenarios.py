"""What the design review plays on a game while it watches."""

from collections.abc import Callable
from dataclasses import dataclass

from lldtictactoe.any_game import NewGame

Arguments = tuple[int, ...]
"""Those of one call: a row and a column, say, or just a column."""


@dataclass(frozen=True, eq=False)
class Scenarios:
    method: str
    """The name of the method that makes a move."""
    classic: Arguments
    """The arguments of `new_game` for the usual board. The last is K."""
    wins: list[list[Arguments]]
    """Games that the last move wins, in several directions. O wins the last of them."""
    no_win: list[Arguments]
    """A game that starts like the first win, but is blocked. If it can, it ends in a draw."""
    off_board: list[Arguments]
    """A game whose last move is off the board."""
    taken: list[Arguments]
    """A game whose last move has no free cell to go to."""
    three_marks: list[list[Arguments]]
    """Three moves; the same with another first move; and the same with another last move."""
    first_cell: tuple[int, int]
    """Where the first of those moves lands."""
    square: Callable[[int, int], Arguments]
    """Gives the arguments of `new_game` for an N×N board and K."""
    far_win: Callable[[int, int], list[Arguments]]
    """Gives, for N and K, a game that X wins at the far end of the last row."""
    full_board: Callable[[int, int], list[Arguments]]
    """Gives, for N and K, a game that fills the board with no win. N is a multiple of four."""
    computers_choice: object
    """What a computer player may answer after the first move of `no_win`."""
    model_name: str
    model: Callable[[], NewGame]
    """Gives the `new_game` of the design beside which the cost of a move is shown."""
