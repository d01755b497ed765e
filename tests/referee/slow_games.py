"""Correct games in the slow styles that people really write."""

from copy import deepcopy
from itertools import product

from lldtictactoe.referee.faulty_games import RightGame
from lldtictactoe.referee.rules import WAYS


class ScansEveryCell(RightGame):
    def wins(self, mark, *_):
        return any(
            all(self.cells.get((row + i * down, col + i * right)) == mark for i in range(self.k))
            for row, col, (down, right) in product(range(self.size), range(self.size), WAYS)
        )


class CopiesItselfToUndo(ScansEveryCell):
    def __init__(self, size, k):
        super().__init__(size, k)
        self.past = []

    def play(self, row, col):
        if not self.refusal(row, col):
            self.past.append(deepcopy((self.cells, self.turn, self.winner)))
        return super().play(row, col)

    def undo(self):
        if self.past:
            self.cells, self.turn, self.winner = self.past.pop()


class ReplaysToUndo(ScansEveryCell):
    def undo(self):
        moves = self.moves[:-1]
        self.__init__(self.size, self.k)
        for move in moves:
            self.play(*move)


class ScansToNameTheWinner(ScansEveryCell):
    @property
    def winner(self):
        return next((mark for mark in "XO" if self.wins(mark)), None)

    @winner.setter
    def winner(self, _):
        pass


SLOW_GAMES = [ScansEveryCell, CopiesItselfToUndo, ReplaysToUndo, ScansToNameTheWinner]
