"""Exercise 11: draw the design as a class diagram.

A diagram cannot be run. So the judge reads its arrows, and follows the three members that the
learner was given to move. It does not guess what any other member does.
"""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from lldtictactoe.practice.definitions.class_designer.mermaid import ClassDiagram, read_diagram
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.running.failure import Status, objection
from lldtictactoe.running.verdict import Verdict

MOST_CLASSES = 50
HOW_TO_IMPLEMENT = "The hollow head points at the interface: `Interface <|.. Implementation`."


class Roles(NamedTuple):
    """The class in each role. A role is None if no class can play it."""

    game: str
    board: str | None
    win: str | None
    computer: str | None


def judge(answer: object) -> Verdict:
    text = getattr(answer, "text", answer)
    if not isinstance(text, str):
        raise objection("Pass the text of the diagram: `check(design)`.")
    try:
        diagram = read_diagram(text)
    except ValueError as error:
        raise objection(f"{error}.") from None
    if len(diagram.members) <= 1:
        return Verdict.of(Status.NOT_STARTED, "One class still does everything.")
    if len(diagram.members) > MOST_CLASSES:
        raise objection(f"The check reads at most {MOST_CLASSES} classes. The task needs seven.")
    for child, parent in sorted(diagram.implements):
        if _is_abstract(diagram, child) and not _is_abstract(diagram, parent):
            raise objection(
                f"An arrow says that `{child}` implements `{parent}`. {HOW_TO_IMPLEMENT}"
            )

    # If the roles can be assigned in several ways, report on the one with the fewest flaws.
    flaws = {roles: list(_flaws(diagram, roles)) for roles in _possible_roles(diagram)}
    roles = min(flaws, key=lambda roles: len(flaws[roles]))
    if flaws[roles]:
        raise objection(flaws[roles][0])
    return Verdict.of(
        Status.PASSED,
        f"`{roles.game}` owns `{roles.board}`, which points at neither the game nor a rule. It "
        f"reaches `{roles.win}` and `{roles.computer}`, and none of their implementations. Ask "
        "yourself, beside the solution: is each member in the class that has its data?",
    )


def _possible_roles(diagram: ClassDiagram) -> Iterator[Roles]:
    busiest = max(diagram.members, key=lambda name: len(diagram.used_by(name)))
    game = "Game" if "Game" in diagram.members else busiest
    children = {child for child, _ in diagram.implements}
    tops = sorted({parent for _, parent in diagram.implements} - children)
    wins = [name for name in tops if _family_has(diagram, name, "has_won") or "Win" in name]
    boards = [
        name
        for name in sorted(diagram.members.keys() - {game, *wins})
        if _family_has(diagram, name, "cells") or re.search("(?i)(?<!score)board$|grid$", name)
    ]
    rules = [name for name in tops if name not in boards and diagram.family(name) != {name, game}]
    wins = wins or rules
    for board, win in product(_or_nobody(boards), _or_nobody(wins)):
        others = [name for name in rules if name != win]
        choosers = [name for name in others if _family_has(diagram, name, "choose_move")]
        for computer in _or_nobody(choosers or others):
            yield Roles(game, board, win, computer)


def _or_nobody(names: list[str]) -> list[str | None]:
    return [*names] if names else [None]


def _flaws(diagram: ClassDiagram, roles: Roles) -> Iterator[str]:
    checks = [_board_flaws, _win_flaws, _computer_flaws, _game_flaws]
    for number, check in enumerate(checks, start=1):
        yield from (f"Rule {number} is broken: {flaw}" for flaw in check(diagram, roles))


def _board_flaws(diagram: ClassDiagram, roles: Roles) -> Iterator[str]:
    game, board = roles.game, roles.board
    if board is None:
        yield f"`{game}` needs a board. Give `cells` to a class of its own."
        return
    kinds = diagram.family(board)
    if not any((game, kind) in diagram.owns for kind in kinds):
        yield f"`{game}` needs a board that it owns, and not just uses: `{game} *-- {board}`."
    rules = diagram.family(roles.win) | diagram.family(roles.computer)
    for part in sorted(kinds | {there for here, there in diagram.owns if here in kinds} - {game}):
        for known in sorted(_known_to(diagram, part) & {game, *rules}):
            yield f"`{part}` points at `{known}`. A board knows nothing of the game or the rules."
        yield from _misplaced(diagram, part, "has_won", "choose_move")


