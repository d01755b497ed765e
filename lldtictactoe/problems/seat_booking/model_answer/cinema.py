"""Seat booking. A show knows which hold last took each seat, and the clock does the rest.

Left out, and why:
- A Seat class with a status. The same seat is free at noon and sold at night.
- A timer that frees seats. Whether a hold has lapsed is worked out when somebody asks.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta
from enum import Enum, auto
from threading import Lock

Clock = Callable[[], datetime]

CENTS_A_SEAT = 1000
LIFETIME = timedelta(minutes=10)


class Refused(Exception):
    """A request breaks a rule of the cinema. Nothing has changed."""


class Status(Enum):
    HELD = auto()
    SOLD = auto()
    CANCELLED = auto()


@dataclass(eq=False)
class Hold:
    """One customer's claim to some seats. Two holds are never equal, even if their fields are."""

    price: int
    expires_at: datetime
    status: Status = Status.HELD

    def keeps_its_seats(self, now: datetime) -> bool:
        return self.status is Status.SOLD or (self.status is Status.HELD and now < self.expires_at)

    def confirm(self, now: datetime) -> int:
        """Return the price. It is idempotent: a retry gets the same answer, and changes nothing."""
        self._require_its_seats(now)
        self.status = Status.SOLD
        return self.price

    def cancel(self, now: datetime) -> int:
        """Return the refund."""
        self._require_its_seats(now)
        refund = self.price if self.status is Status.SOLD else 0
        self.status = Status.CANCELLED
        return refund

    def _require_its_seats(self, now: datetime) -> None:
        if not self.keeps_its_seats(now):
            raise Refused("this hold has lapsed, or was cancelled")


class Show:
    """Owns which seats are free at one showing."""

    def __init__(self, seats: list[str]) -> None:
        self._last_hold: dict[str, Hold | None] = dict.fromkeys(seats)

    def free_seats(self, now: datetime) -> set[str]:
        holds = self._last_hold.items()
        return {seat for seat, hold in holds if hold is None or not hold.keeps_its_seats(now)}

    def hold(self, seats: list[str], now: datetime) -> Hold:
        """Take all of the seats or none: every check comes before the first change."""
        if not seats or len(set(seats)) < len(seats):
            raise Refused("name at least one seat, and each only once")
        if unavailable := set(seats) - self.free_seats(now):
            raise Refused(f"these seats cannot be had: {sorted(unavailable)}")

        hold = Hold(CENTS_A_SEAT * len(seats), now + LIFETIME)
        self._last_hold.update(dict.fromkeys(seats, hold))
        return hold


class Cinema:
    """The entrance. One lock covers reading the clock, the checks and the change."""

    def __init__(self, shows: dict[str, Show], clock: Clock) -> None:
        self._shows = shows
        self._clock = clock
        self._lock = Lock()

    def hold(self, show: str, seats: list[str]) -> Hold:
        with self._lock:
            return self._show(show).hold(seats, self._clock())

    def confirm(self, hold: Hold) -> int:
        with self._lock:
            return hold.confirm(self._clock())

    def cancel(self, hold: Hold) -> int:
        with self._lock:
            return hold.cancel(self._clock())

    def free_seats(self, show: str) -> set[str]:
        with self._lock:
            return self._show(show).free_seats(self._clock())

    def _show(self, name: str) -> Show:
        if name not in self._shows:
            raise Refused(f"there is no show {name}")
        return self._shows[name]


def new_cinema(shows: list[str], seats: list[str], clock: Clock) -> Cinema:
    return Cinema({name: Show(seats) for name in shows}, clock)
