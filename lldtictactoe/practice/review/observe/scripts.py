"""The short games that a review plays, for each problem."""

import sys
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import Any

from lldtictactoe import any_game
from lldtictactoe.notation import read_moves
from lldtictactoe.practice.adapter import Adapter
from lldtictactoe.practice.crashes import Failure
from lldtictactoe.practice.interview.problem import Problem

Move = tuple[int, ...]


class Answer(Enum):
    OK = auto()
    WIN = auto()
    DRAW = auto()
    REFUSED = auto()
    UNCLEAR = auto()
    """A crash, or something that the protocol does not allow."""


@dataclass(frozen=True)
class Scripts:
    method: str
    classic: tuple[int, ...]
    """The arguments of `new_game`. The last is K."""
    wins: list[list[Move]]
    """X wins each with the last move, in a different direction."""
    no_win: list[Move]
    """The first win's near miss comes first. It ends in a draw, where a short game can."""
    off_board: list[Move]
    taken: list[Move]
    three_marks: list[list[Move]]
    """Three moves; the same with another first move; and the same with another last move."""
    first_cell: tuple[int, int]
    """Where the first of those moves lands."""
    square: Callable[[int, int], tuple[int, ...]]
    """The arguments of `new_game` for N and K."""
    far_win: Callable[[int, int], list[Move]]
    """For N and K: X wins in the last row, at the far end."""

    def play(self, game: Any, move: Move) -> object:
        if not isinstance(game, Adapter):
            return getattr(game, self.method)(*move)
        # `adapt` reads every cell before and after a move. That is not the design's doing.
        cell, game.cell = game.cell, partial(_untraced, game.cell)
        try:
            return getattr(game, self.method)(*move)
        finally:
            game.cell = cell


def _untraced(function: Callable[..., object], *arguments: object) -> object:
    tracer = sys.gettrace()
    sys.settrace(None)
    try:
        return function(*arguments)
    finally:
        sys.settrace(tracer)


def _cells(text: str) -> list[Move]:
    return list(read_moves(text))


def _columns(text: str) -> list[Move]:
    return [(int(col),) for col in text]


def _far_cells(n: int, k: int) -> list[Move]:
    moves: list[Move] = [(row, col) for col in range(n - k, n) for row in (n - 1, n - 2)]
    return moves[:-1]


SCRIPTS = {
    Problem.TIC_TAC_TOE: Scripts(
        method="play",
        classic=(3, 3),
        wins=[_cells("00 10 01 11 02"), _cells("00 01 10 11 20"), _cells("00 01 11 02 22")],
        no_win=_cells("00 10 01 02 12 11 20 21 22"),
        off_board=_cells("00 10 33"),
        taken=_cells("00 10 00"),
        three_marks=[_cells("00 11 22"), _cells("01 11 22"), _cells("00 11 21")],
        first_cell=(0, 0),
        square=lambda n, k: (n, k),
        far_win=_far_cells,
    ),
    Problem.CONNECT_FOUR: Scripts(
        method="drop",
        classic=(6, 7, 4),
        wins=[_columns("0011223"), _columns("0101010")],
        no_win=_columns("001122435566"),
        off_board=_columns("017"),
        taken=_columns("0000000"),
        three_marks=[_columns("036"), _columns("136"), _columns("035")],
        first_cell=(5, 0),
        square=lambda n, k: (n, n, k),
        far_win=lambda n, k: [(col,) for _, col in _far_cells(n, k)],
    ),
}


def answer_to(action: Callable[[], object]) -> Answer:
    try:
        word = any_game.read_result(action(), "play")
    except Failure:
        raise
    except (Exception, SystemExit) as error:
        return Answer.REFUSED if any_game.is_deliberate(error) else Answer.UNCLEAR
    return Answer[word] if word in any_game.ACCEPTED else Answer.REFUSED
