from typing import Protocol

from lldtictactoe import Board, Mark, Move


class WinRule(Protocol):
    def wins(self, board: Board, mark: Mark) -> bool:
        """Has this mark won?"""


class WholeLine:
    def wins(self, board: Board, mark: Mark) -> bool:
        span = range(board.size)
        lines = [[(r, c) for c in span] for r in span] + [[(r, c) for r in span] for c in span]
        lines += [[(i, i) for i in span], [(i, board.size - 1 - i) for i in span]]
        return any(all(board[cell] == mark for cell in line) for line in lines)


class FourCorners:
    def wins(self, board: Board, mark: Mark) -> bool:
        ends = (0, board.size - 1)
        return all(board[row, col] == mark for row in ends for col in ends)


class Strategy(Protocol):
    def choose(self, board: Board) -> Move:
        """A free cell. The board is a copy."""


class FirstFree:
    def choose(self, board: Board) -> Move:
        return board.empty_cells()[0]


class LastFree:
    def choose(self, board: Board) -> Move:
        return board.empty_cells()[-1]


class Game:
    def __init__(self, size: int, win_rule: WinRule, strategy: Strategy) -> None:
        self._board = Board(size)
        self._win_rule = win_rule
        self._strategy = strategy
        self._turn = Mark.X
        self.winner: Mark | None = None

    def play(self, row: int, col: int) -> str:
        if self.winner or self._board.is_full():
            return "GAME_OVER"
        if not self._board.in_bounds(row, col):
            return "OUT_OF_BOUNDS"
        if not self._board.is_empty(row, col):
            return "OCCUPIED"

        self._board.place(self._turn, row, col)
        if self._win_rule.wins(self._board, self._turn):
            self.winner = self._turn
            return "WIN"
        self._turn = self._turn.other
        return "DRAW" if self._board.is_full() else "OK"

    def play_computer_turn(self) -> str:
        return self.play(*self._strategy.choose(self._board.copy()))

    def mark_at(self, row: int, col: int) -> Mark | None:
        return self._board[row, col]


def new_game(size: int, win_rule: WinRule, strategy: Strategy) -> Game:
    return Game(size, win_rule, strategy)
