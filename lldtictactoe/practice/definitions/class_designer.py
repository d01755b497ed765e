"""The check looks at arrows alone, so every name is the learner's to choose."""

import re
from itertools import permutations

from lldtictactoe.practice.crashes import objection
from lldtictactoe.practice.definitions.mermaid import ClassDiagram, read_diagram
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.practice.verdict import Status, Verdict


def judge(answer: object) -> Verdict:
    text = getattr(answer, "text", answer)
    if not isinstance(text, str):
        raise objection("Pass the text of the diagram: `check(design)`.")
    try:
        diagram = read_diagram(text)
    except ValueError as error:
        raise objection(f"The diagram cannot be read: {error}.") from None
    if len(diagram.members) <= 1:
        return Verdict.of(Status.NOT_STARTED, "One class still does everything.")

    marked = {
        name for name, body in diagram.members.items() if "<<interface>>" in "".join(body).lower()
    }
    for child, parent in sorted(diagram.implements):
        if child in marked and parent not in marked:
            raise objection(
                f"An arrow says that the interface `{child}` implements `{parent}`. The "
                "hollow head "
                f"points at the interface: `{child} <|.. {parent}`."
            )
    design = Design(diagram)
    if len(design.interfaces) < 2:
        raise objection(
            "The win rule and the computer's rule each need an interface that some class "
            "implements, "
            f"and this diagram has {len(design.interfaces)}. The hollow head points at the "
            "interface: `Interface <|.. Implementation`."
        )
    # Any class may be the game, so report on the one that comes closest.
    _, flaw = max(map(design.flaw, diagram.members))
    if flaw:
        raise objection(flaw)
    return Verdict.of(
        Status.PASSED, "The game has a board, and knows both rules only as interfaces."
    )


class Design:
    def __init__(self, diagram: ClassDiagram) -> None:
        self._diagram = diagram
        self._links = diagram.uses | diagram.plain_lines
        children = {child for child, _ in diagram.implements}
        parents = {parent for _, parent in diagram.implements}
        self._variants = {parent: self._descendants(parent, set()) for parent in parents - children}
        self.interfaces = sorted(self._variants)

    def flaw(self, game: str) -> tuple[int, str]:
        """How many requirements the design meets with this class as the game, and the next."""
        near = {there for here, there in self._links if here == game}
        reached = self._reached(game)
        rules = [interface for interface in self.interfaces if interface in reached]
        for interface in self.interfaces:
            for variant in sorted(self._variants[interface] & near):
                return 2, f"`{game}` points at `{variant}`. It should know only `{interface}`."
        if len(rules) < 2:
            return len(rules), (
                "One class, the game, must use both interfaces, directly or through a player. "
                "Draw the arrow from the user to what it uses: `User --> Interface`."
            )
        pairs = [
            pair for pair in permutations(rules, 2) if pair[0] in near and self._is_win_rule(*pair)
        ]
        if not pairs:
            return 3, "The win rule needs two implementations, and the game must use its interface."
        if not any(self._is_board(name, game) for pair in pairs for name in near - {game, *pair}):
            return 4, (
                f"`{game}` needs a board: a class of its own that the game owns, and that points "
                "neither back at the game nor at a rule."
            )
        if left := self._has(game, "cells", "has_won", "choose_move"):
            return 5, f"`{game}` still has `{left}`. Move it to the class that now owns it."
        return 6, ""

    def _is_win_rule(self, win: str, other: str) -> bool:
        swapped = self._has(win, "choose_move") or self._has(other, "has_won")
        return len(self._variants[win]) >= 2 and not swapped

    def _is_board(self, name: str, game: str) -> bool:
        kinds = {name, *self._variants.get(name, ())}
        targets = {there for here, there in self._diagram.uses if here in kinds}
        lines = {there for here, there in self._diagram.plain_lines if here == name}
        is_enum = any("<<enum" in member.lower() for member in self._diagram.members[name])
        holds_rule = any(
            rule in targets or (rule in lines and (game, rule) not in self._links)
            for rule in self.interfaces
        )
        return not (is_enum or game in targets or holds_rule)

    def _has(self, name: str, *words: str) -> str:
        """The first of these members of the starting diagram that the class still has."""
        return next(
            (w for w in words for m in self._diagram.members[name] if w in re.findall(r"\w+", m)),
            "",
        )

    def _reached(self, game: str) -> set[str]:
        """What the game uses, and what those use, or their subclasses do."""
        near = {there for here, there in self._links if here == game}
        holders = near.union(*(self._variants.get(name, ()) for name in near))
        return near | {there for here, there in self._links if here in holders}

    def _descendants(self, name: str, above: set[str]) -> set[str]:
        children = {child for child, parent in self._diagram.implements if parent == name} - above
        return children.union(*(self._descendants(child, above | {name}) for child in children))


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
