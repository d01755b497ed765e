"""Each planted fault is tried against every cause, and gets its own name or none."""

import pytest

from lldtictactoe.practice import adapt
from lldtictactoe.problems.catalog import problem_named
from lldtictactoe.problems.connect_four.mistakes import MISTAKES
from tests.referee.styles import build

pytestmark = pytest.mark.slow

STAGES = problem_named("connect-four").core

GRID = """
class Game:
    def __init__(self, rows, cols, k):
        self.rows, self.cols, self.k = rows, cols, k
        self.grid = [[None] * cols for _ in range(rows)]
        self.heights, self.moves, self.count = [0] * self.cols, [], 0
        self.turn, self.winner = "X", None

    def mark_at(self, row, col):
        return self.grid[row][col]

    def drop(self, col):
        if self.winner or self.count == self.rows * self.cols:
            return "GAME_OVER"
        if not 0 <= col < self.cols:
            return "OUT_OF_BOUNDS"
        if self.heights[col] == self.rows:
            return "OCCUPIED"
        row = self.rows - 1 - self.heights[col]
        mark = self.grid[row][col] = self.turn
        self.heights[col] += 1
        self.count += 1
        self.moves.append((row, col))
        self.turn = "O" if mark == "X" else "X"
        if self.won(mark, row, col):
            self.winner = mark
            return "WIN"
        return "DRAW" if self.count == self.rows * self.cols else "OK"

    def at(self, r, c):
        return self.grid[r][c] if 0 <= r < self.rows and 0 <= c < self.cols else None

    def won(self, mark, row, col):
        for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            run = 1
            for sign in (1, -1):
                r, c = row + sign * down, col + sign * right
                while self.at(r, c) == mark:
                    run, r, c = run + 1, r + sign * down, c + sign * right
            if run >= self.k:
                return True
        return False

    def undo(self):
        if self.moves:
            row, col = self.moves.pop()
            self.turn = "O" if self.turn == "X" else "X"
            self.grid[row][col] = None
            self.heights[col] -= 1
            self.count -= 1
            self.winner = None
"""
WON = "def won(self, mark, row, col):"
BITBOARD = f"""{WON}
        bits = sum(1 << (c + 1) * self.rows - 1 - r for r, c in self.moves if self.at(r, c) == mark)
        for shift in (1, self.rows - 1, self.rows, self.rows + 1):
            run = bits
            for _ in range(self.k - 1):
                run &= run >> shift
            if run:
                return True
        return False
"""
WINDOWS = f"""{WON}
        for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            for r in range(self.rows):
                for c in range(self.cols - self.k if (down, right) == (0, 1) else self.cols):
                    if all(self.at(r + i * down, c + i * right) == mark for i in range(self.k)):
                        return True
        return False
"""
COUNTED = "if sum(self.at(row + i * down, col + i * right) == mark for i in range(-9, 9)) >="
RECORDS = (
    *("self.turn, self.winner =", "self.held = set()\n        self.turn, self.winner ="),
    *(WON, f"{WON}\n        self.held.add((mark, row, col))"),
    *("self.at(r, c) == mark", "(mark, r, c) in self.held"),
)
FALL = "for r in range(self.rows - 1, 0, -1): self.grid[r][col] = self.grid[r - 1][col]"
BOUNDS, CLEAR = "0 <= col < self.cols", "self.grid[row][col] = None"
FLIP = 'self.turn = "O" if self.turn == "X" else "X"'
FULL = '"DRAW" if self.count == self.rows * self.cols'
REFUSE_FULL = 'return "OCCUPIED"'

