"""Textbook: an enum, a pricing ABC, its own exception, and shows that sweep their bookings."""

from abc import ABC, abstractmethod
from datetime import timedelta
from enum import Enum
from threading import RLock

Status = Enum("Status", "HELD SOLD LAPSED CANCELLED")


class BookingError(Exception):
    pass


class Pricing(ABC):
    @abstractmethod
    def price(self, seats): ...


class FlatPricing(Pricing):
    def price(self, seats):
        return 1000 * len(seats)


class Booking:
    def __init__(self, show, seats, now):
        self.show, self.seats, self.status = show, frozenset(seats), Status.HELD
        self.deadline = now + timedelta(minutes=10)


class Show:
    def __init__(self, seats):
        self.free, self.bookings = set(seats), []

    def sweep(self, now):
        for booking in list(self.bookings):
            if booking.status is Status.HELD and now >= booking.deadline:
                self.release(booking, Status.LAPSED)

    def reserve(self, seats, now):
        self.sweep(now)
        if not seats or len(set(seats)) != len(seats) or not self.free.issuperset(seats):
            raise BookingError("those seats cannot be held")
        booking = Booking(self, seats, now)
        self.free -= booking.seats
        self.bookings.append(booking)
        return booking

    def release(self, booking, status):
        booking.status = status
        self.bookings.remove(booking)
        self.free |= booking.seats


class Cinema:
    def __init__(self, shows, seats, clock, pricing):
        self._shows = {name: Show(seats) for name in shows}
        self._clock, self._pricing, self._lock = clock, pricing, RLock()

    def hold(self, show, seats):
        if show not in self._shows:
            raise BookingError("unknown show")
        with self._lock:
            return self._shows[show].reserve(seats, self._clock())

    def confirm(self, booking):
        with self._lock:
            self._require_live(booking)
            booking.status = Status.SOLD
            return self._pricing.price(booking.seats)

    def cancel(self, booking):
        with self._lock:
            self._require_live(booking)
            paid = booking.status is Status.SOLD
            booking.show.release(booking, Status.CANCELLED)
            return self._pricing.price(booking.seats) if paid else 0

    def free_seats(self, show):
        with self._lock:
            self._shows[show].sweep(self._clock())
            return sorted(self._shows[show].free)

    def _require_live(self, booking):
        booking.show.sweep(self._clock())
        if booking.status not in (Status.HELD, Status.SOLD):
            raise BookingError(f"the hold is {booking.status.name.lower()}")


def new_cinema(shows, seats, clock):
    return Cinema(shows, seats, clock, FlatPricing())
