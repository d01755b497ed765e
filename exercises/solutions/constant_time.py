from lldtictactoe import Board, Mark

End = tuple[Mark, int, int, int, int]  # A mark, a direction (down, right) and a cell.


class MyRuns:
    """Each run's length is kept at its two ends. What the cells between hold is never read."""

    def __init__(self, size: int, k: int) -> None:
        self._k = k
        self._lengths: dict[End, int] = {}
        self._overwritten: list[dict[End, int]] = []

    def placed(self, board: Board, mark: Mark, row: int, col: int) -> bool:
        new: dict[End, int] = {}
        for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            ahead = self._lengths.get((mark, down, right, row + down, col + right), 0)
            behind = self._lengths.get((mark, down, right, row - down, col - right), 0)
            for steps in (ahead, -behind):
                new[mark, down, right, row + steps * down, col + steps * right] = behind + 1 + ahead
        self._overwritten.append({end: self._lengths.get(end, 0) for end in new})
        self._lengths.update(new)
        return max(new.values()) >= self._k

    def removed(self, board: Board, mark: Mark, row: int, col: int) -> None:
        self._lengths.update(self._overwritten.pop())
