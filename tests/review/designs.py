"""A sound design, and the edits that each test makes to it."""

from functools import reduce
from textwrap import dedent, indent

from tests.support import edited

SOUND = """
class Board:
    def __init__(self, size):
        self.size = size
        self.rows = [[None] * size for _ in range(size)]
        self.used = 0

    def holds(self, row, col):
        return 0 <= row < self.size and 0 <= col < self.size

    def is_free(self, row, col):
        return self.rows[row][col] is None

    def at(self, row, col):
        return self.rows[row][col] if self.holds(row, col) else None

    def put(self, row, col, mark):
        self.rows[row][col] = mark
        self.used += 1

    def is_full(self):
        return self.used == self.size * self.size


class Rule:
    def __init__(self, k):
        self.k = k

    def wins(self, board, row, col, mark):
        for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            span = range(1 - self.k, self.k)
            line = [board.at(row + i * down, col + i * right) or "." for i in span]
            if mark * self.k in "".join(line):
                return True
        return False


class Game:
    def __init__(self, size, k):
        self.board = Board(size)
        self.rule = Rule(k)
        self.turn = "X"
        self.winner = None

    def play(self, row, col):
        if self.winner or self.board.is_full():
            return "GAME_OVER"
        if not self.board.holds(row, col):
            return "OUT_OF_BOUNDS"
        if not self.board.is_free(row, col):
            return "OCCUPIED"
        mark = self.turn
        self.turn = "O" if mark == "X" else "X"
        self.board.put(row, col, mark)
        if self.rule.wins(self.board, row, col, mark):
            self.winner = mark
            return "WIN"
        return "DRAW" if self.board.is_full() else "OK"

    def mark_at(self, row, col):
        return self.board.at(row, col)


def new_game(size, k):
    return Game(size, k)
"""

ONE_CLOSURE = """
from types import SimpleNamespace

def new_game(size, k):
    cells, turn, winner = {}, "X", None

    def play(row, col):
        nonlocal turn, winner
        cells[row, col] = turn
        for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            line = [cells.get((row + i * down, col + i * right), ".") for i in range(1 - k, k)]
            if turn * k in "".join(line):
                winner = turn
        turn = "O" if turn == "X" else "X"
        return "WIN" if winner else "OK"

    return SimpleNamespace(play=play, mark_at=lambda *at: cells.get(at), winner=lambda: winner)
"""

PUT = "        self.board.put(row, col, mark)\n"


def sound_with(*edits):
    return reduce(lambda source, edit: edited(source, *edit), edits, SOUND)


def in_play(code):
    """An edit that runs this in each accepted move."""
    return PUT, PUT + _indented(code, 8)


def in_init(code):
    return "        self.winner = None\n", "        self.winner = None\n" + _indented(code, 8)


def in_class(name, code):
    return f"class {name}:\n", f"class {name}:\n" + _indented(code, 4)


def at_top(code):
    return "\nclass Board", _indented(code, 0) + "\nclass Board"


def at_end(code):
    """It may define `new_game` again."""
    return "    return Game(size, k)\n", "    return Game(size, k)\n" + _indented(code, 0)


def _indented(code, width):
    return indent(dedent(code).strip("\n").rstrip(), " " * width) + "\n"


def twenty_classes():
    """Three interfaces with four implementations each, and five classes more."""
    parts = ["from abc import ABC, abstractmethod\nclass Seat: ...\nclass Clock: ..."]
    for family in ("Listener", "Validator", "Scorer"):
        parts.append(f"class {family}(ABC):\n    @abstractmethod\n    def see(self, row, col): ...")
        for kind in ("Quiet", "Strict", "Remote", "Local"):
            parts.append(f"class {kind}{family}({family}):\n    def see(self, row, col): return 0")
    return sound_with(
        at_top("\n".join(parts)),
        in_init("self.seats, self.clock = [Seat(), Seat()], Clock()"),
        in_init(
            "self.parts = [k() for f in (Listener, Validator, Scorer) for k in f.__subclasses__()]"
        ),
        in_play("for part in self.parts:\n    part.see(row, col)"),
    )
