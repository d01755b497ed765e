"""A parking lot with a price for each kind of vehicle, and a daily limit.

Left out, and why:
- Vehicle, Floor and Gate classes. None would have a rule of its own. A gate is a caller.
- Payment and a database. The interviewer has ruled them out.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import IntEnum, StrEnum
from typing import Protocol

Clock = Callable[[], datetime]


class Size(IntEnum):
    S = 1
    M = 2
    L = 3


class Kind(StrEnum):
    MOTORCYCLE = "motorcycle"
    CAR = "car"
    TRUCK = "truck"


SIZE_NEEDED = {Kind.MOTORCYCLE: Size.S, Kind.CAR: Size.M, Kind.TRUCK: Size.L}
CENTS_AN_HOUR = {Kind.MOTORCYCLE: 100, Kind.CAR: 200, Kind.TRUCK: 400}


class Refused(Exception):
    """A request breaks a rule of the lot. Nothing has changed."""


@dataclass(frozen=True)
class Spot:
    floor: int
    number: int
    size: Size

    def fits(self, kind: Kind) -> bool:
        return self.size >= SIZE_NEEDED[kind]


@dataclass(frozen=True, eq=False)
class Ticket:
    """Stands for one stay. Two tickets are never equal, even if their fields are."""

    plate: str
    kind: Kind
    spot: Spot
    entered_at: datetime


class Spots:
    """Owns which spots are free."""

    def __init__(self, floors: list[str]) -> None:
        self._free = {
            Spot(floor, number, Size[letter])
            for floor, letters in enumerate(floors)
            for number, letter in enumerate(letters)
        }

    def free(self) -> list[Spot]:
        return list(self._free)

    def take(self, spot: Spot) -> None:
        self._free.remove(spot)

    def release(self, spot: Spot) -> None:
        self._free.add(spot)


class SpotChooser(Protocol):
    def choose(self, free: list[Spot], kind: Kind) -> Spot | None:
        """Which spot to give, or None if none fits."""


class SmallestFirst:
    def choose(self, free: list[Spot], kind: Kind) -> Spot | None:
        fitting = [spot for spot in free if spot.fits(kind)]
        return min(fitting, key=lambda spot: (spot.size, spot.floor, spot.number), default=None)


class Pricing(Protocol):
    def fee(self, ticket: Ticket, left_at: datetime) -> int:
        """The price of the stay, in whole cents."""


class HourlyPricing:
    def __init__(self, cents_an_hour: dict[Kind, int], most_hours_a_day: int) -> None:
        self._cents_an_hour = cents_an_hour
        self._most_hours_a_day = most_hours_a_day

    def fee(self, ticket: Ticket, left_at: datetime) -> int:
        hours = max(1, math.ceil((left_at - ticket.entered_at) / timedelta(hours=1)))
        days, rest = divmod(hours, 24)
        charged = days * self._most_hours_a_day + min(rest, self._most_hours_a_day)
        return charged * self._cents_an_hour[ticket.kind]


class ParkingLot:
    """Owns the open tickets, and makes every check before the first change."""

    def __init__(self, spots: Spots, chooser: SpotChooser, pricing: Pricing, clock: Clock) -> None:
        self._spots = spots
        self._chooser = chooser
        self._pricing = pricing
        self._clock = clock
        self._open_tickets: dict[str, Ticket] = {}

    def park(self, plate: str, kind: str) -> Ticket:
        if plate in self._open_tickets:
            raise Refused(f"{plate} is already inside")
        spot = self._chooser.choose(self._spots.free(), Kind(kind))
        if spot is None:
            raise Refused(f"there is no spot for a {kind}")

        ticket = Ticket(plate, Kind(kind), spot, self._clock())
        self._spots.take(spot)
        self._open_tickets[plate] = ticket
        return ticket

    def leave(self, ticket: Ticket) -> int:
        if self._open_tickets.get(ticket.plate) is not ticket:
            raise Refused("this ticket is not open")

        fee = self._pricing.fee(ticket, self._clock())
        del self._open_tickets[ticket.plate]
        self._spots.release(ticket.spot)
        return fee

    def spot_of(self, plate: str) -> tuple[int, int] | None:
        ticket = self._open_tickets.get(plate)
        return (ticket.spot.floor, ticket.spot.number) if ticket else None


def new_lot(floors: list[str], clock: Clock) -> ParkingLot:
    pricing = HourlyPricing(CENTS_AN_HOUR, most_hours_a_day=10)
    return ParkingLot(Spots(floors), SmallestFirst(), pricing, clock)
