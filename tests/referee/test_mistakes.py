"""Mistakes made in ordinary code are named, and their look-alikes are not."""

from dataclasses import replace

import pytest

from lldtictactoe.practice import check_game
from lldtictactoe.problems.catalog import problem_named
from lldtictactoe.problems.tic_tac_toe.referees import STAGES
from lldtictactoe.referee.diagnosis.diagnose import Mistake
from lldtictactoe.referee.faulty_games import Overwrites
from lldtictactoe.referee.playing.drivers import GameDriver
from lldtictactoe.referee.rules import Setup
from tests.referee.styles import COUNTERS, LINES, THROUGH, WALK, WINDOWS, build

BOUNDS = "0 <= row < self.n and 0 <= col < self.width"
ALL = "all(cell == mark for cell in line)"
PLAY = "def play(self, row, col):"
ELIF = ("        if row + col", "        elif row + col")
COUNT_EARLY = ("        self.count += 1\n", "", "if not (0", "self.count += 1\n        if not (0")

# The name, or None; the style; and the edits that spoil it.
SPOILT = [
    ("lines-never-win", LINES, "[g[r] for r in span] + ", ""),
    ("empty-line-ends-search", LINES, f"{ALL}:", "len(set(line)) == 1:", "True", "line[0]"),
    ("first-move-wins", LINES, ALL, "len(set(line)) == 1"),
    ("first-move-wins", LINES, ALL, ALL.replace("all", "any")),
    ("first-move-wins", LINES, "self.won(mark, row, col):", "self.won:"),
    ("one-player-wins", LINES, "cell == mark", 'cell == "X"'),
    ("window-one-short", WINDOWS, "self.k + 1)", "self.k)"),
    ("window-one-short", WINDOWS, "for c in starts", "for c in starts[:-1]"),
    ("run-one-short", WALK, "run = 1", "run = 2"),
    ("walks-off-the-edge", WALK, "0 <= r < self.n and 0 <= c < self.width and ", ""),
    ("walk-wraps", WALK, "0 <= c <", "-self.n <= c <"),
    ("centre-skips-diagonal", COUNTERS, *ELIF),
    ("centre-skips-diagonal", THROUGH, *ELIF),
    ("hard-coded-size", COUNTERS, "[0] * self.n", "[0] * 3"),
    ("swapped-coordinates", WALK, PLAY, f"{PLAY}\n        row, col = col, row"),
    ("counts-from-one", WALK, PLAY, f"{PLAY}\n        row, col = row - 1, col - 1"),
    ("no-bounds-check", WALK, BOUNDS, "True"),
    ("turn-never-passes", WALK, 'self.turn = "O" if', 'self.turn == "O" if'),
    ("same-winner", WALK, "self.winner = mark", 'self.winner = "X"'),
    ("refusal-counts-as-move", WALK, *COUNT_EARLY),
    ("stale-counters", COUNTERS, "self.forget(row, col)", "pass"),
    ("undo-leaves-mark", WALK, "self.grid[row][col], None", "[self.grid[row][col]] * 2"),
    ("undo-one-level", WALK, "self.history.append((row, col))", "self.history = [(row, col)]"),
    ("undo-not-after-the-end", WALK, "if self.history:", "if self.history and not self.winner:"),
    ("undo-restarts", WALK, "if self.history:", "while self.history:"),
    ("undo-takes-two", WALK, "if self.history:", "for _ in self.history[-2:]:"),
    ("undo-oldest-first", WALK, "history.pop()", "history.pop(0)"),
    ("undo-on-empty", WALK, "if self.history:", "if True:"),
    (None, WALK, 'return "OUT_OF_BOUNDS"', "return self.play(0, 0)"),
    (None, WALK, 'return "OUT_OF_BOUNDS"', 'return "OK"'),
    (None, WALK, 'return "OCCUPIED"', 'return "OK"'),
    (None, WALK, "0 <= r <", "0 < r <"),
    (None, WALK, "self.grid[r][c] == mark", "self.grid[r][c]"),
    (None, LINES, BOUNDS, "0 < row < self.n and 0 < col < self.n"),
    ("walks-off-the-edge", COUNTERS, "[0] * self.n, [0]", "[0] * (self.n - 1), [0]"),
]


