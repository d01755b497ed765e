"""Owners and cost, for designs of many shapes."""

import runpy
import sys

import pytest

from lldtictactoe import FirstFreeStrategy, Game, LineScanWinChecker
from lldtictactoe.foundation.course_files import COURSE
from lldtictactoe.naive import NaiveAdapter, NaiveTicTacToe
from lldtictactoe.practice import exercise, review_design
from tests.review.designs import PUT, SOUND, at_end, at_top, in_class, in_init, in_play, sound_with

pytestmark = pytest.mark.slow

OWNERS = {
    "cells": "Board",
    "turn": "Game",
    "bounds": "Board",
    "taken": "Board",
    "win": "Rule",
    "end": "Game",
}
ROWS = "[[None] * size for _ in range(size)]"
INTERVIEW = COURSE / "exercises" / "solutions" / "interview"
MODEL_ANSWERS = [
    p for p in sorted(INTERVIEW.rglob("*.py")) if "def new_game" in p.read_text("utf-8")
]

ADAPTER = """
    class Front:
        def __init__(self, size, k):
            self.game = Game(size, k)

        def play(self, row, col):
            return self.game.play(row, col)

        def mark_at(self, row, col):
            return self.game.board.rows[row][col]

    new_game = Front
"""
ADAPTED = """
    from lldtictactoe.practice import adapt

    def new_game(size, k):
        game = Game(size, k)
        cell = lambda row, col: game.board.at(row, col)
        return adapt(size, move=game.play, cell=cell, won=lambda: game.winner)
"""
SAME_DESIGN = {
    "plain": [],
    "slots": [in_class("Board", "__slots__ = ('size', 'rows', 'used')")],
    "numpy": [at_top("import numpy"), (ROWS, "numpy.full((size, size), None)")],
    "cell objects": [
        at_top("class Cell:\n    mark = None\n    def take(self, mark):\n        self.mark = mark"),
        ("[None] * size", "[Cell() for _ in range(size)]"),
        ("[col] = mark", "[col].take(mark)"),
        ("[col] i", "[col].mark i"),
    ],
    "a queue of players": [
        at_top("from collections import deque"),
        ('self.turn = "X"', "self.queue = deque('XO')"),
        ("mark = self.turn", "mark = self.queue[0]"),
        ('self.turn = "O" if mark == "X" else "X"', "self.queue.rotate()"),
    ],
    "a cycle of players": [
        at_top("import collections, itertools\nPlayer = collections.namedtuple('Player', 'mark')"),
        (
            'self.turn = "X"',
            "self.all = itertools.cycle(map(Player, 'XO')); self.now = next(self.all)",
        ),
        ("mark = self.turn", "mark = self.now.mark"),
        ('self.turn = "O" if mark == "X" else "X"', "self.now = next(self.all)"),
    ],
    "refusals on one line": [(":\n            return", ": return")],
    "refusals by raising": [('return "OCCUPIED"', "raise ValueError('taken')")],
    "an adapter": [at_end(ADAPTER)],
    "the package's adapter": [at_end(ADAPTED)],
    "the package's adapter, with a short cut to the board": [
        at_end(ADAPTED.replace("lambda row, col: game.board.at(row, col)", "game.board.at"))
    ],
}


@pytest.mark.parametrize("shape", SAME_DESIGN)
def test_the_way_a_design_is_written_changes_nothing(review, shape):
    result = review(*SAME_DESIGN[shape])
    assert (result.owners, result.cost, result.findings) == (OWNERS, "O(K)", [])
    assert result.cells_are_objects == (shape == "cell objects")
    assert "Game *-- Board" in result.class_diagram
    for adapter in ("Front", "Adapter", "new_game"):
        assert adapter not in result.class_diagram + result.sequence_diagram


def test_names_are_no_evidence(review):
    source = SOUND.replace("Board", "Banana").replace("Rule", "Board")
    assert review(source=source).owners.items() >= {("cells", "Banana"), ("win", "Board")}


def test_a_getter_leaves_the_decision_to_its_caller(review):
    assert review(("not self.board.is_free", "self.board.at")).owners["taken"] == "Game"


def test_an_immutable_board_stores_the_cells(review):
    result = review(
        at_top("from typing import NamedTuple"),
        ("class Board:", "class Board(NamedTuple):\n    size: int\n    marks: tuple = ()"),
        (SOUND[SOUND.index("    def __init__") : SOUND.index("    def holds")], ""),
        ("self.rows[row][col] is None", "(row, col) not in dict(self.marks)"),
        (
            "self.rows[row][col] = mark",
            "return Board(self.size, (*self.marks, ((row, col), mark)))",
        ),
        ("self.rows[row][col]", "dict(self.marks).get((row, col))"),
        ("self.used ==", "len(self.marks) =="),
        (PUT, "        self.board = self.board.put(row, col, mark)\n"),
    )
    assert (result.owners, result.findings) == (OWNERS, [])


