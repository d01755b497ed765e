"""The kinds of finding, and one finding with its evidence. The advice is in advice.toml."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from lldtictactoe.review.observe.heap import OWN_ITEMS
from lldtictactoe.review.observe.source import Place

MOST_PLACES = 6


class Kind(StrEnum):
    """The most serious first."""

    DOES_EVERYTHING = "does-everything"
    TALKS_TO_CONSOLE = "talks-to-console"
    GLOBAL_STATE = "global-state"
    FIXED_SIZE = "fixed-size"
    REACHES_IN = "reaches-in"
    READS_INSIDE = "reads-inside"
    INHERITS_FOR_REUSE = "inherits-for-reuse"
    LONG_METHOD = "long-method"
    COPIED_CODE = "copied-code"
    SWITCHES_ON_KIND = "switches-on-kind"
    SWALLOWS_ERRORS = "swallows-errors"
    LEAKS_BOARD = "leaks-board"
    IDLE_CLASS = "idle-class"
    STORED_TWICE = "stored-twice"
    BOARD_IN_GAME = "board-in-game"
    STATUS_FLAGS = "status-flags"
    ONLY_FORWARDS = "only-forwards"
    SHORT_NAMES = "short-names"


GRAVE = (Kind.DOES_EVERYTHING, Kind.TALKS_TO_CONSOLE, Kind.GLOBAL_STATE)
"""An interviewer would stop at these, since each blocks a request that is almost sure to come."""
QUESTIONS = list(Kind)[list(Kind).index(Kind.STORED_TWICE) :]
"""These are never faults. They may have a good answer."""


class Advice(NamedTuple):
    title: str
    request: str
    next_step: str
    lesson: str


_TEXTS = tomllib.loads(Path(__file__).with_name("advice.toml").read_text("utf-8"))
ADVICE = {kind: Advice(**_TEXTS[kind]) for kind in Kind}


@dataclass(frozen=True)
class Finding:
    name: Kind
    fact: str
    """What was seen. The design's names are in backticks."""
    places: list[Place]
    is_doubtful: bool = False
    """Whether a sound design could look like this, which makes a fault only a question."""
    is_mild: bool = False
    """Whether it is so quickly fixed that nobody would stop at it, whatever its kind."""
    subject: str = ""
    """The table of advice.toml that has words for it, if the usual ones do not fit."""

    @classmethod
    def at(
        cls, name: Kind, fact: str, places: Iterable[Place | None], is_doubtful: bool = False
    ) -> "Finding":
        return cls(name, fact, list(dict.fromkeys(filter(None, places)))[:MOST_PLACES], is_doubtful)

    @property
    def advice(self) -> Advice:
        return Advice(**_TEXTS[self.subject][self.name]) if self.subject else ADVICE[self.name]

    @property
    def message(self) -> str:
        return f"{self.fact} {self.advice.request} Next step: {self.advice.next_step}"

    @property
    def is_fault(self) -> bool:
        return not (self.name in QUESTIONS or self.is_doubtful)

    @property
    def is_grave(self) -> bool:
        return self.is_fault and self.name in GRAVE and not self.is_mild


def listed(names: Iterable[object], most: int = 4) -> str:
    """Return the names as a phrase, such as "`A`, `B` and `C`"."""
    words = [f"`{name}`" for name in dict.fromkeys(names)]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1} more"]
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else words[0]


def spell(owner: str | None, field: str) -> str:
    """Return a field's name as it was typed, such as "Board.grid". Python renames `__private`."""
    if owner is None or field == OWN_ITEMS:
        return owner or field
    return f"{owner}.{re.sub(r'^_[A-Za-z0-9]+(?=__)', '', field)}"
