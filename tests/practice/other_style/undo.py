class UndoGame:
    """The tuple of moves is the only state; everything else is derived."""

    def __init__(self, size, k):
        self.size, self.log = size, ()

    @property
    def winner(self):
        mine = self.log[-1::-2]
        if not mine:
            return None
        row, col = mine[0]
        shared = [(r == row, c == col, r == c, r + c == self.size - 1) for r, c in mine]
        return self.mark_at(row, col) if self.size in map(sum, zip(*shared, strict=False)) else None

    def play(self, row, col):
        if min(row, col) < 0 or max(row, col) >= self.size:
            return "out_of_bounds"
        if (row, col) in self.log:
            return "occupied"
        if self.winner:
            return "game_over"
        self.log += ((row, col),)
        return "win" if self.winner else "draw" if len(self.log) == self.size**2 else "ok"

    def undo(self):
        if not self.log:
            raise ValueError("nothing to undo")
        self.log = self.log[:-1]

    def mark_at(self, row, col):
        return "XO"[self.log.index((row, col)) % 2] if (row, col) in self.log else None
