"""Draws a lot's floors as text, and shows a learner their own lot at work."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from lldtictactoe.problems.parking_lot.driving import Attendant, LotCall
from lldtictactoe.problems.parking_lot.rules import Position
from lldtictactoe.running.verdict import listed


def draw_floors(floors: Sequence[str], spots: Mapping[str, Position]) -> str:
    """Return a line for each floor. A spot is its size, and then the plate in it: `M[A] L[ ]`."""
    lines = []
    for floor, sizes in enumerate(floors):
        cells = []
        for number, size in enumerate(sizes):
            plates = [plate for plate in spots if spots[plate] == (floor, number)]
            cells.append(f"{size}[{'+'.join(plates) or ' '}]")
        lines.append(f"floor {floor}:  {' '.join(cells)}")
    return listed(lines).rstrip()


def demonstrate(
    new_lot: Callable[..., Any], floors: Sequence[str], calls: Sequence[LotCall], **options: Any
) -> str:
    """Make the calls on the learner's lot, and return what it answered. Nothing is judged."""
    attendant = Attendant(new_lot, floors, **options)
    lines = [f"{call} {attendant.make(call)}" for call in calls if attendant.can_make(call)]
    floors_now = draw_floors(floors, attendant.spots())
    return f"This is what your lot does. It is not a check.\n{listed(lines)}Then:\n{floors_now}"
