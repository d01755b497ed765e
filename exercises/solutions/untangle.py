DIRECTIONS = [(0, 1), (1, 0), (1, 1), (1, -1)]


class Board:
    def __init__(self, size: int) -> None:
        self._size = size
        self._marks: dict[tuple[int, int], str] = {}

    def in_bounds(self, row: int, col: int) -> bool:
        return 0 <= row < self._size and 0 <= col < self._size

    def is_empty(self, row: int, col: int) -> bool:
        return (row, col) not in self._marks

    def is_full(self) -> bool:
        return len(self._marks) == self._size * self._size

    def mark_at(self, row: int, col: int) -> str | None:
        return self._marks.get((row, col))

    def place(self, mark: str, row: int, col: int) -> None:
        self._marks[row, col] = mark


class KInARow:
    def __init__(self, k: int) -> None:
        self._k = k

    def wins(self, board: Board, mark: str, row: int, col: int) -> bool:
        for down, right in DIRECTIONS:
            run = 0
            for step in range(1 - self._k, self._k):
                if board.mark_at(row + step * down, col + step * right) != mark:
                    run = 0
                    continue
                run += 1
                if run == self._k:
                    return True
        return False


class Game:
    def __init__(self, board: Board, rule: KInARow) -> None:
        self._board = board
        self._rule = rule
        self._turn = "X"
        self.winner: str | None = None

    def play(self, row: int, col: int) -> str:
        if self.winner or self._board.is_full():
            return "GAME_OVER"
        if not self._board.in_bounds(row, col):
            return "OUT_OF_BOUNDS"
        if not self._board.is_empty(row, col):
            return "OCCUPIED"

        self._board.place(self._turn, row, col)
        if self._rule.wins(self._board, self._turn, row, col):
            self.winner = self._turn
            return "WIN"
        self._turn = "O" if self._turn == "X" else "X"
        return "DRAW" if self._board.is_full() else "OK"

    def mark_at(self, row: int, col: int) -> str | None:
        return self._board.mark_at(row, col)


def new_game(size: int, k: int) -> Game:
    return Game(Board(size), KInARow(k))
