from collections import defaultdict


class TicTacToe:
    """Keeps the set of cells that each player holds on each line."""

    def __init__(self, n):
        self.n, self.held = n, defaultdict(set)

    def move(self, row, col, player):
        lines = [self.held[player, *line] for line in enumerate([row, col, row - col, row + col])]
        for line in lines:
            line.add((row, col))
        return player * (self.n in map(len, lines))