@pytest.mark.parametrize(
    ("work", "cost"),
    [
        ("for _ in range(self.board.size): pass", "O(N)"),
        ("self.board.rows[row].count(mark)", "O(N)"),
        ("[cell for line in self.board.rows for cell in line]", "O(N²)"),
        ("[line[:] for line in self.board.rows]", "O(N²)"),
        ("__import__('copy').deepcopy(self.board)", "O(N²)"),
        ("self.array == 0", "O(N²)"),
        ("row < 0 and list(self.board.rows)", "O(K)"),
        ("all(cell for line in self.board.rows for cell in line)", "O(N²)"),
        ("all(all(line) for line in self.board.rows)", "O(N²)"),
        ("any(None in line for line in self.board.rows)", "O(N²)"),
    ],
)
def test_cost_is_the_worst_moves_and_counts_the_work_that_hides_in_one_line(review, work, cost):
    array = in_init("self.array = __import__('numpy').zeros((size, size))")
    assert review(array, in_play(work)).cost == cost


def test_a_game_of_whole_lines_is_counted_with_k_equal_to_n(review):
    assert review(("Rule(k)", "Rule(size)")).cost == "O(N)"
    assert review_design(lambda size, k: Game(size)).cost == "O(1)"


def test_a_game_of_one_size_has_owners_and_no_cost(review):
    result = review(("return Game(size, k)", "return Game(3, 3)"))
    assert (result.owners, result.cost) == (OWNERS, None)


def test_a_singleton_that_never_resets_is_reviewed_in_full_and_left_as_it_was(tmp_path):
    (tmp_path / "game.py").write_text(SOUND, encoding="utf-8")
    only = runpy.run_path(str(tmp_path / "game.py"))["Game"](3, 3)
    first, second = (review_design(lambda size, k: only) for _ in range(2))
    assert first.owners == OWNERS
    assert [finding.name for finding in first.findings] == ["global-state", "fixed-size"]
    assert first.to_json() == second.to_json()
    assert only.board.used == 0


def test_the_naive_class_does_everything_and_nobody_refuses_a_move():
    result = review_design(lambda size, k: NaiveAdapter(NaiveTicTacToe(size)))
    assert [finding.name for finding in result.findings] == ["does-everything", "fixed-size"]
    assert [rule for rule, owner in result.owners.items() if owner] == ["cells", "turn", "win"]
    assert "nobody: the move is accepted" in result.text()
    assert "NaiveAdapter" not in result.class_diagram


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (('return "OCCUPIED"', "while row == 1:\n                col = 0"), "one move ran over"),
        (('return "WIN"', 'return "OK"'), "no winning move"),
    ],
)
def test_it_goes_as_far_as_it_can_on_a_game_that_is_wrong(review, edit, words):
    result = review(edit, in_play("print(mark)"))
    assert words in result.obstacle
    assert result.owners["cells"] == "Board"
    assert [finding.name for finding in result.findings] == ["talks-to-console"]


def test_a_game_that_blocks_leaves_the_console_as_it_was(review):
    before = print, input, sys.stdout, all, any
    result = review(in_play("if row == 2:\n    __import__('threading').Event().wait()"))
    assert "did not return in time" in result.obstacle
    assert (print, input, sys.stdout, all, any) == before
    assert review().owners == OWNERS, "the next review is not disturbed"


def test_an_adapter_is_named_as_left_out_and_gets_no_finding(review):
    result = review(at_end(ADAPTER))
    assert (result.left_out, result.findings) == (["Front"], [])
    assert "`Front`" in result.text()


def test_a_wrapper_that_adds_behaviour_is_in_both_diagrams(review):
    result = review(
        at_end(ADAPTER),
        ("self.game = Game(size, k)", "self.game, self.moves = Game(size, k), []"),
        ("return self.game.play(", "self.moves.append(row)\n        return self.game.play("),
    )
    assert result.left_out == []
    assert "Front *-- Game" in result.class_diagram
    assert "Front->>Game: play" in result.sequence_diagram


@pytest.mark.parametrize(
    ("field", "step"),
    [("None", "self.extra = row"), ("__import__('threading').Lock()", "with self.extra: pass")],
)
def test_a_wrapper_that_keeps_data_or_a_lock_is_no_adapter(review, field, step):
    result = review(
        at_end(ADAPTER),
        ("self.game = Game(size, k)", f"self.game, self.extra = Game(size, k), {field}"),
        ("return self.game.play(", f"{step}\n        return self.game.play("),
    )
    assert result.left_out == []


def test_a_random_key_is_not_taken_for_the_cells(review):
    result = review(
        in_init("self.key = __import__('uuid').uuid4().hex"),
        ("return self.board.at(row, col)", "return self.key and self.board.at(row, col)"),
    )
    assert result.owners == OWNERS


def test_a_wrapper_that_decides_a_rule_is_part_of_the_design(review):
    result = review(
        ("if self.winner or self.board.is_full():", "if False:"),
        at_end(ADAPTER),
        (
            "return self.game.play(",
            "if self.game.winner: raise ValueError\n        return self.game.play(",
        ),
    )
    assert (result.owners["end"], result.left_out) == ("Front", [])


