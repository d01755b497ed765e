from collections import Counter

from lldtictactoe import Board, Mark


class MyCounters:
    def __init__(self, size: int, k: int) -> None:
        self._size = size
        self._counts: Counter[tuple[Mark, str]] = Counter()

    def placed(self, board: Board, mark: Mark, row: int, col: int) -> bool:
        lines = [f"row {row}", f"column {col}"]
        if row == col:
            lines.append("diagonal")
        if row + col == self._size - 1:
            lines.append("anti-diagonal")
        for line in lines:
            self._counts[mark, line] += 1
        return any(self._counts[mark, line] == self._size for line in lines)
