"""Ways for a computer to choose its move, behind one interface."""

import random
from typing import Protocol

from lldtictactoe.board import Board, Mark, Move
from lldtictactoe.win import LineScanWinChecker


class MoveStrategy(Protocol):
    def choose(self, board: Board, me: Mark) -> Move:
        """Where `me` should play. The board is a copy, so it is safe to experiment on."""


class FirstFreeStrategy:
    """Takes the first free cell in reading order."""

    def choose(self, board: Board, me: Mark) -> Move:
        return free_cells(board)[0]


class RandomStrategy:
    """Takes any free cell. The same seed gives the same choices."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = random.Random(seed)

    def choose(self, board: Board, me: Mark) -> Move:
        return self._random.choice(free_cells(board))


class BlockingStrategy:
    """Wins if it can, else blocks, else plays nearest the centre."""

    def choose(self, board: Board, me: Mark) -> Move:
        free = free_cells(board)
        for mark in (me, me.other):
            for move in free:
                if would_win(board, mark, move):
                    return move
        centre = (board.size - 1) / 2
        return min(free, key=lambda move: abs(move.row - centre) + abs(move.col - centre))


def would_win(board: Board, mark: Mark, move: Move) -> bool:
    """Would this mark win on this free cell? The board is left as it was."""
    board.place(mark, move.row, move.col)
    won = LineScanWinChecker(board.size, board.k).placed(board, mark, move.row, move.col)
    board.clear(move.row, move.col)
    return won


def free_cells(board: Board) -> list[Move]:
    if board.is_full():
        raise ValueError("the board is full, so there is no move to choose")
    return board.empty_cells()
