from enum import Enum, StrEnum

import pytest

from lldtictactoe import Mark
from lldtictactoe.foundation.any_game import Unreadable, is_refusal, read_mark, read_result
from lldtictactoe.running.failure import objection

Symbol = Enum("Symbol", {"X": 1, "NOUGHT": "o", "EMPTY": 0, "BLANK": ""})
State = StrEnum("State", "IN_PROGRESS")


class Illegal(Exception):
    pass


@pytest.mark.parametrize("blank", [None, "", " ", ".", "-", "_", Symbol.EMPTY, Symbol.BLANK])
def test_a_free_cell_has_many_spellings(blank):
    assert read_mark(blank, "cell") is None


def test_a_mark_is_read_from_a_name_or_a_value_and_nothing_else_is_guessed():
    assert [read_mark(mark, "cell") for mark in ("x", Symbol.X, Symbol.NOUGHT)] == ["X", "X", "O"]
    with pytest.raises(Unreadable, match="gave 0"):
        read_mark(0, "cell")


def test_in_progress_is_ok():
    assert read_result(State.IN_PROGRESS, "play") == read_result("In_Progress", "play") == "OK"


def throw(error):
    raise error


@pytest.mark.parametrize(
    ("action", "refuses"),
    [
        (lambda: throw(ValueError("taken")), True),
        (lambda: throw(Illegal()), True),
        (lambda: int("x"), False),
        (lambda: [].remove(1), False),
        (lambda: Mark("Z"), False),
        (lambda: throw(IndexError()), False),
        (lambda: throw(NotImplementedError()), False),
        (lambda: throw(objection("from the referee's own computer player")), False),
    ],
)
def test_only_a_deliberate_value_error_or_a_class_of_the_games_own_refuses(action, refuses):
    with pytest.raises(Exception) as caught:
        action()
    assert is_refusal(caught.value) == refuses
