class MyCounters:
    """Counts down the cells that each mark still needs on each line."""

    def __init__(self, size, k):
        self.size, self.needed = size, {}

    def placed(self, board, mark, row, col):
        keys = [(mark, "-", row), (mark, "|", col), (mark, "\\", row - col), (mark, "/", row + col)]
        for key in keys:
            self.needed[key] = self.needed.get(key, self.size) - 1
        return any(self.needed[key] == 0 for key in keys)
