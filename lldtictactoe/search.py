"""Perfect play, and good play where perfect play costs too much.

This is an engine, and no interview answer: it gives up plainness for speed. For a minimax that you
could write and explain, see the follow-up on perfect play.

A position is two sets of *needs*: for each side, and each line that the other has not spoiled,
the cells still needed to complete it. A set of cells is an int with one bit per cell. Boards
that differ only in cells that no longer matter are then the same position.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from lldtictactoe.board import Board, Mark, Move
from lldtictactoe.strategies import free_cells
from lldtictactoe.win import DIRECTIONS

LARGEST = 19
SOLVE_BUDGET = 15_000_000
MOVE_BUDGET = 450_000
NARROW = 6 * 6
"""With more open cells than this, and K above 3, a search ends quickly or hardly ever."""

Needs = frozenset[int]


class Solution(NamedTuple):
    value: int
    """With best play on both sides: 1 for a win, 0 for a draw, -1 for a loss."""
    move: Move


class TooLargeToSolve(ValueError):
    pass


def solve(board: Board, me: Mark) -> Solution:
    """The exact value of an open position with `me` to move, and a move that keeps that value."""
    return _Search(board, me, _budget(board)).solve()


def move_values(board: Board, me: Mark) -> dict[Move, int]:
    """The exact value, for `me`, of playing each free cell."""
    search = _Search(board, me, _budget(board))
    return {move: search.value_of(search.bit(move), -1, 1) for move in free_cells(board)}


class MinimaxStrategy:
    """Plays perfectly when a fixed amount of work is enough, else takes the most promising cell."""

    def choose(self, board: Board, me: Mark) -> Move:
        search = _Search(board, me, MOVE_BUDGET)
        with suppress(TooLargeToSolve):
            return search.solve().move
        return search.candidates()[0]


def _budget(board: Board) -> int:
    if board.size > LARGEST or (board.k > 3 and len(board.empty_cells()) > NARROW):
        return MOVE_BUDGET
    return SOLVE_BUDGET


class _Search:
    """Alpha-beta with a table. Work is counted in needs handled, so it repeats on any machine."""

    def __init__(self, board: Board, me: Mark, budget: int) -> None:
        if board.size > LARGEST:
            raise TooLargeToSolve(f"the search handles boards up to {LARGEST}×{LARGEST}")
        self._board, self._size = board, board.size
        self._budget, self._free = budget, free_cells(board)
        self._mine = frozenset(self._needs(board, me))
        self._theirs = frozenset(self._needs(board, Mark(me).other))
        if 0 in self._mine | self._theirs:
            raise ValueError("the game is already won, so there is no move to choose")
        self._bounds: dict[tuple[Needs, Needs], tuple[int, int]] = {}

    def bit(self, move: tuple[int, int]) -> int:
        return 1 << (move[0] * self._size + move[1])

    def candidates(self) -> list[Move]:
        """The moves worth trying, best first: a win, else a block, else by promise."""
        cells = _singles(self._mine) or _singles(self._theirs)
        cells = cells or _by_promise(self._mine, self._theirs)
        return [Move(*divmod(c.bit_length() - 1, self._size)) for c in cells] or self._free[:1]

    def solve(self) -> Solution:
        first, *rest = _without_mirror_images(self._board, self.candidates())
        best = Solution(self.value_of(self.bit(first), -1, 1), first)
        for move in rest:
            if (
                best.value < 1
                and (value := self.value_of(self.bit(move), best.value, 1)) > best.value
            ):
                best = Solution(value, move)
        return best

    def value_of(self, cell: int, alpha: int, beta: int) -> int:
        if cell in self._mine:
            return 1
        return -self._value(*_after(self._mine, self._theirs, cell), -beta, -alpha)

    def _value(self, mine: Needs, theirs: Needs, alpha: int, beta: int) -> int:
        """The value for the side to move: exact between alpha and beta, a bound outside them."""
        self._budget -= len(mine) + len(theirs)
        if self._budget < 0:
            raise TooLargeToSolve(
                "this position is too large to solve; MinimaxStrategy can play it"
            )
        if _singles(mine):
            return 1
        threats = _singles(theirs)
        if len(threats) > 1:
            return -1

        low, high = self._bounds.get((mine, theirs)) or _first_bounds(mine, theirs)
        if low >= beta or low == high:
            return low
        if high <= alpha:
            return high
        alpha, beta = max(alpha, low), min(beta, high)

        best = -1
        for cell in threats or _by_promise(mine, theirs):
            best = max(best, -self._value(*_after(mine, theirs, cell), -beta, -max(alpha, best)))
            if best >= beta:
                break
        # A search that was cut short proves only a bound, so the table keeps both bounds.
        self._bounds[mine, theirs] = (best if best > alpha else low, best if best < beta else high)
        return best

    def _needs(self, board: Board, mark: Mark) -> Iterator[int]:
        span = range(board.size)
        marks = {(row, col): board[row, col] for row in span for col in span}
        for row, col in marks:
            for down, right in DIRECTIONS:
                line = [(row + i * down, col + i * right) for i in range(board.k)]
                if line[-1] in marks and all(marks[cell] in (None, mark) for cell in line):
                    yield sum(self.bit(cell) for cell in line if marks[cell] is None)


def _without_mirror_images(board: Board, moves: list[Move]) -> list[Move]:
    """On a symmetrical board, a move and its reflection are worth the same."""
    last, span = board.size - 1, range(board.size)
    mirrors: list[Callable[[int, int], tuple[int, int]]] = [
        lambda row, col: (last - row, col),
        lambda row, col: (row, last - col),
        lambda row, col: (col, row),
    ]
    for mirror in mirrors:
        if all(board[row, col] == board[mirror(row, col)] for row in span for col in span):
            moves = [move for i, move in enumerate(moves) if mirror(*move) not in moves[:i]]
    return moves


def _after(mine: Needs, theirs: Needs, cell: int) -> tuple[Needs, Needs]:
    """The position after I take the cell, seen from the other side."""
    unspoiled = frozenset([need for need in theirs if not need & cell])
    return unspoiled, frozenset([need & ~cell for need in mine])


def _singles(needs: Needs) -> list[int]:
    """The cells that complete a line."""
    return sorted([need for need in needs if need.bit_count() == 1])


def _first_bounds(mine: Needs, theirs: Needs) -> tuple[int, int]:
    """The Erdős-Selfridge theorem: a side with too little promise left can be held off."""
    i_cannot_win = sum([0.5 ** need.bit_count() for need in mine]) < 0.5
    they_cannot_win = sum([0.5 ** need.bit_count() for need in theirs]) < 1
    return (0 if they_cannot_win else -1, 0 if i_cannot_win else 1)


def _by_promise(mine: Needs, theirs: Needs) -> list[int]:
    """The cells that still matter, those on many nearly finished lines first."""
    promise: defaultdict[int, float] = defaultdict(float)
    for need in (*mine, *theirs):
        weight = 0.5 ** need.bit_count()
        while need:
            cell = need & -need  # The lowest bit.
            promise[cell] += weight
            need ^= cell
    return sorted(sorted(promise), key=promise.__getitem__, reverse=True)
