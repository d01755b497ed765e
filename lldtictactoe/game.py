"""The game: whose turn it is, which moves count, and when it ends."""

from dataclasses import dataclass
from enum import StrEnum

from lldtictactoe.board import Board, Mark, Move
from lldtictactoe.drawable import Drawable
from lldtictactoe.strategies import MoveStrategy
from lldtictactoe.win import WinCheckerFactory, choose_win_checker, winning_run

TURNS = (Mark.X, Mark.O)


class MoveResult(StrEnum):
    OK = "OK"
    WIN = "WIN"
    DRAW = "DRAW"
    OCCUPIED = "OCCUPIED"
    OUT_OF_BOUNDS = "OUT_OF_BOUNDS"
    GAME_OVER = "GAME_OVER"

    @property
    def accepted(self) -> bool:
        return self in (MoveResult.OK, MoveResult.WIN, MoveResult.DRAW)


class GameStatus(StrEnum):
    IN_PROGRESS = "IN_PROGRESS"
    WON = "WON"
    DRAW = "DRAW"


@dataclass(frozen=True)
class Player:
    """Whoever sits in a seat. The seat gives the mark; a human has no strategy."""

    name: str | None = None
    strategy: MoveStrategy | None = None

    @property
    def is_computer(self) -> bool:
        return self.strategy is not None


class Game(Drawable):
    """One game, for one caller at a time. A broken rule is a result; a caller's mistake raises."""

    def __init__(
        self,
        size: int = 3,
        k: int | None = None,
        *,
        x: Player = Player(),
        o: Player = Player(),
        win_checker: WinCheckerFactory = choose_win_checker,
    ) -> None:
        self._board = Board(size, k)
        self._players = (x, o)
        self._checker = win_checker(self._board.size, self._board.k)
        self._moves: list[tuple[int, int]] = []
        self._winner: Mark | None = None

    def play(self, row: int, col: int) -> MoveResult:
        board = self._board
        if self._winner or board.is_full():
            return MoveResult.GAME_OVER
        if not board.in_bounds(row, col):
            return MoveResult.OUT_OF_BOUNDS
        if not board.is_empty(row, col):
            return MoveResult.OCCUPIED

        mark = self.to_move
        board.place(mark, row, col)
        self._moves.append((row, col))
        if self._checker.placed(board, mark, row, col):
            self._winner = mark
            return MoveResult.WIN
        return MoveResult.DRAW if board.is_full() else MoveResult.OK

    def play_computer_turn(self) -> MoveResult:
        if self.status != GameStatus.IN_PROGRESS:
            return MoveResult.GAME_OVER
        strategy = self.current_player.strategy
        if strategy is None:
            raise ValueError(f"{self.to_move} is a human, so call play(row, col)")
        row, col = strategy.choose(self.board, self.to_move)
        return self.play(row, col)

    def undo(self) -> Move | None:
        if not self._moves:
            return None
        row, col = self._moves.pop()
        self._board.clear(row, col)
        self._checker.removed(self._board, self.to_move, row, col)
        self._winner = None
        return Move(row, col)

    def mark_at(self, row: int, col: int) -> Mark | None:
        return self._board[row, col]

    @property
    def board(self) -> Board:
        """A copy: nothing done to it changes the game."""
        return self._board.copy()

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(Move(row, col) for row, col in self._moves)

    @property
    def to_move(self) -> Mark:
        return TURNS[len(self._moves) % 2]

    @property
    def current_player(self) -> Player:
        return self._players[len(self._moves) % 2]

    @property
    def winner(self) -> Mark | None:
        return self._winner

    @property
    def status(self) -> GameStatus:
        if self._winner:
            return GameStatus.WON
        return GameStatus.DRAW if self._board.is_full() else GameStatus.IN_PROGRESS

    @property
    def winning_line(self) -> tuple[Move, ...]:
        """The cells of the run that won; empty if no run did."""
        return winning_run(self._board, *self._moves[-1]) if self._winner else ()

    def __repr__(self) -> str:
        size, k = self._board.size, self._board.k
        return f"<Game {size}×{size}, k={k}, moves={len(self._moves)}, {self.status}>"
