class WholeBoardScan:
    def __init__(self, size, k):
        self.size = size

    def placed(self, board, mark, row, col):
        span = range(self.size)
        mine = [(r, c) for r in span for c in span if board[r, c] == mark]
        totals = [sum(cell[axis] == i for cell in mine) for axis in (0, 1) for i in span]
        totals += [sum(r == c for r, c in mine), sum(r + c + 1 == self.size for r, c in mine)]
        return self.size in totals


class RowAndColumnScan:
    def __init__(self, size, k):
        self.size = size

    def placed(self, board, mark, row, col):
        lines = zip(
            *[[(row, i), (i, col), (i, i), (i, self.size + ~i)] for i in range(self.size)],
            strict=False,
        )
        return any({board[cell] for cell in line} == {mark} for line in lines)
