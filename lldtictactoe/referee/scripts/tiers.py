"""Which games each board gets. Small boards get the most, since a game on them is short."""

from dataclasses import dataclass, replace
from enum import Enum, auto

from lldtictactoe.referee.rules import CLASSIC, Setup

LARGEST = 19
ALL, FIRST = slice(None), slice(1)
EVERY_THIRD, EVERY_EIGHTH = slice(None, None, 3), slice(None, None, 8)


class Lines(Enum):
    """On which of a board's lines a win is played."""

    ALL = auto()
    EDGES_AND_MIDDLE = auto()
    EDGES = auto()


@dataclass(frozen=True)
class Tier:
    detours: slice
    """Which games are played again with refusals and undo mixed in."""
    lines: Lines | None
    """Where wins are played, beside a draw and near misses. With None, a few short games."""
    rare_wins: int = 1
    """How many wins on the last free cell, and how many by a run that is longer than K."""


EVERYTHING = Tier(ALL, Lines.ALL, rare_wins=4)
"""For the classic board, where most faults are shown, and for boards with hardly any games."""
SMALL = Tier(EVERY_THIRD, Lines.ALL, rare_wins=4)
"""For boards up to 5×5, which have room for every line to differ from the others."""
MEDIUM = Tier(EVERY_EIGHTH, Lines.EDGES_AND_MIDDLE)
"""For boards up to 12×12, where coordinates reach two digits and a history grows long."""
LARGE = Tier(FIRST, None)
"""For the rest. A full game is hundreds of moves, which a slow answer feels."""


def tier_of(setup: Setup, thorough: bool = False) -> Tier:
    """Return the board's tier. A task with few boards is `thorough`, and gives each many games."""
    if setup == CLASSIC or setup.area <= 2 * 2:
        return EVERYTHING
    if setup.area <= 5 * 5 or (setup.gravity and setup.area <= 6 * 7):
        return SMALL
    if thorough:
        lines = Lines.EDGES if setup.rows >= LARGEST else Lines.EDGES_AND_MIDDLE
        return replace(MEDIUM, detours=EVERY_THIRD, lines=lines)
    return MEDIUM if setup.area <= 12 * 12 else LARGE
