from pathlib import Path

import pytest

from lldtictactoe.practice.exercises import exercise, exercise_names
from tests.support import edited, solution

OTHER_STYLE = Path(__file__).with_name("other_style")

# An edit that spoils the solution, and words of the message that it should earn.
WRONG = [
    ("break_the_naive_class", "00 01 10 11 20", "00 01", "nobody has won"),
    ("break_the_naive_class", "00 01 10 11 20", "00 00", "not legal"),
    ("break_the_naive_class", "00 01 10 11 20", "", "`missed_win` is right"),
    ("who_owns_this_rule", 'win": "Game', 'win": "Board', "whether play has ended"),
    ("board", "0 <= col", "col", "below 0"),
    ("board", "return len(", "len(", "Is a `return` missing?"),
    ("game", "if self.winner or ", "if ", "plays-on"),
    ("game", "if not self._board.is_empty(row, col)", "if False", "that the cell is free"),
    ("code_review", "self.size - 1 for", "self.size for", "3 of the 4 faults are fixed"),
    ("write_the_tests", '== "OUT_OF_BOUNDS"', '== "OK"', "`play(-1, 0)`, was rightly answered"),
    ("refactor", "return self.play(", "self.play(", "`play_computer_turn` returned None"),
    ("blocking_strategy", "(me, me.other)", "(me,)", "It should have played:\n    "),
    ("counters", "self._size - 1", "self._size", "anti-diagonal"),
    ("counters", "        return any", "        board[0, 0]\n        return any", "read the board"),
    (
        "counters",
        "        return any",
        "        for _ in range(self._size): pass\n        return any",
        "grows with N",
    ),
    ("code_review", "self.size - 1 for", "self.size for", "anti-diagonal"),
    ("code_review", "in counts.values()", "in counts", "no-win-seen"),
    ("code_review", "count = 0  #", "count = count if r else 0  #", "count-not-reset"),
    (
        "code_review",
        "for i in range(self.size):  #",
        "for i, row in enumerate(range(self.size)):  #",
        "wrong-row",
    ),
    ("line_scan", "(1, -1):", "(1,):", "one-way-walk"),
    (
        "line_scan",
        "            run = 1\n",
        "            run = 1 if board[row, col] else 0\n",
        "the limit is 4K",
    ),
    ("write_the_tests", "    a_win_ends_the_game,\n", "", "got through, play goes on"),
    ("write_the_tests", '== "DRAW"', '== "OK"', "must pass on a correct game"),
    ("undo", "-= 1", "-= 0", "stale-counters"),
    ("blocking_strategy", "(me, me.other)", "(me.other, me)", "wins at once is not played"),
    ("blocking_strategy", "(me, me.other)", "(me,)", "left open"),
    ("blocking_strategy", "return free[0]", "return (0, 0)", "not a free cell"),
    ("refactor", "self.board.copy()", "self.board", "Hand it a copy"),
    (
        "constant_time",
        "        new: dict",
        "        for _ in range(self._k): pass\n        new: dict",
        "grows with K",
    ),
    ("three_players", "% len(self._marks)", "% 2", "Y's turn"),
    ("could_it_happen", "if has_line(rows, waiting)", "if False", 'the answer is "impossible"'),
    ("move_format", "self._n - 1", "self._n", "anti-diagonal"),
    ("shared_game", "Lock()", "__import__('contextlib').nullcontext()", "race"),
    (
        "shared_game",
        "    if result.accepted:\n                self.version += 1\n            return",
        "if result.accepted:\n            self.version += 1\n        return",
        "race",
    ),
    ("shared_game", "is not None", "is False", "`version` should give"),
    ("shared_game", "if result.accepted", "if result in ('OK', 'WIN')", "`version` should give"),
    (
        "shared_game",
        "with self._lock:\n            if version != self.version:",
        "stale = version != self.version\n        with self._lock:\n            if stale:",
        "race",
    ),
    (
        "five_levels",
        "self._grid.clear(*self._moves.pop())",
        "del self._grid._cells[self._moves.pop()]",
        "`Game` changes `Grid._cells`",
    ),
    ("minimax", "return max(board", "return min(board", "against best play"),
]

CACHES_PRUNED_VALUES = """
from lldtictactoe.proof import all_lines
LINES, CELLS = all_lines(3, 3), [divmod(i, 3) for i in range(9)]

def value(mine, theirs, alpha, beta, table):
    if any(line <= theirs for line in LINES):
        return -1
    if (mine, theirs) not in table:
        free = [cell for cell in CELLS if cell not in mine | theirs]
        best = -1 if free else 0
        for cell in free:
            best = max(best, -value(theirs, mine | {cell}, -beta, -max(alpha, best), table))
            if best >= beta:
                break
        table[mine, theirs] = best
    return table[mine, theirs]

class MyMinimax:
    table = {}

    def choose(self, board, me):
        mine, theirs = (frozenset(c for c in CELLS if board[c] == m) for m in (me, me.other))
        best = (-2, None)
        for cell in board.empty_cells():
            worth = -value(theirs, mine | {cell}, -2, -best[0], self.table)
            best = (worth, cell) if worth > best[0] else best
        return best[1]
"""