def check(style, *edits):
    whole_lines_only = style not in (WALK, WINDOWS)
    boards = [(3, 3), (4, 4)] + ([] if whole_lines_only else [(4, 3), (5, 3)])
    return check_game(build(style, *edits), boards=boards)


@pytest.mark.parametrize("style", [WALK, WINDOWS, LINES, THROUGH, COUNTERS], ids=range(5))
def test_each_style_passes_until_it_is_spoilt(style):
    assert check(style).passed


@pytest.mark.parametrize("row", SPOILT, ids=[str(row[0]) for row in SPOILT])
def test_a_mistake_gets_its_own_name_or_none(row):
    verdict = check(*row[1:])
    assert (verdict.passed, verdict.mistake) == (False, row[0])


def test_the_lines_that_never_win_are_listed():
    assert check(WALK, "(1, 0), (1, 1), ", "").message.endswith("win: columns, diagonals.")
    assert check(LINES, "g[r] for r in span", "g[r] for r in span[:-1]").message.endswith(
        ": row 2."
    )


def test_a_mark_left_in_the_checker_is_named():
    records = 'self.prepare()\n        self.own = {"X": set(), "O": set()}'
    adds = "self.own[mark].add((row, col))\n        for down"
    edits = ("self.prepare()", records, "for down", adds)
    verdict = check(WALK, *edits, "self.grid[r][c] == mark", "(r, c) in self.own[mark]")
    assert verdict.mistake == "stale-mark"


def test_height_used_as_width_is_named_and_other_faults_on_an_oblong_are_not_taken_for_it():
    class OblongDriver(GameDriver):
        def start(self, new_game, setup):
            return new_game(setup.rows, setup.k, setup.cols)

    referee = replace(STAGES["undo"], driver=OblongDriver, setups=[Setup(3, 4, 3)])
    assert referee(build(WALK, "c < self.width", "c < self.n")).mistake == "width-for-height"
    assert referee(build(WALK, "self.count -= 1", "pass")).mistake == "stale-move-count"


def test_a_refusal_by_the_wrong_exception_is_told_how_to_refuse():
    verdict = check(WALK, 'return "OCCUPIED"', 'raise Exception("taken")')
    assert verdict.status == "crashed"
    assert "To refuse, return the reason" in verdict.message


def test_a_length_of_run_that_is_built_in_is_named_with_that_length():
    verdict = check_game(build(WALK, "run >= self.k", "run >= 4"), boards=[(5, 3), (5, 4), (5, 5)])
    assert (verdict.mistake, verdict.cause.endswith("4 in a row wins.")) == ("hard-coded-k", True)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("redo-not-cleared", "self._undone.clear()", "pass"),
        ("redo-only-once", "self._undone.pop())", "[self._undone.pop(), self._undone.clear()][0])"),
    ],
)
def test_the_traps_of_redo_are_named(name, old, new):
    stage = problem_named("tic-tac-toe").surprises["redo"]
    new_game = build(stage.model_answer.read_text("utf-8"), old, new, name="new_game")
    assert stage.referee(new_game).mistake == name


def test_a_state_that_refuses_with_not_implemented_error_is_not_called_unstarted():
    refusing = check(WALK, 'return "GAME_OVER"', "raise NotImplementedError")
    assert (refusing.status, len(refusing.steps)) == ("crashed", 6)
    assert "To refuse, return the reason" in refusing.message
    assert check(WALK, "self.winner = mark", "raise NotImplementedError").status == "crashed"
    assert check(WALK, "if self.history:", "raise NotImplementedError\n        if 0:").status == (
        "not_started"
    )


def test_two_causes_that_both_fit_name_neither():
    twins = [Mistake(name, "", "03_board_and_game", lambda case: True) for name in "ab"]
    assert replace(STAGES["classic"], mistakes=twins)(Overwrites).mistake is None
    assert replace(STAGES["classic"], mistakes=twins[:1])(Overwrites).mistake == "a"
