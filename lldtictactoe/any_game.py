"""The small protocol through which the clickable board and the referee drive anybody's game."""

import builtins
import dis
import traceback
from collections.abc import Callable
from enum import Enum
from functools import cache
from pathlib import Path
from types import TracebackType
from typing import Any

NewGame = Callable[..., Any]

ACCEPTED = ("OK", "WIN", "DRAW")
REFUSALS = ("OCCUPIED", "OUT_OF_BOUNDS", "GAME_OVER", "REFUSED")
BLANKS = ("", " ", ".", "-", "_", "EMPTY")

_RESULTS = (*ACCEPTED, *REFUSALS, "IN_PROGRESS")
# Links are followed, because Homebrew reaches its standard library by two different paths.
STANDARD_LIBRARY = Path(traceback.__file__).resolve().parent


class Unreadable(Exception):
    """The game answered with something that the protocol does not allow."""


def read_result(result: object, source: str) -> str:
    """One of ACCEPTED or REFUSALS. A game may also refuse by raising: see `is_refusal`."""
    if word := _word(result, _RESULTS):
        return "OK" if word == "IN_PROGRESS" else word
    if result is None:
        raise Unreadable(f"`{source}` returned None. Is a `return` missing?")
    raise Unreadable(
        f"`{source}` returned {result!r:.60}, which is none of "
        "OK, WIN, DRAW, OCCUPIED, OUT_OF_BOUNDS and GAME_OVER."
    )


def read_mark(value: object, source: str, marks: str = "XO") -> str | None:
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
    """Is it a deliberate `raise` of ValueError, or of an exception class of the game's own?"""
    kind = type(error)
    is_built_in = getattr(builtins, kind.__name__, None) is kind
    return is_deliberate(error) and (isinstance(error, ValueError) or not is_built_in)


def is_deliberate(error: BaseException) -> bool:
    """Did a `raise` or an `assert` of the game's start it? `int("x")` and `[].pop()` are accidents.

    A stub's NotImplementedError is not meant as an answer, and nor are this package's own signals.
    """
    if not isinstance(error, Exception) or isinstance(error, NotImplementedError):
        return False
    if type(error).__module__.startswith("lldtictactoe."):
        return False
    start = origin(error)
    code = start.tb_frame.f_code
    by_raise = dis.opname[code.co_code[start.tb_lasti]] == "RAISE_VARARGS"
    return by_raise and not is_standard_library(code.co_filename)


@cache
def is_standard_library(filename: str) -> bool:
    if filename.startswith("<"):
        return filename.startswith("<frozen")
    path = Path(filename).resolve()
    return path.is_relative_to(STANDARD_LIBRARY) and "site-packages" not in path.parts


def origin(error: BaseException) -> TracebackType:
    """Where an exception that has been caught began."""
    entry = error.__traceback__
    if entry is None:
        raise ValueError(f"{error!r} was never raised")
    while entry.tb_next:
        entry = entry.tb_next
    return entry


def _word(value: object, words: tuple[str, ...]) -> str | None:
    """Which word a string or an enum member stands for, in any letter case."""
    if isinstance(value, str) and (word := value.upper()) in words:
        return word
    if isinstance(value, Enum):
        return _word(value.name, words) or _word(value.value, words)
    return None
