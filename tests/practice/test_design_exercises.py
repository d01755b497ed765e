"""Exercises 11, 19 and 20, which are judged on their design."""

from functools import reduce

import nbformat
import pytest

from lldtictactoe.practice import exercise
from tests.support import code_cells, edited, solution


@pytest.fixture
def check(tmp_path):
    def check(name, *edits, source=None):
        path, task = tmp_path / "answer.py", exercise(name)
        source = reduce(lambda text, edit: edited(text, *edit), edits, source or solution(name))
        path.write_text(source, encoding="utf-8")
        namespace = {"__name__": "answer"}
        exec(compile(source, path, "exec"), namespace)
        return task.check(eval(task.definition.answer, namespace))

    return check


def stub(name):
    return code_cells(nbformat.read(exercise(name).notebook, as_version=4))[0].source


def added(line):
    return "    Game --> WinRule\n", f"    Game --> WinRule\n    {line}\n"


BOARD_CLASS = "    class Board {\n        cells\n        place(mark, row, col)\n    }\n"


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        (
            [(BOARD_CLASS, ""), ("    Game *-- Board\n", "")],
            "Rule 1 is broken: `Game` needs a board",
        ),
        ([(BOARD_CLASS, ""), ("*-- Board", "*-- ScoreBoard")], "needs a board"),
        ([("Game *-- Board", "Board --> Game")], "needs a board that it owns"),
        ([("Game *-- Board", "Game ..> Board")], "owns, and not just uses"),
        ([("Game *-- Board", "Game --> Board")], "owns, and not just uses"),
        ([added("Board --> Game")], "`Board` points at `Game`"),
        ([added("Board ..> WinRule")], "`Board` points at `WinRule`"),
        ([added("Board : Game game")], "`Board` points at `Game`"),
        ([added("Board : has_won()")], "`Board` has `has_won()`"),
        ([added("Board : +checkWinner()")], "`Board` has `+checkWinner()`"),
        ([("    WinRule <|.. LineScan\n", "")], "Rule 2 is broken: `WinRule` needs two"),
        (
            [("WinRule <|.. LineScan", "Player <|-- Human\n    Player <|-- Robot")],
            "`WinRule` needs two",
        ),
        ([("Game --> WinRule", "WinRule --> Game")], "`Game` must use `WinRule`"),
        ([("    Player --> Strategy\n", "")], "Rule 3 is broken: `Game` must use `Strategy`"),
        ([("Strategy <|.. FirstFree", "Strategy ..|> FirstFree")], "hollow head"),
        ([("Game --> WinRule", "Game --> Counters")], "should know only `WinRule`"),
        ([added("Counters --> Game")], "Rule 4 is broken: `Counters` points back at `Game`"),
        ([added("FirstFree ..> Game")], "`FirstFree` points back"),
        ([added("WinRule <|.. Game")], "`Game` implements `WinRule`"),
        ([added("Game : grid")], "`Game` still has `grid`"),
        ([added("Game : check_rows()")], "still has `check_rows()`"),
        ([added("Game : chooseMove()")], "still has `chooseMove()`"),
        ([added("\n".join(f"class Spare{i}" for i in range(50)))], "at most 50 classes"),
        ([("Game *-- Board", "Game => Board")], "line 20"),
    ],
)
def test_a_diagram_that_breaks_a_rule_is_told_which(check, edits, words):
    verdict = check("class_designer", *edits)
    assert verdict.status == "failed"
    assert words in verdict.message


@pytest.mark.parametrize(
    "edits",
    [
        [("Board", "Banana")],
        [("Game", "Kiwi"), ("WinRule", "Lime"), ("Strategy", "Plum")],
        [(BOARD_CLASS, "")],
        [("Board", "Grid"), added("Game : -Grid grid")],
        [added("Board <|-- SparseBoard")],
        [added("Playable <|.. Game")],
        [added("Board *-- Cell")],
        [added("LineScan ..> Board")],
        [added("Game : get_winner()"), added("Game : set_win_rule(rule)"), added("Game : board")],
        [("Player --> Strategy", "Player <|-- Robot\n    Robot --> Strategy")],
    ],
)
def test_a_diagram_may_have_other_names_and_more_than_was_asked_for(check, edits):
    verdict = check("class_designer", *edits)
    assert verdict.passed, verdict.message


def test_the_tangled_game_passes_the_referee_and_has_the_faults_that_its_task_lists(check):
    verdict = check("untangle", source=stub("untangle"))
    assert (verdict.status, verdict.mistake) == ("failed", "does-everything")
    assert "passes the referee" in verdict.message
    assert "`talks-to-console`, `copied-code`, `leaks-board`" in verdict.message


def test_an_untangled_game_must_still_play_correctly(check):
    verdict = check("untangle", (", (1, -1)]", "]"))
    assert verdict.status == "failed"
    assert verdict.steps


def test_untangling_must_add_no_new_fault(check):
    reach = "self._board.place(self._turn, row, col)", "self._board._marks[row, col] = self._turn"
    assert check("untangle", reach).mistake == "reaches-in"


ASK_THE_RULE = "self._win_rule.wins(self._board, self._turn)"
WIN_RULE = "class WinRule(Protocol):\n"


@pytest.mark.parametrize(
    ("edits", "words"),
    [
        ([("empty_cells()[-1]", "empty_cells()[0]")], "With `WholeLine` and `LastFree`"),
        ([("for row in ends for", "for row in ends[:1] for")], "With `FourCorners`"),
        ([(ASK_THE_RULE, "WholeLine().wins(self._board, self._turn)")], "With `FourCorners`"),
        ([(WIN_RULE, "class WinRule:\n")], "`WholeLine` and `FourCorners` share no interface"),
        ([("class Strategy(Protocol)", "class Strategy")], "`FirstFree` and `LastFree` share no"),
        (
            [
                (
                    ASK_THE_RULE,
                    f"isinstance(self._win_rule, WholeLine | FourCorners) and {ASK_THE_RULE}",
                )
            ],
            "must not ask which class",
        ),
        (
            [
                (ASK_THE_RULE, "self._win_rule.wins(self, self._turn)"),
                ("        span = range(", "        board = board._board\n        span = range("),
                ("        ends = (", "        board = board._board\n        ends = ("),
            ],
            "is handed the whole game",
        ),
        (
            [
                ("return board.empty_cells()[0]", "return 0"),
                ("return board.empty_cells()[-1]", "return -1"),
                (
                    "*self._strategy.choose(self._board.copy())",
                    "*self._board.empty_cells()[self._strategy.choose(None)]",
                ),
            ],
            "`FirstFree` gives the same answer in every position",
        ),
    ],
)
def test_an_interface_that_is_missing_or_bypassed_fails(check, edits, words):
    verdict = check("write_the_interface", *edits)
    assert verdict.status == "failed"
    assert words in verdict.message
