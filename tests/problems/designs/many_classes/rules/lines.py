class LineRule:
    def __init__(self, length, down, right):
        self.length, self.down, self.right = length, down, right

    def is_met(self, grid, placement):
        (row, col), streak = placement.square, 0
        for i in range(1 - self.length, self.length):
            mine = grid.get((row + i * self.down, col + i * self.right)) is placement.piece
            streak = streak + 1 if mine else 0
            if streak == self.length:
                return True
        return False
