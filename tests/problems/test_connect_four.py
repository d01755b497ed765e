import pytest

from lldtictactoe.interview.presses import example_board
from lldtictactoe.interview.session import Interview
from lldtictactoe.problems.catalog import problem_named
from lldtictactoe.problems.checking import check_file, model_answer
from tests.interview.sitting import NO_FAULT, debrief_text, model, start_coding
from tests.support import edited

PROBLEM = problem_named("connect-four")

# Unlike the model answer, it keeps a grid and the next free row of each column.
GRID = """
class Game:
    def __init__(self, rows, cols, k):
        self.cells, self.rows, self.cols, self.k = {}, rows, cols, k
        self.next_row, self.moves, self.winner = [rows - 1] * cols, [], None

    def mark_at(self, row, col):
        return self.cells.get((row, col))

    def drop(self, col):
        if self.winner or len(self.moves) == self.rows * self.cols:
            return "GAME_OVER"
        if not 0 <= col < self.cols:
            return "OUT_OF_BOUNDS"
        if self.next_row[col] < 0:
            return "OCCUPIED"
        row, mark = self.next_row[col], "XO"[len(self.moves) % 2]
        self.cells[row, col] = mark
        self.next_row[col] -= 1
        self.moves.append((row, col))
        for down, right in [(0, 1), (1, 0), (1, 1), (1, -1)]:
            steps = range(1 - self.k, self.k)
            line = [self.mark_at(row + i * down, col + i * right) or "." for i in steps]
            if mark * self.k in "".join(line):
                self.winner = mark
                return "WIN"
        return "DRAW" if len(self.moves) == self.rows * self.cols else "OK"

    def undo(self):
        if self.moves:
            row, col = self.moves.pop()
            self.cells.pop((row, col), None)
            self.next_row[col] += 1
            self.winner = None

new_game = Game
"""


@pytest.fixture
def check(tmp_path):
    def check(source, stage):
        (tmp_path / "game.py").write_text(source)
        return check_file(tmp_path / "game.py", stage, earlier=False, problem=PROBLEM.name)

    return check


@pytest.mark.parametrize("stage", PROBLEM.requirements)
def test_each_stage_passes_its_model_answer(stage):
    verdict = check_file(model_answer(stage, PROBLEM.name), stage, earlier=False)
    assert verdict.passed, verdict.message


def test_another_design_passes_too(check):
    assert check(GRID, "undo").passed


@pytest.mark.parametrize(
    ("stage", "old", "new", "words"),
    [
        ("any-size", "Board(rows, cols)", "Board(6, 7)", "should be X, but it is None"),
        ("computer", "self._board.grid()", "self._board.grid()[::-1]", "given the position"),
        ("winning-cells", "cells |= run", "return run", "`winning_cells()` should give"),
        ("winning-cells", "len(run) >= self._k", "len(run) == self._k", "but it gave []"),
        (
            "hint",
            "        self._board.lift(col)\n        return wins",
            "        return wins",
            "`winning_columns()` should give",
        ),
        ("hint", "        if self.winner:\n            return []\n", "", "should give []"),
    ],
)
def test_a_near_miss_fails_for_its_own_reason(check, stage, old, new, words):
    verdict = check(edited(model(stage, PROBLEM.name), old, new), stage)
    assert (verdict.status, words in verdict.reason) == ("failed", True), verdict.message


def test_a_click_anywhere_drops_a_disc_and_the_computer_answers():
    board = example_board(model_answer("computer", PROBLEM.name), "computer", PROBLEM)
    board.click(0, 0)
    assert board.grid.view["grid"][5] == ["X", "", "", "O", "", "", ""]


def test_the_debrief_reviews_the_design_and_says_what_carried_over(tmp_path, lenient):
    interview = Interview(tmp_path / "game.py", problem=PROBLEM)
    start_coding(interview)
    for stage in interview.attempt.stages:
        interview.path.write_text(model(stage, PROBLEM.name))
        interview.check()
    assert "LineScanWinChecker" in interview.attempt.design_questions[1].reply
    interview.finish()
    text = debrief_text(interview)
    assert NO_FAULT in text
    assert "5 of 5 requirements" in text
    assert "What carried over from Tic-Tac-Toe" in text
