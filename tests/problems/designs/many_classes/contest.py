from pieces import IllegalMove, Piece, Placement


class Contest:
    def __init__(self, grid, rules):
        self.grid, self.rules, self.log, self.champion = grid, rules, [], None

    def take_turn(self, square):
        if self.champion:
            raise IllegalMove("over")
        placement = Placement(Piece.NOUGHT if len(self.log) % 2 else Piece.CROSS, square)
        self.grid.put(placement)
        self.log.append(placement)
        if any(rule.is_met(self.grid, placement) for rule in self.rules):
            self.champion = placement.piece

    def rewind(self):
        if self.log:
            del self.grid[self.log.pop().square]
            self.champion = None
