class MyRuns:
    """Each end of a run points at the other end. A journal restores them."""

    def __init__(self, size, k):
        self.k, self.ends, self.journal = k, {}, []

    def placed(self, board, mark, row, col):
        before, won = {}, False
        lines = {("-", row): col, ("|", col): row, ("d", row - col): row, ("a", row + col): row}
        for line, at in lines.items():
            low = self.ends.get((mark, line, at - 1), at)
            high = self.ends.get((mark, line, at + 1), at)
            for end, other in (low, high), (high, low):
                before.setdefault((mark, line, end), self.ends.get((mark, line, end)))
                self.ends[mark, line, end] = other
            won |= high - low + 1 >= self.k
        self.journal.append(before)
        return won

    def removed(self, board, mark, row, col):
        for key, value in self.journal.pop().items():
            if value is None:
                del self.ends[key]
            else:
                self.ends[key] = value
