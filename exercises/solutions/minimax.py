from functools import cache

from lldtictactoe import Board, Mark, Move
from lldtictactoe.proof import all_lines

LINES = all_lines(3, 3)
CELLS = frozenset(Board().empty_cells())

Cells = frozenset[Move]


@cache
def value(mine: Cells, theirs: Cells) -> int:
    """1, 0 or -1, for the player to move."""
    if any(line <= theirs for line in LINES):
        return -1
    return max((-value(theirs, mine | {cell}) for cell in CELLS - mine - theirs), default=0)


class MyMinimax:
    def choose(self, board: Board, me: Mark) -> Move:
        mine = frozenset(cell for cell in CELLS if board[cell] == me)
        theirs = frozenset(cell for cell in CELLS if board[cell] == me.other)
        return max(board.empty_cells(), key=lambda cell: -value(theirs, mine | {cell}))
