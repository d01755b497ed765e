"""What the package draws is compared by its facts, in today's lessons and in released ones."""

from dataclasses import replace

import pytest
from nbformat.v4 import new_output

from lldtictactoe import Board, Game
from lldtictactoe.classroom.outputs import comparable
from lldtictactoe.display.picture import Picture
from lldtictactoe.display.predict import predict
from lldtictactoe.display.quiz import Quiz
from lldtictactoe.naive import NaiveAdapter, NaiveTicTacToe
from lldtictactoe.practice import check_game, review_design
from lldtictactoe.referee import faulty_games
from lldtictactoe.review.result import Review
from tests.support import code_cells, released_notebook


def shown(*bundles):
    return [new_output("display_data", bundle) for bundle in bundles]


def drawn(thing):
    return (
        shown(*thing.outputs()) if isinstance(thing, Review) else shown(thing._repr_mimebundle_())
    )


def agree(new, stored):
    new, stored = comparable(new, stored)
    return [output.data for output in new] == [output.data for output in stored]


def released(lesson, code):
    cells = code_cells(released_notebook("a3dd66f", f"notebooks/{lesson}.ipynb"))
    return next(cell.outputs for cell in cells if code in cell.source)


def reworded(outputs):
    words = {"text/plain": "Other words.", "text/html": "<p>Other words.</p>"}
    return shown(*(output.data | words for output in outputs))


def naive(size, k):
    return NaiveAdapter(NaiveTicTacToe(size))


PAIRS = {
    "verdict": lambda: [
        check_game(game, "classic") for game in (faulty_games.PlaysOn, faulty_games.Overwrites)
    ],
    "review": lambda: [review_design(Game), review_design(naive)],
    "board": lambda: [Board.parse("X./.."), Board.parse(".X/..")],
    "highlight": lambda: [Picture([["X"]]), Picture([["X"]], last=(0, 0))],
    "prediction": lambda: [predict("weak_answer", status) for status in ("passed", "failed")],
}


@pytest.mark.parametrize("kind", PAIRS)
def test_other_words_agree_and_another_result_does_not(kind):
    first, second = map(drawn, PAIRS[kind]())
    assert agree(reworded(first), first)
    assert not agree(second, first)


def test_a_review_may_take_another_number_of_outputs():
    review = review_design(Game)
    assert agree(drawn(review), drawn(review.only("owners")))


def test_a_released_review_is_compared_by_its_owners_and_whether_it_would_stop_you():
    stored, review = released("01_the_naive_class", "review_design("), review_design(naive)
    assert agree(reworded(drawn(review)), stored)
    assert not agree(drawn(replace(review, findings=[])), stored)
    assert not agree(drawn(replace(review, rules=review_design(Game).rules)), stored)


def test_a_released_review_keeps_its_diagram():
    assert agree(drawn(review_design(Game)), released("09_interfaces", "sequence_diagram"))


def test_a_released_verdict_is_compared_by_its_status_and_its_mistake():
    stored = released("00_start_here", "check_game(PlaysOn")
    right, other = map(drawn, PAIRS["verdict"]())
    assert agree(reworded(right), stored)
    assert not agree(other, stored)


def test_a_released_prediction_is_compared_by_its_result_and_a_quiz_by_being_there():
    stored = released("rehearsal/three_answers", 'predict("weak_answer"')
    right, other = map(drawn, PAIRS["prediction"]())
    assert agree(reworded(right), stored)
    assert not agree(other, stored)
    stored = released("07_undo", "quiz(")
    assert agree(drawn(Quiz([])), stored)
    assert not agree([], stored)


def test_an_output_that_the_package_did_not_draw_is_compared_whole():
    mine = shown({"text/plain": "3", "text/html": "<b>3</b>"})
    assert not agree(shown({"text/plain": "3", "text/html": "<i>3</i>"}), mine)
