"""What a script puts to the test, so that a few scripts can be chosen to stand for many."""

from collections.abc import Hashable, Iterator
from itertools import product

from lldtictactoe.practice.games import LARGEST
from lldtictactoe.practice.rules import WAYS, Cell, ReferenceGame, Script

LARGEST_TRIED_LINE_BY_LINE = 6 * 6


def traits(script: Script) -> set[Hashable]:
    """Most events count once for each class of board. Details count once, on any board."""
    reference, before, undos = ReferenceGame(script.setup), "start", 0
    events: set[Hashable] = set()
    details: set[Hashable] = {script.setup}
    for step in script.steps:
        situation, _, mark, cell = reference.apply(step)
        undos = undos + 1 if situation == "undo" else 0
        events |= {situation, (before, situation)}
        events |= {("marks", len(reference.marks).bit_length()), ("undos", undos.bit_length())}
        if situation == "win" and cell:
            events |= {("won by", mark), ("full", len(reference.marks) == script.setup.area)}
            for way in WAYS:
                if len(run := reference.run(cell, way)) >= script.setup.k > 1:
                    events.update(_shape(reference, run, way, cell))
                    details.update(_details(reference, run, way, cell))
        before = situation
    if not reference.over and len(reference.marks) == len(script.steps):
        events.add("near miss")
        details.add(script)  # No two wrap round an edge in the same way.
    return details.union(product(_classes(script.setup.rows, script.setup.k), events))


def _classes(size: int, k: int) -> list[Hashable]:
    """A fault that begins at some size shows on the largest board, so that one counts most."""
    return [
        *((("largest", copy) for copy in range(3)) if size >= LARGEST else ()),
        ("size", size > 3, size > 10),
        ("k", k > 2, k > 5, k > 9),
        ("size less k", min(2, size - k), size > 3),
    ]


def _shape(reference: ReferenceGame, run: list[Cell], way: Cell, move: Cell) -> Iterator[Hashable]:
    """A winning run's direction and length, the end played last, and the edges that it meets."""
    setup = reference.setup
    yield way
    yield "more than k", min(2, len(run) - setup.k)
    yield "ended at", move == run[0], move == run[-1]
    for row, col in (run[0], run[-1]):
        edges = (row == 0, col == 0, row == setup.rows - 1, col == setup.cols - 1)
        yield from ((way, "edge", edge) for edge, met in enumerate(edges) if met)


def _details(
    reference: ReferenceGame, run: list[Cell], way: Cell, move: Cell
) -> Iterator[Hashable]:
    """The line that a winning run is on, and whether the winner has other marks on it."""

    def line(cell: Cell) -> int:
        return cell[0] * way[1] - cell[1] * way[0]

    winner = reference.marks[move]
    own = [
        cell
        for cell, mark in reference.marks.items()
        if mark == winner and line(cell) == line(move)
    ]
    yield "others", min(own) < run[0], max(own) > run[-1]
    if reference.setup.area <= LARGEST_TRIED_LINE_BY_LINE:
        yield reference.setup, way, line(move)
        yield "place in the run", run.index(move), reference.setup.k
