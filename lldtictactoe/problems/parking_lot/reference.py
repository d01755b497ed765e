"""The rules of the parking lot, as plainly as they can be written. Answers are compared with it."""

import math
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from lldtictactoe.referee.contract import Refused

Position = tuple[int, int]
"""A floor, and the number of a spot on it."""

HOUR = timedelta(hours=1)
SIZES = "SML"
FITS = {"motorcycle": "SML", "car": "ML", "truck": "L"}
CENTS_AN_HOUR = {"motorcycle": 100, "car": 200, "truck": 400}
MOST_HOURS_A_DAY = 10


class Stay(NamedTuple):
    """The reference lot's ticket."""

    plate: str
    kind: str
    position: Position
    entered_at: datetime

    @property
    def began_on_a_weekend(self) -> bool:
        return self.entered_at.isoweekday() >= 6


class ReferenceLot:
    """A lot with the rules of every stage."""

    def __init__(
        self, floors: Sequence[str], clock: Callable[[], datetime], spread: bool = False
    ) -> None:
        self.floors, self.clock, self.spread = floors, clock, spread
        self.inside: dict[str, Stay] = {}

    def park(self, plate: str, kind: str) -> Stay:
        fitting = [position for position in self.free() if self.fits(kind, position)]
        if plate in self.inside:
            raise Refused(f"{plate} is already inside", "plate-inside-twice")
        if not fitting:
            raise Refused("no free spot fits")
        self.inside[plate] = Stay(plate, kind, min(fitting, key=self.rank), self.clock())
        return self.inside[plate]

    def leave(self, stay: Stay) -> int:
        if self.inside.get(stay.plate) is not stay:
            raise Refused("that ticket has been used", "paid-twice")
        del self.inside[stay.plate]
        hours = self.hours_charged(self.hours_started(self.clock() - stay.entered_at))
        fee = hours * CENTS_AN_HOUR[stay.kind]
        return fee // 2 if self.is_half_price(stay) else fee

    def spot_of(self, plate: str) -> Position | None:
        return self.inside[plate].position if plate in self.inside else None

    def draw(self) -> list[str]:
        """Return a line for each floor. A spot is its size and the plate in it: `M[A] L[ ]`."""
        plates = {stay.position: stay.plate for stay in self.inside.values()}
        return [
            f"floor {floor}:  "
            + " ".join(f"{size}[{plates.get((floor, n), ' ')}]" for n, size in enumerate(sizes))
            for floor, sizes in enumerate(self.floors)
        ]

    def free(self) -> list[Position]:
        taken = {stay.position for stay in self.inside.values()}
        return [position for position in positions(self.floors) if position not in taken]

    def size_at(self, position: Position) -> str:
        floor, number = position
        return self.floors[floor][number]

    def fits(self, kind: str, position: Position) -> bool:
        return self.size_at(position) in FITS[kind]

    def rank(self, position: Position) -> tuple[int, ...]:
        """Return a key that is lowest for the spot to give."""
        room = sum(floor == position[0] for floor, _ in self.free()) if self.spread else 0
        return SIZES.index(self.size_at(position)), -room, *position

    def hours_started(self, length: timedelta) -> int:
        return max(1, math.ceil(length / HOUR))

    def hours_charged(self, hours: int) -> int:
        days, rest = divmod(hours, 24)
        return days * MOST_HOURS_A_DAY + min(rest, MOST_HOURS_A_DAY)

    def is_half_price(self, stay: Stay) -> bool:
        return stay.began_on_a_weekend


def positions(floors: Sequence[str]) -> list[Position]:
    return [(floor, number) for floor, sizes in enumerate(floors) for number in range(len(sizes))]
