"""A failing game step by step: what should happen, beside what the answer did."""

from itertools import zip_longest
from typing import NamedTuple

from lldtictactoe.display.picture import Picture
from lldtictactoe.practice.feedback.message import pictures
from lldtictactoe.practice.rules import Cell, Script, as_grid, replay


class Choice(NamedTuple):
    """A strategy's move, and a better one."""

    chosen: Cell
    right: Cell


def side_by_side(
    script: Script, theirs: list[Picture], seen: object
) -> tuple[tuple[Picture, Picture | None], ...]:
    if not isinstance(seen, Choice):
        return tuple(zip_longest(pictures(script), theirs))
    game, _ = replay(script)

    def after(cell: Cell, words: str) -> Picture:
        grid = as_grid(game.marks | {cell: game.to_move}, game.setup)
        return Picture(grid, f"{words} {game.to_move}{game.setup.spell(cell)}.", cell)

    choice = after(seen.right, "It should play"), after(seen.chosen, "Yours plays")
    return (*((picture, None) for picture in pictures(script)), choice)
