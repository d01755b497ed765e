"""A failing game step by step: what should happen, beside what the answer did."""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from lldtictactoe.display.picture import Picture
from lldtictactoe.referee.rules import Cell, as_grid
from lldtictactoe.referee.scripts.script import Script, replay


class Choice(NamedTuple):
    """The move that a strategy chose, and a better one."""

    chosen: Cell
    right: Cell


def side_by_side(
    script: Script, theirs: Sequence[Picture], seen: object
) -> tuple[tuple[Picture, Picture | None], ...]:
    """Pair each right position with the answer's own.

    For a strategy, add its move beside a better one.
    """
    if not isinstance(seen, Choice):
        return tuple(zip_longest(script.pictures(), theirs))
    game, _ = replay(script)

    def after(cell: Cell, words: str) -> Picture:
        grid = as_grid(game.marks | {cell: game.to_move}, game.setup)
        return Picture(grid, f"{words} {game.to_move}{game.setup.spell(cell)}.", cell)

    choice = after(seen.right, "It should play"), after(seen.chosen, "Yours plays")
    return (*((picture, None) for picture in script.pictures()), choice)
