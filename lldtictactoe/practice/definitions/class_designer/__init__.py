"""Exercise 11: draw the design as a class diagram.

The names are the learner's own, so the judge first works out which class plays which role.
"""

import re
from collections.abc import Iterator

from lldtictactoe.practice.definitions.class_designer import member_names as names
from lldtictactoe.practice.definitions.class_designer.mermaid import ClassDiagram, read_diagram
from lldtictactoe.practice.definitions.class_designer.roles import (
    Roles,
    candidates,
    family,
    implementations_of,
)
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.running.failure import Status, objection
from lldtictactoe.running.verdict import Verdict

MOST_CLASSES = 50
HOW_TO_IMPLEMENT = "The hollow head points at the interface: `Interface <|.. Implementation`."


def judge(answer: object) -> Verdict:
    text = getattr(answer, "text", answer)
    if not isinstance(text, str):
        raise objection("Pass the text of the diagram: `check(design)`.")
    try:
        diagram = read_diagram(text)
    except ValueError as error:
        raise objection(f"The diagram cannot be drawn: {error}.") from None
    if len(diagram.members) <= 1:
        return Verdict.of(Status.NOT_STARTED, "One class still does everything.")
    if len(diagram.members) > MOST_CLASSES:
        raise objection(f"The check reads at most {MOST_CLASSES} classes. The task needs seven.")
    _require_heads_at_interfaces(diagram)

    # If the roles can be assigned in several ways, report on the one with the fewest flaws.
    flaws = {roles: list(_flaws(diagram, roles)) for roles in candidates(diagram)}
    roles = min(flaws, key=lambda roles: len(flaws[roles]))
    if flaws[roles]:
        raise objection(flaws[roles][0])
    return Verdict.of(
        Status.PASSED,
        f"`{roles.game}` owns the board, `{roles.board}`, which points at neither the game nor a "
        f"rule. It knows the win rule as `{roles.win}` and the computer's rule as "
        f"`{roles.computer}`, and no arrow joins it to an implementation. Going by their names, "
        "no member of the game or the board belongs elsewhere.",
    )


def _require_heads_at_interfaces(diagram: ClassDiagram) -> None:
    marked = {
        name for name, body in diagram.members.items() if "<<interface>>" in map(str.lower, body)
    }
    for child, parent in sorted(diagram.implements):
        if child in marked and parent not in marked:
            raise objection(
                f"An arrow says that the interface `{child}` implements `{parent}`. The hollow "
                f"head points at the interface: `{child} <|.. {parent}`."
            )


def _flaws(diagram: ClassDiagram, roles: Roles) -> Iterator[str]:
    checks = [_board_flaws, _win_flaws, _computer_flaws, _game_flaws]
    for number, check in enumerate(checks, start=1):
        yield from (f"Rule {number} is broken: {flaw}" for flaw in check(diagram, roles))


def _board_flaws(diagram: ClassDiagram, roles: Roles) -> Iterator[str]:
    game, board = roles.game, roles.board
    if board is None:
        yield f"`{game}` needs a board. Give `cells` to a class of its own."
        return
    kinds = family(diagram, board)
    if not any((game, kind) in diagram.owns for kind in kinds):
        yield f"`{game}` needs a board that it owns, and not just uses: `{game} *-- {board}`."
    parts = kinds | {there for here, there in diagram.owns if here in kinds} - {game}
    rules = family(diagram, roles.win) | family(diagram, roles.computer)
    for part in sorted(parts):
        for known in sorted(_known_to(diagram, part) & {game, *rules}):
            yield f"`{part}` points at `{known}`. A board knows nothing of the game or the rules."
        for member in diagram.members[part]:
            if names.mentions_a_win(member) or names.chooses_a_move(member):
                yield f"`{part}` has `{member}`. A board knows nothing of the rules."


def _win_flaws(diagram: ClassDiagram, roles: Roles) -> Iterator[str]:
    game, win = roles.game, roles.win
    if win is None:
        yield f"the win rule needs an interface with two implementations. {HOW_TO_IMPLEMENT}"
        return
    if win not in diagram.used_by(game):
        implementations = diagram.used_by(game) & family(diagram, win)
        if not implementations:  # If it uses one of those, rule 4 says so.
            yield f"`{game}` must use `{win}`. The arrow starts at the user: `{game} --> {win}`."
    if len(implementations_of(diagram, win)) < 2:
        yield f"`{win}` needs two implementations, and has one."


def _computer_flaws(diagram: ClassDiagram, roles: Roles) -> Iterator[str]:
    game, computer = roles.game, roles.computer
    if computer is None:
        yield f"the computer's rule needs an interface of its own. {HOW_TO_IMPLEMENT}"
        return
    others = family(diagram, roles.win) | family(diagram, roles.board)
    players = {kind for near in diagram.used_by(game) for kind in family(diagram, near)} - others
    if not any(computer in diagram.used_by(user) for user in {game, *players}):
        yield (
            f"`{game}` must use `{computer}`, directly or through a player. The arrow starts at "
            f"the user: `{game} --> {computer}`."
        )


def _game_flaws(diagram: ClassDiagram, roles: Roles) -> Iterator[str]:
    game = roles.game
    for interface in filter(None, [roles.win, roles.computer]):
        for kind in sorted(family(diagram, interface)):
            if kind == game:
                yield f"`{game}` implements `{interface}`, so the rule is still in the game."
            elif game in _known_to(diagram, kind):
                yield f"`{kind}` points back at `{game}`. A rule needs only the board."
            elif kind != interface and kind in _known_to(diagram, game) | diagram.used_by(game):
                yield f"`{game}` points at `{kind}`. It should know only `{interface}`."
    board = set(names.words(roles.board or ""))
    for member in diagram.members[game]:
        is_the_board = bool(board) and board <= set(names.words(member)) and "[" not in member
        is_moved = names.decides_a_win(member) or names.chooses_a_move(member)
        if is_moved or (names.stores_cells(member) and not is_the_board):
            yield f"`{game}` still has `{member}`. Move it to the class that now owns it."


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
