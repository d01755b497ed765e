class MyLineScan:
    """Recurses outwards, and treats IndexError as the edge."""

    def __init__(self, size, k):
        self.k = k

    def placed(self, board, mark, row, col):
        def reach(at, step, limit):
            at += step
            try:
                mine = limit > 0 and board[int(at.real), int(at.imag)] == mark
            except IndexError:
                return 0
            return 1 + reach(at, step, limit - 1) if mine else 0

        start = complex(row, col)
        for step in (1, 1j, 1 + 1j, 1 - 1j):
            missing = self.k - 1 - reach(start, step, self.k - 1)
            if reach(start, -step, missing) == missing:
                return True
        return False

    def removed(self, board, mark, row, col):
        pass
