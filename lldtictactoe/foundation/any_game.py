"""The small protocol through which the clickable board and the referee drive anybody's game."""

import builtins
import dis
from collections.abc import Callable
from enum import Enum
from types import TracebackType
from typing import Any

from lldtictactoe.foundation.whose_code import Author, author_of

NewGame = Callable[..., Any]

ACCEPTED = ("OK", "WIN", "DRAW")
REFUSALS = ("OCCUPIED", "OUT_OF_BOUNDS", "GAME_OVER", "REFUSED")
BLANKS = ("", " ", ".", "-", "_", "EMPTY")

_RESULTS = (*ACCEPTED, *REFUSALS, "IN_PROGRESS")


class Unreadable(Exception):
    """The game answered with something that the protocol does not allow."""


class NoChange(str):
    """The word "REFUSED", as an adapter gives it for a move that changed no cell.

    The game may not have meant to refuse, so `how` says what the adapter really saw.
    """

    how: str

    def __new__(cls, how: str) -> "NoChange":
        word = super().__new__(cls, "REFUSED")
        word.how = how
        return word


def read_result(result: object, source: str) -> str:
    """Return the word of ACCEPTED or REFUSALS that a move's result stands for.

    A game may also refuse by raising: see `is_refusal`.
    """
    if word := _word(result, _RESULTS):
        return "OK" if word == "IN_PROGRESS" else word
    if result is None:
        raise Unreadable(f"`{source}` returned None. Is a `return` missing?")
    raise Unreadable(
        f"`{source}` returned {result!r:.60}, which is none of "
        "OK, WIN, DRAW, OCCUPIED, OUT_OF_BOUNDS and GAME_OVER."
    )


def read_mark(value: object, source: str, marks: str = "XO") -> str | None:
    """Return the mark that a value stands for, or None for a free cell.

    `source` names the call that gave the value, for the error message.
    """
    if value is None:
        return None
    word = _word(value, (*marks, *BLANKS))
    if word is None:
        allowed = ", ".join(f'"{mark}"' for mark in marks)
        raise Unreadable(f"`{source}` gave {value!r:.60}, but it must give {allowed} or None.")
    return None if word in BLANKS else word


def winner(game: Any, marks: str = "XO") -> str | None:
    value = game.winner
    return read_mark(value() if callable(value) else value, "winner", marks)


def is_refusal(error: BaseException) -> bool:
    """Return whether the game raised this to refuse a move.

    It must be deliberate, and be a ValueError or of an exception class of the game's own.
    """
    kind = type(error)
    is_built_in = getattr(builtins, kind.__name__, None) is kind
    return is_deliberate(error) and (isinstance(error, ValueError) or not is_built_in)


def is_deliberate(error: BaseException) -> bool:
    """Return whether a `raise` or an `assert` of the game's started the exception.

    `int("x")` and `[].pop()` raise by accident. A stub's NotImplementedError does not count, and
    nor do this package's own exceptions.
    """
    if not isinstance(error, Exception) or type(error).__module__.startswith("lldtictactoe."):
        return False
    return begins_on_purpose(type(error), origin(error))


def begins_on_purpose(kind: type, start: TracebackType) -> bool:
    """Return whether an exception that starts here comes from a `raise` that is no stub's."""
    code = start.tb_frame.f_code
    by_raise = dis.opname[code.co_code[start.tb_lasti]] == "RAISE_VARARGS"
    is_a_stub = issubclass(kind, NotImplementedError)
    return by_raise and not is_a_stub and author_of(code.co_filename) != Author.STANDARD_LIBRARY


def origin(error: BaseException) -> TracebackType:
    """Return the place where an exception that has been caught was first raised."""
    entry = error.__traceback__
    if entry is None:
        raise ValueError(f"{error!r} was never raised")
    while entry.tb_next:
        entry = entry.tb_next
    return entry


def _word(value: object, words: tuple[str, ...]) -> str | None:
    """Return the word that a string or an enum member stands for, in any letter case."""
    if isinstance(value, str) and (word := value.upper()) in words:
        return word
    if isinstance(value, Enum):
        return _word(value.name, words) or _word(value.value, words)
    return None
