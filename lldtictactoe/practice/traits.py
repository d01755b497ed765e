"""What a script puts to the test, so that a few scripts can be chosen to stand for many."""

from collections.abc import Hashable, Iterator
from itertools import product

from lldtictactoe.practice.rules import WAYS, Cell, Script, Truth


def traits(script: Script) -> set[Hashable]:
    """Each thing that happens, paired with each class of board that this one belongs to."""
    size, k = script.setup.rows, script.setup.k
    classes = [
        ("size", size > 3, size > 10, size > 12),
        ("k", k > 2, k > 5, k > 9),
        ("slack", min(2, size - k), size > 3),
    ]
    return {script.setup, *product(classes, set(_events(script)))}


def _events(script: Script) -> Iterator[Hashable]:
    truth, before, undos = Truth(script.setup), "start", 0
    for step in script.steps:
        outcome = truth.apply(step)
        undos = undos + 1 if outcome.situation == "undo" else 0
        yield outcome.situation
        yield before, outcome.situation
        yield "marks", len(truth.marks).bit_length()
        yield "undos in a row", undos.bit_length()
        if outcome.situation == "win" and outcome.cell:
            yield "won by", outcome.mark
            yield "won on a full board", len(truth.marks) == script.setup.area
            yield from _runs(truth, outcome.cell)
        before = outcome.situation
    yield before, "end"


def _runs(truth: Truth, cell: Cell) -> Iterator[Hashable]:
    """A winning run's direction, its length, the move's place in it and the edges that it meets."""
    setup = truth.setup
    for way in WAYS:
        run = truth.run(cell, way)
        if len(run) >= setup.k > 1:
            yield way
            yield "more than K", min(2, len(run) - setup.k)
            yield "ended at", cell == run[0], cell == run[-1]
            for row, col in (run[0], run[-1]):
                edges = (row == 0, col == 0, row == setup.rows - 1, col == setup.cols - 1)
                yield from ((way, "edge", edge) for edge, met in enumerate(edges) if met)
