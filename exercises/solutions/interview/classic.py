from enum import Enum, auto

MARKS = "XO"


class Result(Enum):
    OK = auto()
    WIN = auto()
    DRAW = auto()
    OCCUPIED = auto()
    OUT_OF_BOUNDS = auto()
    GAME_OVER = auto()


class Board:
    def __init__(self, size: int) -> None:
        self._size = size
        self._marks: dict[tuple[int, int], str] = {}

    def in_bounds(self, row: int, col: int) -> bool:
        return 0 <= row < self._size and 0 <= col < self._size

    def mark_at(self, row: int, col: int) -> str | None:
        return self._marks.get((row, col))

    def place(self, mark: str, row: int, col: int) -> None:
        self._marks[row, col] = mark

    def is_full(self) -> bool:
        return len(self._marks) == self._size * self._size


class KInARow:
    def __init__(self, k: int) -> None:
        self._k = k

    def wins(self, board: Board, mark: str, row: int, col: int) -> bool:
        for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            run = 1
            for way in (1, -1):
                r, c = row + way * down, col + way * right
                while run < self._k and board.mark_at(r, c) == mark:
                    run += 1
                    r, c = r + way * down, c + way * right
            if run == self._k:
                return True
        return False


class Game:
    def __init__(self, board: Board, rule: KInARow) -> None:
        self._board, self._rule = board, rule
        self._moves: list[tuple[int, int]] = []
        self.winner: str | None = None

    @property
    def to_move(self) -> str:
        return MARKS[len(self._moves) % len(MARKS)]

    def mark_at(self, row: int, col: int) -> str | None:
        return self._board.mark_at(row, col)

    def play(self, row: int, col: int) -> Result:
        if self.winner or self._board.is_full():
            return Result.GAME_OVER
        if not self._board.in_bounds(row, col):
            return Result.OUT_OF_BOUNDS
        if self._board.mark_at(row, col):
            return Result.OCCUPIED

        mark = self.to_move
        self._board.place(mark, row, col)
        self._moves.append((row, col))
        if self._rule.wins(self._board, mark, row, col):
            self.winner = mark
            return Result.WIN
        return Result.DRAW if self._board.is_full() else Result.OK


def new_game(size: int, k: int) -> Game:
    return Game(Board(size), KInARow(k))
