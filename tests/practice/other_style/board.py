class CellTaken(ValueError):
    pass


class MyBoard:
    """Keeps the set of free cells, and one set of cells for each mark."""

    def __init__(self, size):
        self.span = range(size)
        self.free = {(r, c) for r in self.span for c in self.span}
        self.held = {}

    def in_bounds(self, row, col):
        return row in self.span and col in self.span

    def __getitem__(self, cell):
        if not self.in_bounds(*cell):
            raise IndexError(cell)
        return next((mark for mark, cells in self.held.items() if cell in cells), None)

    def place(self, mark, row, col):
        if self[row, col] is not None:
            raise CellTaken((row, col))
        self.free.remove((row, col))
        self.held.setdefault(mark, set()).add((row, col))

    def clear(self, row, col):
        self.held[self[row, col]].remove((row, col))
        self.free.add((row, col))

    def is_full(self):
        return not self.free
