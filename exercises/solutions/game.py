from lldtictactoe import Board, Mark, MoveResult


class MyGame:
    def __init__(self, size: int, k: int) -> None:
        self._board = Board(size, k)
        self._moves: list[tuple[int, int]] = []
        self.winner: Mark | None = None

    def play(self, row: int, col: int) -> MoveResult:
        if self.winner or self._board.is_full():
            return MoveResult.GAME_OVER
        if not self._board.in_bounds(row, col):
            return MoveResult.OUT_OF_BOUNDS
        if not self._board.is_empty(row, col):
            return MoveResult.OCCUPIED

        mark = Mark.X if len(self._moves) % 2 == 0 else Mark.O
        self._board.place(mark, row, col)
        self._moves.append((row, col))
        if self._completes_a_line(mark, row, col):
            self.winner = mark
            return MoveResult.WIN
        return MoveResult.DRAW if self._board.is_full() else MoveResult.OK

    def mark_at(self, row: int, col: int) -> Mark | None:
        return self._board[row, col]

    def _completes_a_line(self, mark: Mark, row: int, col: int) -> bool:
        board, span = self._board, range(self._board.size)
        return (
            all(board[row, i] == mark for i in span)
            or all(board[i, col] == mark for i in span)
            or all(board[i, i] == mark for i in span)
            or all(board[i, board.size - 1 - i] == mark for i in span)
        )
