"""Exercises 11, 19 and 20, which are judged on their design."""

from functools import reduce

import nbformat
import pytest

from lldtictactoe.practice import exercise
from tests.support import code_cells, edited, solution

pytestmark = pytest.mark.slow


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
        ([added("Board : +hasWon()")], "`Board` has `has_won`"),
        ([added("WinRule : cells")], "`WinRule` has `cells`"),
        ([added("WinRule : choose_move()")], "`WinRule` has `choose_move`"),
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
        ([added("Game : -_cells")], "`Game` has `cells`"),
        ([added("Game : chooseMove()")], "`Game` has `choose_move`"),
        ([added("\n".join(f"class Spare{i}" for i in range(50)))], "at most 50 classes"),
        ([("Game *-- Board", "Game => Board")], "`Game => Board`"),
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
        [added("Game : announce_win()"), added("Game : free_cells()")],
        [added("Strategy : find_winning_move(board)")],
        [("has_won", "is_over"), ("choose_move", "pick"), ("cells", "squares")],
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


PLACE = "self._board.place(self._turn, row, col)"


@pytest.mark.parametrize(
    ("mistake", "edits"),
    [
        (
            "idle-class",
            [("class Board", f"{stub('untangle').partition('def new_game')[0]}class Board")],
        ),
        (
            "global-state",
            [
                ("class Board", "LOG = [0] * 9_999\nclass Board"),
                (PLACE, f"{PLACE}; LOG.append(row)"),
            ],
        ),
        (
            "talks-to-console",
            [('return "WIN"', 'return self._turn == "O" and print("O!") or "WIN"')],
        ),
        (
            "reaches-in",
            [
                (
                    "    def is_full",
                    "    def all(self):\n        return self._marks\n\n    def is_full",
                ),
                (PLACE, "self._board.all()[row, col] = self._turn"),
            ],
        ),
    ],
)
def test_an_unfinished_untangling_does_not_pass(check, mistake, edits):
    assert check("untangle", *edits).mistake == mistake


def test_a_fault_that_the_task_does_not_list_is_only_a_remark_after_the_pass(check):
    verdict = check(
        "untangle",
        ("self._board.is_full():", "len(self._board._marks) < 0 or self._board.is_full():"),
    )
    assert verdict.passed
    assert "Beyond the task: `Game` reads `Board._marks`" in verdict.message


def test_a_pass_names_the_owners_in_the_answer(check):
    assert "the win with `Umpire`" in check("untangle", ("KInARow", "Umpire")).message


ASK_THE_RULE = "self._win_rule.wins(self._board, self._turn)"
WIN_RULE = "class WinRule(Protocol):\n"


def with_strategies(source, arguments="self._board.copy()"):
    """Edits that replace the two strategies, and what the game hands them."""
    return [("class Game", source + "class Game"), ("self._board.copy()", arguments)]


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
        ([("== mark for row in ends", '== "X" for row in ends')], "With `FourCorners`"),
        (
            [
                ("class Strategy(Protocol):\n", "class Strategy(Protocol):\n    name: str\n"),
                ("class FirstFree:\n", "class FirstFree:\n    name = 'first'\n"),
                ("class LastFree:\n", "class LastFree:\n    name = 'last'\n"),
                (
                    "    def play_computer_turn(self) -> str:\n",
                    "    def play_computer_turn(self) -> str:\n"
                    "        if self._strategy.name == 'last':\n"
                    "            self._strategy.choose(self._board)\n",
                ),
            ],
            "`Game.play_computer_turn` runs only with that class",
        ),
        (
            [
                (
                    "    def play_computer_turn(self) -> str:\n",
                    "    def play_computer_turn(self):\n        self._turn = Mark.O\n",
                )
            ],
            "should be X",
        ),
    ],
)
def test_an_interface_that_is_missing_or_bypassed_fails(check, edits, words):
    verdict = check("write_the_interface", *edits)
    assert verdict.status == "failed"
    assert words in verdict.message


