"""Every position of the classic game."""

from functools import cache
from itertools import cycle

from lldtictactoe.referee.rules import CLASSIC, ReferenceGame
from lldtictactoe.referee.scripts.legal import Moves


@cache
def classic_positions() -> dict[Moves, str]:
    """Return the moves to each classic position, shortest first, with how it stands.

    That is "ongoing", "win" or "draw". A final position is reached by each of its possible last
    moves.
    """
    states: dict[Moves, str] = {(): "ongoing"}
    paths: list[Moves] = [()]
    reference, cells, seen = ReferenceGame(CLASSIC), CLASSIC.cells(), set()
    for path in paths:  # The list grows as we go: a breadth-first search.
        reference.marks = dict(zip(path, cycle("XO")))
        mark, text = reference.to_move, "".join([reference.marks.get(cell, ".") for cell in cells])
        for i, cell in enumerate(cells):
            if text[i] == "." and (position := text[:i] + mark + text[i + 1 :]) not in seen:
                if reference.wins(cell, mark):
                    states[*path, cell] = "win"
                elif "." not in position:
                    states[*path, cell] = "draw"
                else:
                    states[*path, cell] = "ongoing"
                    seen.add(position)
                    paths.append((*path, cell))
    return states


def open_classic_positions() -> list[Moves]:
    """Return the moves to each classic position in which there is a move to choose."""
    return [path for path, state in classic_positions().items() if state == "ongoing"]


def classic_games() -> list[Moves]:
    """Return games that between them pass through every classic position."""
    on_the_way = {path[:-1] for path in classic_positions()}
    return [path for path in classic_positions() if path not in on_the_way]
