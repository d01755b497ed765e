from lldtictactoe import Board, Mark


class MyLineScan:
    def __init__(self, size: int, k: int) -> None:
        self._k = k

    def placed(self, board: Board, mark: Mark, row: int, col: int) -> bool:
        for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            run = 1
            for way in (1, -1):
                r, c = row + way * down, col + way * right
                while run < self._k and board.in_bounds(r, c) and board[r, c] == mark:
                    run += 1
                    r, c = r + way * down, c + way * right
            if run == self._k:
                return True
        return False

    def removed(self, board: Board, mark: Mark, row: int, col: int) -> None:
        """The scan stores nothing, so it has nothing to take back."""
