"""Which games each board gets. Small boards get the most, since a game on them is short."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from functools import partial

from lldtictactoe.referee.rules import (
    ANTI_DIAGONAL,
    CLASSIC,
    COLUMN,
    DIAGONAL,
    ROW,
    WAYS,
    Cell,
    Setup,
)

SMALL = 6 * 7
LARGEST = 19
ALL, FIRST, NONE = slice(None), slice(1), slice(0)
EVERY_THIRD, EVERY_EIGHTH = slice(None, None, 3), slice(None, None, 8)


class Lines(Enum):
    """On which of a board's lines a win is played."""

    ALL = auto()
    EDGES_AND_MIDDLE = auto()
    EDGES = auto()


@dataclass(frozen=True)
class Tier:
    boards: Callable[[Setup], bool]
    many: bool
    """Whether it gets a win on each of its `lines`, a draw and random games, or only a few."""
    detours: slice
    """Which games are played again with refusals and undo mixed in."""
    lines: Lines = Lines.EDGES
    directions: int = 4
    """With a few games: in how many directions one is won."""
    last_cell_wins: int = 0
    long_runs: int = 1
    """How many wins by a run that is longer than K."""
    bad_moves: bool = True
    """Whether a taken cell and each edge are tried, if the task has refusals."""
    undo_all: bool = False
    """Whether its longest game is undone to the start. That is slow for an answer that replays."""
    every_detour: int = 0
    """How often to replay each with every mix of refusals and undo. 0 is once, with one mix."""


def _up_to(cells: int) -> Callable[[Setup], bool]:
    return lambda setup: setup.area <= cells


def _boards(*sizes_and_ks: tuple[int, int]) -> Callable[[Setup], bool]:
    return lambda setup: (setup.rows, setup.k) in sizes_and_ks


_small = partial(Tier, many=True, lines=Lines.ALL, last_cell_wins=4, long_runs=4, undo_all=True)
_featured = partial(Tier, many=True, lines=Lines.EDGES_AND_MIDDLE, last_cell_wins=1, detours=FIRST)
_other = partial(Tier, many=False, bad_moves=False, detours=NONE)

TIERS = [
    _small(_up_to(1), detours=ALL, every_detour=4),
    _small(_up_to(2 * 2), detours=ALL, every_detour=1),
    _small(lambda setup: setup == CLASSIC, detours=ALL, every_detour=1),
    _small(_up_to(4 * 4), detours=EVERY_THIRD),
    _small(_up_to(5 * 5), detours=EVERY_EIGHTH),
    _small(_up_to(SMALL), detours=EVERY_EIGHTH, lines=Lines.EDGES_AND_MIDDLE),
    _featured(_boards((7, 7), (8, 8), (12, 12)), undo_all=True),
    _featured(_boards((9, 9), (10, 10), (11, 11), (8, 5), (9, 3))),
    _featured(_boards((7, 4), (7, 6)), detours=NONE),
    _featured(_boards((19, 5)), lines=Lines.EDGES, last_cell_wins=0),
    _other(_boards((19, 19)), directions=1, bad_moves=True, last_cell_wins=1),
    _other(lambda setup: setup.k == setup.rows > 12, directions=1, bad_moves=True),
    _other(lambda setup: setup.k in (3, 5), detours=FIRST),
    _other(lambda setup: setup.k <= 5),
    _other(lambda setup: setup.k <= 12, directions=2),
    _other(lambda setup: True, directions=1),
]
"""A board is in the first tier that takes it. docs/referee.md says the same in words."""

# A long run takes many moves, so a board with a large K is won in only one or two directions.
# These share the four out among the boards. A board takes the pair at its size modulo 4.
DIRECTIONS_FOR_EVEN_K = [
    (ROW, COLUMN),
    (COLUMN, DIAGONAL),
    (DIAGONAL, ANTI_DIAGONAL),
    (ANTI_DIAGONAL, ROW),
]
DIRECTIONS_FOR_ODD_K = [
    (DIAGONAL, ANTI_DIAGONAL),
    (ANTI_DIAGONAL, ROW),
    (ROW, COLUMN),
    (COLUMN, DIAGONAL),
]


def tier_of(setup: Setup, thorough: bool = False) -> Tier:
    """Return the board's tier. A task with few boards is `thorough`, and gives each many games."""
    tier = next(tier for tier in TIERS if tier.boards(setup))
    if setup.area > SMALL and (thorough or setup.gravity):
        tier = replace(
            tier,
            many=True,
            lines=Lines.EDGES if setup.rows >= LARGEST else Lines.EDGES_AND_MIDDLE,
            last_cell_wins=1 if setup.area <= 12 * 12 or setup.gravity else 0,
        )
    elif setup.gravity:
        tier = replace(tier, lines=Lines.ALL)
    if thorough and not tier.every_detour:
        tier = replace(tier, bad_moves=True, detours=EVERY_THIRD)
    return tier


def directions_for(setup: Setup, tier: Tier) -> tuple[Cell, ...]:
    """Return the directions in which a board with a few games is won."""
    if tier.directions == len(WAYS):
        return WAYS
    pairs = DIRECTIONS_FOR_ODD_K if setup.k % 2 else DIRECTIONS_FOR_EVEN_K
    return pairs[setup.rows % 4][: tier.directions]