@pytest.mark.parametrize(
    "source",
    [
        """
from abc import ABC, abstractmethod
class Picker(ABC):
    def choose(self, board): return self._pick(board.empty_cells())
    @abstractmethod
    def _pick(self, cells): ...
class FirstFree(Picker):
    def _pick(self, cells): return cells[0]
class LastFree(Picker):
    def _pick(self, cells): return cells[-1]
""",
        """
def first(cells): return cells[0]
def last(cells): return cells[-1]
class FirstFree:
    def choose(self, board): return first(board.empty_cells())
class LastFree(FirstFree):
    def choose(self, board): return last(board.empty_cells())
""",
        """
class FirstFree:
    def order(self, board): return board.empty_cells()
    def choose(self, board): return self.order(board)[0]
class LastFree(FirstFree):
    def order(self, board): return board.empty_cells()[::-1]
""",
    ],
    ids=["a template method", "helper functions", "one inherits the other"],
)
def test_a_part_may_share_steps_with_a_base_class_or_call_helpers(check, source):
    verdict = check("write_the_interface", *with_strategies(source))
    assert verdict.passed, verdict.message


def test_a_game_may_set_a_declared_member_and_report_a_parts_name(check):
    verdict = check(
        "write_the_interface",
        (
            "class Strategy(Protocol):\n",
            "class Strategy(Protocol):\n    name: str\n    size: int\n",
        ),
        ("class FirstFree:\n", "class FirstFree:\n    name = 'first'\n"),
        ("class LastFree:\n", "class LastFree:\n    name = 'last'\n"),
        (
            "self._turn = Mark.X\n",
            "self._turn, strategy.size, self.foe = Mark.X, size, strategy.name\n",
        ),
    )
    assert verdict.passed, verdict.message


LEVELS = stub("five_levels")


def test_the_five_levels_pass_the_referee_and_fail_for_their_inheritance(check):
    verdict = check("five_levels", source=LEVELS)
    assert "passes the referee" in verdict.message
    assert "inherits-for-reuse" in verdict.mistake + verdict.message


def test_merging_the_five_levels_into_one_class_is_not_enough(check):
    merged = """
class Game:
    def __init__(self, size, k, computer):
        self.size, self.k, self.computer = size, k, computer
        self.cells, self.moves, self.turn, self.winner = {}, [], "X", None

    mark_at, wins, undo = Grid.mark_at, GridWithLines.wins, GameWithUndo.undo
    play_computer_turn = GameWithComputer.play_computer_turn

    def play(self, row, col):
        result = GameWithTurns.play(self, row, col)
        if result in ("OK", "WIN", "DRAW"):
            self.moves.append((row, col))
        return result


def new_game(size, k, computer=None):
    return Game(size, k, computer)
"""
    assert check("five_levels", source=LEVELS + merged).mistake == "does-everything"


def test_a_game_with_parts_may_not_inherit_its_grid(check):
    verdict = check(
        "five_levels",
        ("class Game:", "class Game(Grid):"),
        ("= grid, rule, computer", "= self, rule, computer; super().__init__(grid)"),
        ("return self._grid.mark_at(row, col)", "return super().mark_at(row, col)"),
        ("Game(Grid(size),", "Game(size,"),
    )
    assert verdict.mistake == "inherits-for-reuse"


def test_the_parts_may_not_touch_each_others_fields(check):
    reach = "self._grid.place(mark, row, col)", "self._grid._cells[row, col] = mark"
    assert check("five_levels", reach).mistake == "reaches-in"


def test_levels_that_add_no_fields_are_still_levels(check):
    levels = "class Timed(Game): ...\nclass Logged(Timed): ...\ndef new_game"
    verdict = check("five_levels", ("def new_game", levels), ("return Game(", "return Logged("))
    assert "`Game` → `Timed` → `Logged`" in verdict.message