# The name, or None; the first stage that fails; and the edits that plant the fault.
PLANTED = [
    ("full-column", "classic", "self.heights[col] == self.rows", "False"),
    ("top-row-unused", "classic", "[col] == self.rows", "[col] == self.rows - 1"),
    ("one-column-draws", "classic", FULL, '"DRAW" if any(self.grid[0])'),
    (
        "shared-columns",
        "classic",
        "return self.grid[row][col]\n",
        "return max(self.grid[row], key=bool)\n",
    ),
    ("shared-rows", "classic", "[[None] * cols for _ in range(rows)]", "[[None] * cols] * rows"),
    ("floating-disc", "classic", "self.rows - 1 - self.heights", "self.heights"),
    (
        "counts-from-one",
        "classic",
        "def drop(self, col):",
        "def drop(self, col):\n        col -= 1",
    ),
    ("no-bounds-check", "classic", BOUNDS, "True"),
    ("negative-index", "classic", BOUNDS, "col < self.cols"),
    ("past-the-edge", "classic", BOUNDS, "0 <= col <= self.cols"),
    ("width-for-height", "classic", "0 <= c < self.cols", "0 <= c < self.rows"),
    ("plays-on", "classic", "if self.winner or ", "if "),
    ("turn-never-passes", "classic", '"O" if mark == "X" else "X"', "mark"),
    ("refusal-costs-turn", "classic", REFUSE_FULL, f"{FLIP}; {REFUSE_FULL}"),
    ("refusal-counts-as-move", "classic", REFUSE_FULL, f"self.count += 1; {REFUSE_FULL}"),
    ("draw-before-win", "classic", "if self.won(", "if not all(self.grid[0]) and self.won("),
    ("no-draw", "classic", '"DRAW" if', '"OK" if'),
    ("wrong-winner", "classic", "self.winner = mark", "self.winner = self.turn"),
    ("same-winner", "classic", "self.winner = mark", 'self.winner = "X"'),
    ("no-win-seen", "classic", "self.won(mark,", "self.won(mark.lower(),"),
    ("one-player-wins", "classic", "if self.won(", 'if mark == "X" and self.won('),
    ("first-move-wins", "classic", "self.won(mark, row, col):", "self.won:"),
    ("anti-diagonal", "classic", ", (1, -1)]", "]"),
    ("lines-never-win", "classic", "(1, 0), ", ""),
    ("window-one-short", "classic", WON, WINDOWS),
    ("run-one-short", "classic", "run = 1", "run = 2"),
    ("counts-marks", "classic", "if run >=", COUNTED),
    ("walk-wraps", "classic", WON, BITBOARD),
    ("walk-wraps", "classic", "0 <= c <", "-self.cols <= c <"),
    ("walks-off-the-edge", "classic", "0 <= r < self.rows and 0 <= c < self.cols", "True"),
    ("exactly-k", "classic", "run >= self.k", "run == self.k"),
    ("one-way-walk", "classic", "sign in (1, -1)", "sign in (1,)"),
    ("hard-coded-k", "any-size", "run >= self.k", "run >= 4"),
    ("hard-coded-size", "any-size", "= rows, cols, k", "= (rows := 6), (cols := 7), k"),
    ("hard-coded-size", "any-size", "self.rows * self.cols", "42"),
    ("stale-height", "undo", "self.heights[col] -= 1", "pass"),
    ("stale-mark", "undo", *RECORDS),
    ("stale-move-count", "undo", "self.count -= 1", "pass"),
    ("undo-wrong-row", "undo", CLEAR, "self.grid[-1][col] = None"),
    ("undo-wrong-row", "undo", CLEAR, "self.grid[row - 1][col] = None"),
    ("undo-bottom-disc", "undo", CLEAR, f"{FALL}\n            self.grid[0][col] = None"),
    ("undo-one-level", "undo", "self.moves.append((row, col))", "self.moves = [(row, col)]"),
    ("undo-not-after-the-end", "undo", "if self.moves:", "if self.moves and not self.winner:"),
    ("undo-restarts", "undo", "if self.moves:", "while self.moves:"),
    ("undo-takes-two", "undo", "if self.moves:", "for _ in self.moves[-2:]:"),
    ("undo-oldest-first", "undo", "moves.pop()", "moves.pop(0)"),
    ("undo-wrong-turn", "undo", FLIP, "pass"),
    ("undo-keeps-winner", "undo", "    self.winner = None", "    pass"),
    ("undo-on-empty", "undo", "if self.moves:", "if True:"),
    (None, "classic", 'return "OUT_OF_BOUNDS"', 'return "OCCUPIED"'),
    (None, "classic", "self.at(r, c) == mark", "self.at(r, c)"),
    (None, "any-size", "run >= self.k", "run >= min(self.k, 5)"),
]


def test_the_game_passes_until_a_fault_is_planted():
    assert STAGES["undo"].referee(build(GRID)).passed


@pytest.mark.parametrize("row", PLANTED, ids=[str(row[0]) for row in PLANTED])
def test_a_fault_gets_its_own_name_or_none(row):
    name, stage, *edits = row
    verdict = STAGES[stage].referee(build(GRID, *edits))
    assert (verdict.passed, verdict.mistake) == (False, name), verdict.message


def test_every_cause_has_a_planted_fault_and_none_speaks_of_a_size():
    assert {mistake.name for mistake in MISTAKES} == {row[0] for row in PLANTED} - {None}
    assert [mistake.name for mistake in MISTAKES if "size" in mistake.cause] == []


def test_an_adapted_game_that_took_the_disc_is_not_said_to_have_refused_it():
    def new_game(rows, cols, k):
        game = build(GRID)(6, 7, 4)
        return adapt(rows, cols=cols, move=game.drop, cell=game.mark_at, won=lambda: game.winner)

    verdict = STAGES["any-size"].referee(new_game)
    assert verdict.mistake == "hard-coded-size"
    assert verdict.reason.endswith("with (1), and it returned 'OK'.")
    assert "REFUSED" not in verdict.message + verdict.frames[-1][1].caption