def _win_flaws(diagram: ClassDiagram, roles: Roles) -> Iterator[str]:
    game, win = roles.game, roles.win
    if win is None:
        yield f"the win rule needs an interface with two implementations. {HOW_TO_IMPLEMENT}"
        return
    if not diagram.used_by(game) & diagram.family(win):
        yield f"`{game}` must use `{win}`. The arrow starts at the user: `{game} --> {win}`."
    if sum(not _is_abstract(diagram, kind) for kind in diagram.family(win) - {win}) < 2:
        yield f"`{win}` needs two implementations."
    yield from _misplaced(diagram, win, "cells", "choose_move")


def _computer_flaws(diagram: ClassDiagram, roles: Roles) -> Iterator[str]:
    game, computer = roles.game, roles.computer
    if computer is None:
        yield f"the computer's rule needs an interface of its own. {HOW_TO_IMPLEMENT}"
        return
    others = diagram.family(roles.win) | diagram.family(roles.board)
    players = {kind for near in diagram.used_by(game) for kind in diagram.family(near)} - others
    if not any(computer in diagram.used_by(user) for user in {game, *players}):
        yield (
            f"`{game}` must use `{computer}`, directly or through a player. The arrow starts at "
            f"the user: `{game} --> {computer}`."
        )
    yield from _misplaced(diagram, computer, "cells", "has_won")


def _game_flaws(diagram: ClassDiagram, roles: Roles) -> Iterator[str]:
    game = roles.game
    for interface in filter(None, [roles.win, roles.computer]):
        for kind in sorted(diagram.family(interface)):
            if kind == game:
                yield f"`{game}` implements `{interface}`, so the rule is still in the game."
            elif game in _known_to(diagram, kind):
                yield f"`{kind}` points back at `{game}`. A rule needs only the board."
            elif kind != interface and kind in _known_to(diagram, game) | diagram.used_by(game):
                yield f"`{game}` points at `{kind}`. It should know only `{interface}`."
    yield from _misplaced(diagram, game, "cells", "has_won", "choose_move")


def _misplaced(diagram: ClassDiagram, name: str, *members: str) -> Iterator[str]:
    for member in members:
        if _has(diagram, name, member):
            yield f"`{name}` has `{member}`, which belongs to another class."


def _has(diagram: ClassDiagram, name: str, member: str) -> bool:
    """Return whether the class has this member. `has_won` may also be written `hasWon`."""
    spelling = rf"(?i)(?<![a-z0-9])(?<![a-z0-9]_){member.replace('_', '_?')}\b"
    return any(re.search(spelling, line.partition("(")[0]) for line in diagram.members[name])


def _family_has(diagram: ClassDiagram, name: str, member: str) -> bool:
    return any(_has(diagram, kind, member) for kind in diagram.family(name))


def _is_abstract(diagram: ClassDiagram, name: str) -> bool:
    return bool({"<<interface>>", "<<abstract>>"} & set(map(str.lower, diagram.members[name])))


def _known_to(diagram: ClassDiagram, name: str) -> set[str]:
    """Return the classes that this one points at, or names as the type of a member."""
    arrows = {there for here, there in diagram.uses | diagram.implements if here == name}
    written = set(re.findall(r"\w+", " ".join(diagram.members[name])))
    return (arrows | written & set(diagram.members)) - {name}


DEFINITION = Definition(
    answer="design",
    judge=judge,
    lesson="09_interfaces",
    hints=[
        "Start with the board. Give `cells` to a new class, and draw `Game *-- Board`.",
        "Give `has_won` to a new class marked `<<interface>>`. Draw `Game --> WinRule`, and "
        "`WinRule <|.. Counters` for each of two implementations.",
        "Do the same for `choose_move`, with one implementation. The game may use that interface "
        "directly, or own players that do.",
    ],
    trade_off="one box has become six or more. That pays only because these two rules are "
    "likely to change; the board has no interface, since nobody has asked for a second kind.",
)
