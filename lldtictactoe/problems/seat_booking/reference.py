"""The rules of seat booking as plainly as they can be written, and twins with one mistake each."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from lldtictactoe.referee.contract import Refused

CENTS_A_SEAT = 1000
LIFETIME = timedelta(minutes=10)


@dataclass(eq=False)
class Hold:
    show: str
    seats: list[str]
    made_at: datetime
    status: str = "held"


class ReferenceCinema:
    def __init__(self, shows: list[str], seats: list[str], clock: Callable[[], datetime]) -> None:
        self.shows, self.seats, self.clock = shows, seats, clock
        self.holds: list[Hold] = []

    def hold(self, show: str, seats: list[str]) -> Hold:
        if show not in self.shows:
            raise Refused(f"there is no show {show}")
        if not seats:
            raise Refused("no seat is named")
        if len(set(seats)) < len(seats):
            raise Refused("a seat is named twice", "seat-named-twice")
        for seat in seats:
            if seat not in self.free_seats(show):
                raise Refused(f"{seat} is {'not free' if seat in self.seats else 'no seat'}")
        self.holds.append(Hold(show, seats, self.clock()))
        return self.holds[-1]

    def confirm(self, hold: Hold) -> int:
        if hold.status == "cancelled":
            raise Refused("that hold was cancelled")
        if self.has_lapsed(hold):
            raise Refused("that hold has lapsed", "lapsed-hold-confirmed")
        hold.status = "sold"
        return CENTS_A_SEAT * len(hold.seats)

    def cancel(self, hold: Hold) -> int:
        if hold.status == "cancelled" or self.has_lapsed(hold):
            raise Refused("that hold has no seats any more")
        refund = CENTS_A_SEAT * len(hold.seats) if hold.status == "sold" else 0
        hold.status = "cancelled"
        return refund

    def free_seats(self, show: str) -> list[str]:
        return [seat for seat in self.seats if seat not in self.taken(show)]

    def taken(self, show: str) -> dict[str, str]:
        """Return "held" or "sold" for each seat of the show that is not free."""
        live = [h for h in self.holds if h.status != "cancelled" and not self.has_lapsed(h)]
        return {seat: hold.status for hold in live if hold.show == show for seat in hold.seats}

    def has_lapsed(self, hold: Hold) -> bool:
        return hold.status == "held" and self.is_old(self.clock() - hold.made_at)

    def is_old(self, age: timedelta) -> bool:
        return age >= LIFETIME

    def draw(self) -> list[str]:
        return [
            f"{show}:  " + " ".join(f"{s}[{self.taken(show).get(s, ' ')}]" for s in self.seats)
            for show in self.shows
        ]


class ShowsShareSeats(ReferenceCinema):
    def taken(self, show: str) -> dict[str, str]:
        each_shows = [ReferenceCinema.taken(self, each) for each in self.shows]
        return {seat: status for taken in each_shows for seat, status in taken.items()}


class LapsesLate(ReferenceCinema):
    def is_old(self, age: timedelta) -> bool:
        return age > LIFETIME


class DropsDays(ReferenceCinema):
    def is_old(self, age: timedelta) -> bool:
        return age.seconds >= LIFETIME.seconds


class SoldSeatsLapse(ReferenceCinema):
    def has_lapsed(self, hold: Hold) -> bool:
        return self.is_old(self.clock() - hold.made_at)


class RefusesARetry(ReferenceCinema):
    def confirm(self, hold: Hold) -> int:
        if hold.status == "sold":
            raise Refused("it is confirmed already")
        return super().confirm(hold)


TWINS: dict[str, list[type]] = {
    "shows-share-seats": [ShowsShareSeats],
    "lapses-late": [LapsesLate],
    "hold-revives": [DropsDays],
    "sold-seats-lapse": [SoldSeatsLapse],
    "retry-refused": [RefusesARetry],
}
