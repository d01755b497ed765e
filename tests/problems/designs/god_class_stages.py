"""The god class as it grows, by the smallest edits that pass each stage."""

from pathlib import Path

from tests.support import edited

CLASSIC = Path(__file__).with_name("god_class.py").read_text("utf-8")


def with_method(source, method):
    return edited(source, "\n\ndef new_game", f"{method}\n\ndef new_game")


def with_option(source, name, default):
    source = edited(source, "):\n        self.size", f", {name}):\n        self.size")
    source = edited(source, "self.k = k\n", f"self.k = k\n        self.{name} = {name}\n")
    source = edited(source, "):\n    return Tic", f", {name}={default}):\n    return Tic")
    return source.removesuffix(")\n") + f", {name})\n"


UNDO = with_method(
    CLASSIC,
    """
    def undo(self):
        if self.history:
            row, col = self.history.pop()
            self.grid[row][col] = self.winner = None
""",
)
COMPUTER = with_method(
    with_option(UNDO, "computer", None),
    """
    def play_computer_turn(self):
        return self.play(*self.computer.choose([row[:] for row in self.grid], "O"))
""",
)
FALL = """        if self.gravity:
            row = max((r for r in range(rows) if not self.grid[r][col]), default=0)
        if self.grid[row][col]:"""
REDO = """
    def redo(self):
        if self.undone:
            *rest, last = self.undone
            self.play(*last)
            self.undone = rest
"""
redo = edited(COMPUTER, "self.history = []", "self.history, self.undone = [], []")
redo = edited(redo, "append((row, col))", "append((row, col))\n        self.undone = []")
redo = edited(redo, "history.pop()", "history.pop()\n            self.undone.append((row, col))")

GOD_CLASS = {
    "classic": CLASSIC,
    "any-size": CLASSIC,
    "k-in-a-row": CLASSIC,
    "undo": UNDO,
    "computer": COMPUTER,
    "three-players": edited(with_option(COMPUTER, "players", 2), '"XO"', '"XOY"[:players]'),
    "rectangular": edited(with_option(COMPUTER, "cols", None), "* size", "* (cols or size)"),
    "gravity": edited(
        with_option(COMPUTER, "gravity", False), "        if self.grid[row][col]:", FALL
    ),
    "redo": with_method(redo, REDO),
}
