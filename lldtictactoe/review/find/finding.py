"""The kinds of finding, and one finding with its evidence. The advice is in advice.toml."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, StrEnum, auto
from pathlib import Path
from typing import NamedTuple

from lldtictactoe.inspection.heap import OWN_ITEMS
from lldtictactoe.review.observe.source import Place

MOST_PLACES = 6


class Kind(StrEnum):
    """The most serious first."""

    CHANGES_THEN_REFUSES = "changes-then-refuses"
    RACE = "race"
    DOES_EVERYTHING = "does-everything"
    GLOBAL_STATE = "global-state"
    BREAKS_INTERFACE = "breaks-interface"
    HARD_WIRED = "hard-wired"
    ANY_STATUS = "any-status"
    UNCLEAR_REFUSAL = "unclear-refusal"
    TALKS_TO_CONSOLE = "talks-to-console"
    FIXED_SIZE = "fixed-size"
    SWITCHES_ON_KIND = "switches-on-kind"
    REACHES_IN = "reaches-in"
    READS_INSIDE = "reads-inside"
    INHERITS_FOR_REUSE = "inherits-for-reuse"
    LONG_METHOD = "long-method"
    COPIED_CODE = "copied-code"
    SWALLOWS_ERRORS = "swallows-errors"
    LEAKS_BOARD = "leaks-board"
    IDLE_CLASS = "idle-class"
    READS_THE_CLOCK = "reads-the-clock"
    FLOAT_MONEY = "float-money"
    STORED_TWICE = "stored-twice"
    BOARD_IN_GAME = "board-in-game"
    STATUS_FLAGS = "status-flags"


GRAVE = (Kind.CHANGES_THEN_REFUSES, Kind.RACE, Kind.DOES_EVERYTHING, Kind.GLOBAL_STATE)
"""An interviewer would stop at these faults: wrong results, one class for all, or shared state."""


class Weight(IntEnum):
    FAULT = auto()
    """An event in the run, or a fact of the source, that a sound design does not have."""
    QUESTION = auto()
    """It may have a good answer."""
    REMARK = auto()
    """It is too small to lead a review."""


class Advice(NamedTuple):
    title: str
    request: str
    next_step: str
    lesson: str


_TEXTS = tomllib.loads(Path(__file__).with_name("advice.toml").read_text("utf-8"))
ADVICE = {topic: Advice(**texts) for topic, texts in _TEXTS.items()}


@dataclass(frozen=True)
class Finding:
    name: Kind
    fact: str
    """What was seen. The design's names are in backticks."""
    places: list[Place]
    weight: Weight
    topic: str
    """Its table in advice.toml. That is its name, unless the usual words do not fit."""

    @classmethod
    def at(
        cls,
        name: Kind,
        fact: str,
        places: Iterable[Place | None],
        weight: Weight = Weight.FAULT,
        topic: str = "",
    ) -> "Finding":
        shown = list(dict.fromkeys(filter(None, places)))[:MOST_PLACES]
        return cls(name, fact, shown, weight, topic or name.value)

    @property
    def advice(self) -> Advice:
        return ADVICE[self.topic]

    @property
    def message(self) -> str:
        return f"{self.fact} {self.advice.request} Next step: {self.advice.next_step}"

    @property
    def is_fault(self) -> bool:
        return self.weight == Weight.FAULT

    @property
    def is_grave(self) -> bool:
        return self.is_fault and self.name in GRAVE


def ranked(findings: Iterable[Finding | None]) -> list[Finding]:
    """Return one finding of each kind: the faults, the questions and then the remarks."""
    first: dict[Kind, Finding] = {}
    for finding in sorted(
        filter(None, findings), key=lambda f: (f.weight, list(Kind).index(f.name))
    ):
        first.setdefault(finding.name, finding)
    return list(first.values())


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
