"""The small protocol through which the clickable board and the referee drive anybody's game."""

from collections.abc import Callable
from enum import Enum
from typing import Any

NewGame = Callable[..., Any]

ACCEPTED = ("OK", "WIN", "DRAW")
REFUSALS = ("OCCUPIED", "OUT_OF_BOUNDS", "GAME_OVER", "REFUSED")


class Unreadable(Exception):
    """The game answered with something that the protocol does not allow."""


def read_result(result: object, source: str) -> str:
    """One of ACCEPTED or REFUSALS. A game may also refuse by raising ValueError."""
    if word := _word(result, ACCEPTED + REFUSALS):
        return word
    if result is None:
        raise Unreadable(f"`{source}` returned None. Is a `return` missing?")
    raise Unreadable(
        f"`{source}` returned {result!r:.60}, which is none of "
        "OK, WIN, DRAW, OCCUPIED, OUT_OF_BOUNDS and GAME_OVER."
    )


def read_mark(value: object, source: str, marks: str = "XO") -> str | None:
    if value is None:
        return None
    word = _word(value, tuple(marks))
    if word is None:
        allowed = ", ".join(f'"{mark}"' for mark in marks)
        raise Unreadable(f"`{source}` gave {value!r:.60}, but it must give {allowed} or None.")
    return word


def winner(game: Any, marks: str = "XO") -> str | None:
    value = game.winner
    return read_mark(value() if callable(value) else value, "winner", marks)


def _word(value: object, words: tuple[str, ...]) -> str | None:
    """Which word a string or an enum member stands for, in any letter case."""
    if isinstance(value, str) and (word := value.upper()) in words:
        return word
    if isinstance(value, Enum):
        return _word(value.name, words) or _word(value.value, words)
    return None
