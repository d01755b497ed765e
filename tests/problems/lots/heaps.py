"""A heap for each size, a function for the price, and a small lock for each part."""

import heapq
from datetime import timedelta
from itertools import count
from threading import Lock, Semaphore

RATES = {"motorcycle": 100, "car": 200, "truck": 400}


def price(kind, stay):
    total = 0
    while stay > timedelta(days=1):
        total, stay = total + 10, stay - timedelta(days=1)
    return (total + min(10, max(1, -(-stay // timedelta(hours=1))))) * RATES[kind]


class FreeSpots:
    def __init__(self, floors):
        self._heaps, self._lock = {size: [] for size in "SML"}, Semaphore()
        for floor, sizes in enumerate(floors):
            for number, size in enumerate(sizes):
                self.give_back((floor, number, size))

    def take(self, kind):
        with self._lock:
            for size in "SML"[list(RATES).index(kind) :]:
                if self._heaps[size]:
                    return heapq.heappop(self._heaps[size])
        return None

    def give_back(self, spot):
        with self._lock:
            heapq.heappush(self._heaps[spot[2]], spot)


class Lot:
    def __init__(self, floors, clock):
        self._free, self._clock, self._numbers = FreeSpots(floors), clock, count(1)
        self._stays, self._spots, self._entering = {}, {}, Lock()

    def park(self, plate, kind):
        with self._entering:
            if plate in self._spots or not (spot := self._free.take(kind)):
                return None
            self._spots[plate] = spot
        ticket = f"T{next(self._numbers)}"
        self._stays[ticket] = plate, kind, self._clock()
        return ticket

    def leave(self, ticket):
        stay = self._stays.pop(ticket, None)
        if stay is None:
            raise ValueError("unknown ticket")
        plate, kind, since = stay
        self._free.give_back(self._spots.pop(plate))
        return price(kind, self._clock() - since)

    def spot_of(self, plate):
        return self._spots[plate][:2] if plate in self._spots else None


def new_lot(floors, clock):
    return Lot(floors, clock)
