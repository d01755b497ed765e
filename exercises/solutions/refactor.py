from lldtictactoe import Board, Mark, MoveStrategy, WinChecker


class PluggableGame:
    def __init__(self, size: int, win_checker: WinChecker, strategy: MoveStrategy) -> None:
        self.board = Board(size)
        self.turn = Mark.X
        self.winner: Mark | None = None
        self._win_checker, self._strategy = win_checker, strategy

    def play(self, row: int, col: int) -> str:
        if self.winner or self.board.is_full():
            return "GAME_OVER"
        if not self.board.in_bounds(row, col):
            return "OUT_OF_BOUNDS"
        if not self.board.is_empty(row, col):
            return "OCCUPIED"

        mark, self.turn = self.turn, self.turn.other
        self.board.place(mark, row, col)
        if self._win_checker.placed(self.board, mark, row, col):
            self.winner = mark
            return "WIN"
        return "DRAW" if self.board.is_full() else "OK"

    def play_computer_turn(self) -> str:
        row, col = self._strategy.choose(self.board.copy(), self.turn)
        return self.play(row, col)

    def mark_at(self, row: int, col: int) -> Mark | None:
        return self.board[row, col]


def new_game(size: int, win_checker: WinChecker, strategy: MoveStrategy) -> PluggableGame:
    return PluggableGame(size, win_checker, strategy)
