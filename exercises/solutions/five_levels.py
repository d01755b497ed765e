from typing import Protocol

Rows = list[list[str | None]]


class Computer(Protocol):
    def choose(self, rows: Rows, me: str) -> tuple[int, int]: ...


class Grid:
    def __init__(self, size: int) -> None:
        self._size = size
        self._cells: dict[tuple[int, int], str] = {}

    def holds(self, row: int, col: int) -> bool:
        return 0 <= row < self._size and 0 <= col < self._size

    def mark_at(self, row: int, col: int) -> str | None:
        return self._cells.get((row, col))

    def is_full(self) -> bool:
        return len(self._cells) == self._size**2

    def rows(self) -> Rows:
        span = range(self._size)
        return [[self.mark_at(row, col) for col in span] for row in span]

    def place(self, mark: str, row: int, col: int) -> None:
        self._cells[row, col] = mark

    def clear(self, row: int, col: int) -> None:
        del self._cells[row, col]


class LineRule:
    def __init__(self, k: int) -> None:
        self._k = k

    def wins(self, grid: Grid, mark: str, row: int, col: int) -> bool:
        for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            run = 1
            for way in (1, -1):
                r, c = row + way * down, col + way * right
                while grid.mark_at(r, c) == mark:
                    run += 1
                    r, c = r + way * down, c + way * right
            if run >= self._k:
                return True
        return False


class Game:
    def __init__(self, grid: Grid, rule: LineRule, computer: Computer | None) -> None:
        self._grid, self._rule, self._computer = grid, rule, computer
        self._moves: list[tuple[int, int]] = []
        self.winner: str | None = None

    @property
    def turn(self) -> str:
        return "XO"[len(self._moves) % 2]

    def mark_at(self, row: int, col: int) -> str | None:
        return self._grid.mark_at(row, col)

    def play(self, row: int, col: int) -> str:
        if self.winner or self._grid.is_full():
            return "GAME_OVER"
        if not self._grid.holds(row, col):
            return "OUT_OF_BOUNDS"
        if self._grid.mark_at(row, col):
            return "OCCUPIED"

        mark = self.turn
        self._grid.place(mark, row, col)
        self._moves.append((row, col))
        if self._rule.wins(self._grid, mark, row, col):
            self.winner = mark
            return "WIN"
        return "DRAW" if self._grid.is_full() else "OK"

    def undo(self) -> None:
        if self._moves:
            self._grid.clear(*self._moves.pop())
            self.winner = None

    def play_computer_turn(self) -> str:
        if self._computer is None:
            raise ValueError("this game has no computer player")
        return self.play(*self._computer.choose(self._grid.rows(), self.turn))


def new_game(size: int, k: int, computer: Computer | None = None) -> Game:
    return Game(Grid(size), LineRule(k), computer)
