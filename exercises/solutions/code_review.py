from lldtictactoe import Board, Mark


class WholeBoardScan:
    def __init__(self, size: int, k: int) -> None:
        self.size = size

    def placed(self, board: Board, mark: Mark, row: int, col: int) -> bool:
        span = range(self.size)
        for r in span:
            count = 0  # Each row starts from nothing.
            for c in span:
                count += board[r, c] == mark
            if count == self.size:
                return True
        for c in span:
            count = 0
            for r in span:
                count += board[r, c] == mark
            if count == self.size:
                return True
        mine = [(r, c) for r in span for c in span if board[r, c] == mark]
        diagonal = sum(r == c for r, c in mine)
        anti_diagonal = sum(r + c == self.size - 1 for r, c in mine)  # The last index is size - 1.
        return self.size in (diagonal, anti_diagonal)


class RowAndColumnScan:
    def __init__(self, size: int, k: int) -> None:
        self.size = size

    def placed(self, board: Board, mark: Mark, row: int, col: int) -> bool:
        counts = {"row": 0, "column": 0, "diagonal": 0, "anti-diagonal": 0}
        for i in range(self.size):  # Not `row`, which is the move's.
            counts["column"] += board[i, col] == mark
        for i in range(self.size):
            counts["row"] += board[row, i] == mark
            counts["diagonal"] += board[i, i] == mark
            counts["anti-diagonal"] += board[i, self.size - 1 - i] == mark
        return self.size in counts.values()  # `in counts` would search the keys.
