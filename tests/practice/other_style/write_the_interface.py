from abc import ABC, abstractmethod
from itertools import product


class Goal(ABC):
    """Abstract base classes, a shared method in one of them, and a dictionary for the board."""

    @abstractmethod
    def patterns(self, size): ...

    def is_met(self, cells, size):
        return any(pattern <= cells for pattern in self.patterns(size))


class WholeLine(Goal):
    def patterns(self, size):
        for i in range(size):
            yield {(i, j) for j in range(size)}
            yield {(j, i) for j in range(size)}
        yield {(i, i) for i in range(size)}
        yield {(i, size - 1 - i) for i in range(size)}


class FourCorners(Goal):
    def patterns(self, size):
        return [set(product((0, size - 1), repeat=2))]


class Brain(ABC):
    @abstractmethod
    def __call__(self, free): ...


class FirstFree(Brain):
    def __call__(self, free):
        return min(free)


class LastFree(Brain):
    def __call__(self, free):
        return max(free)


class Match:
    def __init__(self, size, goal, brain):
        if not (isinstance(goal, Goal) and isinstance(brain, Brain)):
            raise TypeError("a match needs a Goal and a Brain")
        self.size, self.goal, self.brain = size, goal, brain
        self.marks, self.winner = {}, None
        self.free = set(product(range(size), repeat=2))

    def play(self, row, col):
        if self.winner or (row, col) not in self.free:
            raise ValueError("illegal move")
        mark = self.marks[row, col] = "XO"[len(self.marks) % 2]
        self.free.remove((row, col))
        if self.goal.is_met({cell for cell in self.marks if self.marks[cell] == mark}, self.size):
            self.winner = mark
            return "win"
        return "ok" if self.free else "draw"

    def play_computer_turn(self):
        return self.play(*self.brain(frozenset(self.free)))

    def mark_at(self, row, col):
        return self.marks.get((row, col))


new_game = Match
