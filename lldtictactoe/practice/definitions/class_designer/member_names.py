"""Guesses what a member of a class diagram does from its name, since a diagram cannot be run."""

import re

STORAGE = {"cells", "grid", "squares", "tiles", "matrix", "slots", "spaces"}
SEARCHING = {"check", "find", "scan", "detect", "compute", "determine", "evaluate"}
WINNING = {"win", "wins", "won", "winning", "winner", "victory"}
LINES = {word + s for word in ("row", "col", "column", "diagonal", "line") for s in ("", "s")}
CHOOSING = {"choose", "pick", "best", "minimax"}
PARTS = {"rule", "rules", "strategy", "checker"}
"""With one of these words, a method such as `set_win_rule` only handles a rule, and is not one."""


def words(text: str) -> list[str]:
    """Split a name into lower-case words: `hasWon`, `has_won` and `HAS_WON` all give has, won."""
    return [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", text)]


def is_method(member: str) -> bool:
    return "(" in member


def _method_words(member: str) -> set[str]:
    return set(words(member.partition("(")[0]))


def stores_cells(member: str) -> bool:
    """Return True for a member such as `cells` or `Mark[][] board`, but not for `grid_size`."""
    found = set(words(member))
    if is_method(member) or found & (WINNING | {"size", "count", "free", "empty"}):
        return False
    is_collection = "[" in member or found & {"list", "dict", "map"}
    return bool(found & STORAGE or (is_collection and found & {"board", "rows"}))


def decides_a_win(member: str) -> bool:
    """Return True for a member such as `has_won()` or `check_rows()`, but not for `winner()`."""
    found = _method_words(member)
    if found & PARTS or not (is_method(member) or {"has", "won"} <= found):
        return False
    if found & SEARCHING:
        return bool(found & (WINNING | LINES))
    return bool(found & {"won", "wins", "win"}) or {"is", "winning"} <= found


def mentions_a_win(member: str) -> bool:
    return bool(_method_words(member) & WINNING) or decides_a_win(member)


def chooses_a_move(member: str) -> bool:
    found = _method_words(member)
    return bool(found & CHOOSING) and not found & PARTS


def is_named_as_a_board(name: str) -> bool:
    found = words(name)
    if {"score", "leader"} & set(found):
        return False
    return bool(found) and found[-1] in ("board", "grid", "gameboard")
