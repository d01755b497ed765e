"""The kinds of finding, the gravest first, and what to do about each."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from lldtictactoe.review.observe.source import Place

MOST_PLACES = 6


class Kind(StrEnum):
    DOES_EVERYTHING = "does-everything"
    TALKS_TO_CONSOLE = "talks-to-console"
    GLOBAL_STATE = "global-state"
    REACHES_IN = "reaches-in"
    COPIED_CODE = "copied-code"
    SWITCHES_ON_KIND = "switches-on-kind"
    LEAKS_BOARD = "leaks-board"
    IDLE_CLASS = "idle-class"
    STORED_TWICE = "stored-twice"


GRAVE = (Kind.DOES_EVERYTHING, Kind.TALKS_TO_CONSOLE, Kind.GLOBAL_STATE)
"""Each of these blocks a request that is all but sure to come."""


class Advice(NamedTuple):
    title: str
    request: str
    next_step: str
    lesson: str


ADVICE = {
    Kind.DOES_EVERYTHING: Advice(
        "One place does everything",
        "“Now change how a win is found” reopens the code that also holds the cells and the turn, "
        "and none of the three can be tested alone.",
        "Move the cells, and the questions about them, to a board class. Then move the win check "
        "out, and hand it the board.",
        "02_questions_and_nouns",
    ),
    Kind.TALKS_TO_CONSOLE: Advice(
        "A move talks to the console",
        "“Now put it on a web page” or “Let two computers play 1,000 games” means hunting down "
        "each of these lines.",
        "Return what happened, and let whoever called the game print it.",
        "follow_ups/a_screen",
    ),
    Kind.GLOBAL_STATE: Advice(
        "Games share state",
        "“Now host many games at once” must first undo this, and each test inherits what the last "
        "one left.",
        "Create it in `__init__`, on `self`, or pass it in. If one is enough, make just one.",
        "09_interfaces",
    ),
    Kind.REACHES_IN: Advice(
        "One class changes another's data",
        "“Now store it another way” means editing every class that does this, and the owner "
        "cannot enforce its own rules.",
        "Give the owner a method that makes this change, and call that.",
        "03_board_and_game",
    ),
    Kind.COPIED_CODE: Advice(
        "One block is pasted several times",
        "“Now change what counts as a line”, or any fix to this block, must be made in every copy.",
        "Keep one copy as a function, and pass in what differs, such as the direction.",
        "05_k_in_a_row",
    ),
    Kind.SWITCHES_ON_KIND: Advice(
        "A chain of branches asks what kind something is",
        "“Now add another kind” reopens this chain, and any other like it.",
        "Give each kind the same method and call it, or keep what differs in a table.",
        "09_interfaces",
    ),
    Kind.LEAKS_BOARD: Advice(
        "The live cells are handed out",
        "“Now add a computer player” lets a strategy that tries out a move change the real game.",
        "Return a copy, rows and all, or offer a method that reads one cell.",
        "08_a_computer_player",
    ),
    Kind.IDLE_CLASS: Advice(
        "A class that nothing uses",
        "“Which requirement is this for?” has no answer, and each later change has more to keep "
        "in step.",
        "Delete it, and say aloud where it would plug in.",
        "09_interfaces",
    ),
    Kind.STORED_TWICE: Advice(
        "Is one fact stored twice?",
        "“Now add undo” or “Now add redo” must keep the two in step.",
        "Work it out in a property, or be ready to say why you store it.",
        "07_undo",
    ),
}


@dataclass(frozen=True)
class Finding:
    name: Kind
    fact: str
    """What was seen. The design's names are in backticks."""
    places: list[Place]

    @classmethod
    def at(cls, name: Kind, fact: str, places: Iterable[Place | None]) -> "Finding":
        return cls(name, fact, list(dict.fromkeys(filter(None, places)))[:MOST_PLACES])

    @property
    def advice(self) -> Advice:
        return ADVICE[self.name]

    @property
    def message(self) -> str:
        return f"{self.fact} {self.advice.request} Next step: {self.advice.next_step}"

    @property
    def is_fault(self) -> bool:
        """If not, it is a question, and may have a good answer."""
        return self.name != Kind.STORED_TWICE

    @property
    def is_grave(self) -> bool:
        return self.name in GRAVE


def listed(names: Iterable[object], most: int = 4) -> str:
    """Such as "`A`, `B` and `C`"."""
    words = [f"`{name}`" for name in dict.fromkeys(names)]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]
