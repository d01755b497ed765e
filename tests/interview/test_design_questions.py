"""The interviewer asks only what is true of this code."""

import tomllib

import pytest

from lldtictactoe.interview.design_questions import OPEN_QUESTIONS, questions_about
from lldtictactoe.interview.kept_code import read_copy
from lldtictactoe.problems.catalog import DEFAULT_PROBLEM
from lldtictactoe.review import Kind
from lldtictactoe.review.reviewer import review_design
from tests.review.designs import at_top, in_init, in_play, sound_with
from tests.review.test_findings import CELLS, GAME_IS_A_BOARD


@pytest.fixture
def ask(tmp_path):
    def ask(*edits):
        (tmp_path / "game.py").write_text(sound_with(*edits), "utf-8")
        return questions_about(
            review_design(tmp_path), read_copy(tmp_path), DEFAULT_PROBLEM, "undo"
        )

    return ask


def asks(questions, words):
    return any(words in question.text for question in questions)


def test_every_kind_of_finding_has_a_question():
    assert set(Kind) <= set(tomllib.loads(OPEN_QUESTIONS.read_text("utf-8")))


def test_a_game_that_inherits_its_board_is_asked_why(ask):
    assert asks(ask(*GAME_IS_A_BOARD), "Why is a game a board?")


def test_only_a_design_with_no_cell_class_is_asked_why_it_has_none(ask):
    assert asks(ask(), "Why no Cell class?")
    assert not asks(ask(*CELLS), "Why no Cell class?")
    assert not asks(ask(at_top("class Cell: ..."), in_init("Cell")), "Why no Cell class?")


@pytest.mark.parametrize(
    ("work", "refuted"),
    [
        ("[cell for line in self.board.rows for cell in line]", 2),
        ("list(map(set, self.board.rows))", 0),
    ],
)
def test_only_an_answer_below_the_counted_cost_is_marked_wrong(ask, work, refuted):
    cost, *others = ask(in_play(work))
    assert cost.refuted == cost.options[:refuted]
    assert not any(question.refuted for question in others)


def test_who_decides_a_win_is_not_asked_when_two_answers_are_true(ask):
    in_a_base = [("class Game", "class Usual(Rule): ...\nclass Game"), ("= Rule(k)", "= Usual(k)")]
    assert asks(ask(), "decides a win")
    assert not asks(ask(*in_a_base), "decides a win")
