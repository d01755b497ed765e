"""Lesson 01 depends on each of these bugs."""

import pytest

from lldtictactoe.naive import NaiveAdapter, NaiveTicTacToe
from tests.support import play


@pytest.mark.parametrize(
    ("size", "moves", "last"),
    [
        pytest.param(3, "00 01 10 11 20", "WIN", id="plays 3x3"),
        pytest.param(4, "00 10 01 11 02", "WIN", id="sees a false win"),
        pytest.param(4, "30 00 31 01 32 12 33", "OK", id="misses a real win"),
        pytest.param(3, "00 01 02 11 10 12 21 20 22", "OK", id="never sees a draw"),
    ],
)
def test_the_draft(size, moves, last):
    assert play(NaiveAdapter(NaiveTicTacToe(size)), moves)[-1] == last


def test_the_draft_lets_o_overwrite_x():
    game = NaiveAdapter(NaiveTicTacToe())
    play(game, "11 11")
    assert game.mark_at(1, 1) == "O"
