"""Works out which classes of a diagram may be the game, the board and the two rules."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from lldtictactoe.practice.definitions.class_designer import member_names as names
from lldtictactoe.practice.definitions.class_designer.mermaid import ClassDiagram

MOST_CASTS = 500


class Roles(NamedTuple):
    """The class in each role. A role is None if no class can play it."""

    game: str
    board: str | None
    win: str | None
    computer: str | None


def candidates(diagram: ClassDiagram) -> list[Roles]:
    """Return the ways in which the roles could be assigned."""
    return list(islice(_casts(diagram), MOST_CASTS))


def family(diagram: ClassDiagram, name: str | None) -> set[str]:
    """Return the class, and all that implement or extend it."""
    found = {name} if name else set()
    while more := {child for child, parent in diagram.implements if parent in found} - found:
        found |= more
    return found


def implementations_of(diagram: ClassDiagram, interface: str) -> set[str]:
    """Return the classes below an interface, except those marked as abstract or as interfaces."""
    marks = {"<<interface>>", "<<abstract>>"}
    kinds = family(diagram, interface) - {interface}
    return {kind for kind in kinds if not marks & set(map(str.lower, diagram.members[kind]))}


def _casts(diagram: ClassDiagram) -> Iterator[Roles]:
    for game in _games(diagram):
        for board in _or_nobody(_boards(diagram, game)):
            interfaces = _interfaces(diagram, game, board)
            wins = [name for name in interfaces if _says_win(diagram, name)]
            computers = [n for n in interfaces if n not in wins and _says_computer(diagram, n)]
            unnamed = [name for name in interfaces if name not in wins + computers]
            for win in _or_nobody(wins or unnamed):
                others = computers or [name for name in unnamed if name != win]
                yield from (Roles(game, board, win, computer) for computer in _or_nobody(others))


def _or_nobody(classes: list[str]) -> list[str | None]:
    return [*classes] if classes else [None]


def _games(diagram: ClassDiagram) -> list[str]:
    """Return the classes that may be the game: `Game`, or else those with the turn, or else all."""
    if "Game" in diagram.members:
        return ["Game"]
    members = diagram.members
    with_turn = [name for name in members if "turn" in names.words(" ".join(members[name]))]
    return with_turn or sorted(members, key=lambda name: -len(diagram.used_by(name)))


def _boards(diagram: ClassDiagram, game: str) -> list[str]:
    """Return the classes that have the cells or are called a board, and any interface of theirs."""
    boards = {
        name
        for name, members in diagram.members.items()
        if any(map(names.stores_cells, members)) or names.is_named_as_a_board(name)
    } - {game}
    owned = [name for here, name in sorted(diagram.owns) if here == game]
    above = [
        name
        for name in owned
        if implementations_of(diagram, name) and family(diagram, name) - {name} <= boards
    ]
    return [*sorted(boards, key=lambda name: (name not in owned, name)), *above]


def _interfaces(diagram: ClassDiagram, game: str, board: str | None) -> list[str]:
    children = {child for child, _ in diagram.implements}
    tops = {parent for _, parent in diagram.implements} - children - {game, board}
    return [
        name
        for name in sorted(tops)
        if implementations_of(diagram, name) - {game, board} or _says_win(diagram, name)
    ]


def _says_win(diagram: ClassDiagram, name: str) -> bool:
    return any(map(names.mentions_a_win, [name, *diagram.members[name]]))


def _says_computer(diagram: ClassDiagram, name: str) -> bool:
    is_named = {"strategy", "computer", "move", "ai", "bot"} & set(names.words(name))
    return bool(is_named) or any(map(names.chooses_a_move, diagram.members[name]))