def check(name, source):
    task, namespace = exercise(name), {"__name__": "answer"}
    exec(source, namespace)
    return task.check(eval(task.definition.answer, namespace))


@pytest.mark.parametrize("name", exercise_names())
def test_the_model_answer_passes(name):
    verdict = check(name, solution(name))
    assert verdict.passed, verdict.message


@pytest.mark.slow
@pytest.mark.parametrize("name", exercise_names())
def test_a_correct_answer_in_another_style_passes_and_hears_the_trade_off(name):
    verdict = check(name, (OTHER_STYLE / f"{name[3:]}.py").read_text("utf-8"))
    assert verdict.passed, verdict.message
    assert "\nThe trade-off: " in verdict.message


@pytest.mark.parametrize(("name", "old", "new", "words"), WRONG, ids=[row[0] for row in WRONG])
@pytest.mark.slow
def test_a_known_wrong_answer_gets_the_intended_message(name, old, new, words):
    verdict = check(name, edited(solution(name), old, new))
    assert verdict.status == "failed"
    assert words == verdict.mistake or words in verdict.message


def test_every_exercise_has_a_known_wrong_answer():
    elsewhere = {
        "class_designer",
        "untangle",
        "write_the_interface",
        "scoreboard",
        "redo_and_resign",
    }
    assert {row[0] for row in WRONG} == {name[3:] for name in exercise_names()} - elsewhere


@pytest.mark.parametrize("table", ["table = {}", "def __init__(self): self.table = {}"])
def test_pruned_values_cached_as_exact_are_caught(table):
    source = edited(CACHES_PRUNED_VALUES, "table = {}", table)
    verdict = check("minimax", source)
    assert "against best play" in verdict.message
    assert "as if it were exact" in verdict.message


PLAIN_SEARCH = """
import time
from lldtictactoe.proof import all_lines
LINES, START = all_lines(3, 3), []

def value(board, me):
    if any(all(board[cell] == me.other for cell in line) for line in LINES):
        return -1
    return max((worth(board, me, cell) for cell in board.empty_cells()), default=0)

def worth(board, me, cell):
    board.place(me, *cell)
    result = -value(board, me.other)
    board.clear(*cell)
    return result

class MyMinimax:
    def choose(self, board, me):
        START[:] = board.empty_cells()
        return max(board.empty_cells(), key=lambda cell: worth(board, me, cell))
"""
# It takes minutes from the empty board and no time from the middle of a game, on any machine.
SLOW_AT_FIRST = "    time.sleep(0.001 if len(START) == 9 else 0)\n    board.place(me"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("old", "new", "status", "mistake"),
    [
        ("    board.place(me", SLOW_AT_FIRST, "timed_out", "slow-search"),
        ("result = ", "while True: pass\n    result = ", "timed_out", None),
        ("board.clear(*cell)", "pass", "crashed", None),
        ("default=0", "", "crashed", None),
    ],
)
def test_a_search_is_told_why_it_failed_only_when_that_is_so(old, new, status, mistake):
    verdict = check("minimax", edited(PLAIN_SEARCH, old, new))
    assert (verdict.status, verdict.mistake) == (status, mistake)


def test_a_request_that_crashes_in_a_race_is_no_pass():
    impatient = "1 / 0 if self._lock.locked() else None"
    source = edited(
        solution("shared_game"), "with self._lock:", f"{impatient}\n        with self._lock:"
    )
    verdict = check("shared_game", source)
    assert (verdict.status, verdict.error) == ("crashed", "ZeroDivisionError")


@pytest.mark.slow
def test_mending_a_hidden_fault_in_the_review_is_noticed():
    hiding = edited(solution("code_review"), "in counts.values()", "in counts")
    both = edited(
        hiding, "for i in range(self.size):  #", "for i, row in enumerate(range(self.size)):  #"
    )
    assert "reads the wrong row" in check("code_review", both).message
    assert "reads the wrong row" not in check("code_review", hiding).message


def test_a_board_is_never_said_to_draw():
    verdict = check("board", edited(solution("board"), "return len(", "return False and len("))
    assert verdict.frames[-1][0].caption.endswith("the board is full.")


def test_a_strategy_that_is_right_only_when_new_is_told_to_look_at_what_it_remembers():
    source = solution("minimax") + (
        "\nclass MyMinimax(MyMinimax):\n"
        "    def choose(self, board, me):\n"
        "        return vars(self).setdefault('first', super().choose(board, me))\n"
    )
    assert "look at what yours remembers" in check("minimax", source).message


def test_hints_come_one_at_a_time_and_the_solution_on_request():
    task = exercise(3)
    assert [task.hint().text.count("**Hint") for _ in range(4)] == [1, 2, 3, 3]
    assert "class MyBoard" in task.solution().text
    assert task.check(task.model_answer()).passed


def test_an_unknown_exercise_lists_the_known_ones():
    with pytest.raises(ValueError, match="03_board"):
        exercise("bored")
