"""Many classes in several files, with other names, behind an adapter."""

from contest import Contest
from pieces import Grid


class Adapter:
    def __init__(self, size, k, computer=None):
        from rules.lines import LineRule

        rules = [LineRule(k, *way) for way in [(0, 1), (1, 0), (1, 1), (1, -1)]]
        self.contest, self.computer, self.span = Contest(Grid(size), rules), computer, range(size)
        self.undo = self.contest.rewind

    def play(self, row, col):
        self.contest.take_turn((row, col))
        full = len(self.contest.log) == len(self.span) ** 2
        return "WIN" if self.winner else "DRAW" if full else "OK"

    def play_computer_turn(self):
        grid = [[self.mark_at(row, col) for col in self.span] for row in self.span]
        return self.play(*self.computer.choose(grid, "O"))

    def mark_at(self, row, col):
        return self.contest.grid.get((row, col))

    @property
    def winner(self):
        return self.contest.champion


new_game = Adapter
