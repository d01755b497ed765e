"""What the package draws is compared by its facts."""

import pytest
from nbformat.v4 import new_output

from lldtictactoe import Board, Game
from lldtictactoe.classroom.outputs import comparable
from lldtictactoe.display.picture import Picture
from lldtictactoe.display.predict import predict
from lldtictactoe.naive import NaiveAdapter, NaiveTicTacToe
from lldtictactoe.practice import check_game, review_design
from lldtictactoe.referee import faulty_games
from lldtictactoe.review.result import Review


def shown(*bundles):
    return [new_output("display_data", bundle) for bundle in bundles]


def drawn(thing):
    return (
        shown(*thing.outputs()) if isinstance(thing, Review) else shown(thing._repr_mimebundle_())
    )


def agree(new, stored):
    new, stored = comparable(new, stored)
    return [output.data for output in new] == [output.data for output in stored]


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


def test_a_stored_output_with_no_facts_does_not_agree_with_every_verdict():
    assert not agree(drawn(PAIRS["verdict"]()[0]), shown({"text/plain": "Passed."}))


def test_an_output_that_the_package_did_not_draw_is_compared_whole():
    mine = shown({"text/plain": "3", "text/html": "<b>3</b>"})
    assert not agree(shown({"text/plain": "3", "text/html": "<i>3</i>"}), mine)