def test_a_part_that_was_handed_in_is_not_drawn_as_owned(review):
    result = review(
        ("size, k):\n        self.board", "size, rule):\n        self.board"),
        ("self.rule = Rule(k)", "self.rule = rule"),
        ("return Game(size, k)", "return Game(size, Rule(k))"),
    )
    assert "Game --> Rule" in result.class_diagram


def test_the_review_of_an_async_game_opens_with_that(tmp_path):
    (tmp_path / "game.py").write_text(SOUND.replace("def play", "async def play"), "utf-8")
    result = review_design(tmp_path / "game.py")
    assert not result.played
    assert "`play` is `async`" in result.text()[:150]


def test_a_state_that_refuses_every_move_owns_the_end(review):
    states = """
        class Playing:
            def handle(self, game, row, col):
                return game.move(row, col)

        class Over:
            def handle(self, game, row, col):
                return "GAME_OVER"
    """
    result = review(
        at_top(states),
        ("def play(", "def move("),
        in_class("Game", "def play(self, row, col):\n    return self.state.handle(self, row, col)"),
        in_init("self.state = Playing()"),
        ("self.winner = mark", "self.winner, self.state = mark, Over()"),
    )
    assert result.owners == OWNERS | {"end": "Over"}


def test_a_class_that_adds_methods_to_a_plain_base_is_drawn_as_itself(review):
    result = review(
        at_top("class Subject:\n    def notify(self): return 0"),
        ("class Board:", "class Board(Subject):"),
    )
    assert "Game *-- Board" in result.class_diagram
    assert "Subject <|-- Board" in result.class_diagram


def test_a_turn_that_is_worked_out_belongs_to_whoever_first_passes_on_the_mark(review):
    result = review(
        at_top("from collections import namedtuple\nMove = namedtuple('Move', 'row col mark')"),
        ("mark = self.turn", "mark = 'XO'[self.board.used % 2]"),
        ('self.turn = "O" if mark == "X" else "X"', "pass"),
        ("def put(self, row, col, mark):", "def put(self, move):\n        row, col, mark = move"),
        ("board.put(row, col, mark)", "board.put(Move(row, col, mark))"),
    )
    assert result.owners == OWNERS


def test_a_win_that_several_classes_share_belongs_to_their_base(review):
    ways = """
        class Across(Rule):
            def wins(self, board, row, col, mark):
                return all(board.at(row, i) == mark for i in range(3))

        class Down(Rule):
            def wins(self, board, row, col, mark):
                return all(board.at(i, col) == mark for i in range(3))
    """
    asked = "if self.rule.wins(self.board, row, col, mark):"
    each = "if any(way(3).wins(self.board, row, col, mark) for way in (Across, Down)):"
    assert (
        review(at_end(ways), in_init("self.ways = Across(3), Down(3)"), (asked, each)).owners
        == OWNERS
    )


def test_a_game_that_cannot_be_played_is_said_to_be_unreviewed():
    result = review_design(lambda size, k: 1 / 0)
    assert not (result.played or result.strengths)
    assert "Nothing was reviewed" in result.text()
    assert "ZeroDivisionError" in result.text()


def test_a_design_may_be_in_several_files(review, tmp_path):
    board, rest = SOUND.split("class Rule:")
    (tmp_path / "parts").mkdir()
    spare = "class Spare:\n    def go(self):\n        return 1\n"
    (tmp_path / "parts" / "cells.py").write_text(board + spare, encoding="utf-16")
    result = review(source=f"from parts.cells import Board\nclass Rule:{rest}")
    assert result.owners == OWNERS
    assert [place.file for place in result.findings[0].places] == ["parts/cells.py"]


@pytest.mark.parametrize("path", MODEL_ANSWERS, ids=lambda path: f"{path.parent.name}/{path.stem}")
def test_no_model_answer_to_the_interview_has_a_finding(path):
    result = review_design(path)
    assert (result.findings, result.cost) == ([], "O(K)")
    assert all(result.owners.values())


def test_nor_has_the_packages_game_or_the_solution_to_an_exercise_that_offers_a_review():
    plugged = exercise("refactor").model_answer()
    for new_game in [
        Game,
        exercise("game").model_answer(),
        exercise("undo").model_answer(),
        lambda size, k: plugged(size, LineScanWinChecker(size, k), FirstFreeStrategy()),
    ]:
        result = review_design(new_game)
        assert result.faults == []
        assert all(result.owners.values())


def test_connect_four_is_told_from_its_factory_or_named():
    new_game = runpy.run_path(str(INTERVIEW / "connect_four" / "classic.py"))["new_game"]
    assert "drop" in review_design(new_game).sequence_diagram
    assert review_design(lambda *shape: new_game(*shape), problem="connect-four").cost == "O(K)"


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_the_ends_of_lines_change_nothing(review, tmp_path, line_end):
    source = sound_with(in_play("print(mark)"))
    expected = review(source=source).findings
    (tmp_path / "game.py").write_bytes(source.replace("\n", line_end).encode())
    assert review_design(tmp_path / "game.py").findings == expected
