"""Floors of spots that hold vehicles, with subclasses, UUIDs, exceptions and an adapter."""

import math
import uuid
from threading import Lock


class Vehicle:
    def __init__(self, plate):
        self.plate = plate


class Motorcycle(Vehicle):
    sizes, rate = "SML", 1.0


class Car(Vehicle):
    sizes, rate = "ML", 2.0


class Truck(Vehicle):
    sizes, rate = "L", 4.0


class Spot:
    def __init__(self, floor, number, size):
        self.floor, self.number, self.size, self._vehicle = floor, number, size, None

    def is_free(self):
        return self._vehicle is None

    def assign(self, vehicle):
        self._vehicle = vehicle


class Floor:
    def __init__(self, level, sizes):
        self._spots = [Spot(level, number, size) for number, size in enumerate(sizes)]

    def find(self, size):
        for spot in self._spots:
            if spot.size == size and spot.is_free():
                return spot
        return None


class Ticket:
    def __init__(self, vehicle, spot, since):
        self.id, self.vehicle, self.spot, self.since = uuid.uuid4(), vehicle, spot, since
        self._paid = False

    def pay(self):
        if self._paid:
            raise RuntimeError("paid already")
        self._paid = True


class FeeCalculator:
    def dollars(self, ticket, now):
        days, rest = divmod(math.ceil((now - ticket.since).total_seconds() / 3600) or 1, 24)
        return (10 * days + min(10, rest)) * ticket.vehicle.rate


class Garage:
    def __init__(self, floors, clock):
        self._floors = [Floor(level, sizes) for level, sizes in enumerate(floors)]
        self._clock, self._fees, self._by_plate, self._lock = clock, FeeCalculator(), {}, Lock()

    def enter(self, vehicle):
        self._lock.acquire()
        try:
            if vehicle.plate in self._by_plate:
                raise RuntimeError("inside already")
            for size in vehicle.sizes:
                for floor in self._floors:
                    if spot := floor.find(size):
                        spot.assign(vehicle)
                        self._by_plate[vehicle.plate] = spot
                        return Ticket(vehicle, spot, self._clock())
            raise RuntimeError("full")
        finally:
            self._lock.release()

    def exit(self, ticket):
        with self._lock:
            ticket.pay()
            ticket.spot.assign(None)
            del self._by_plate[ticket.vehicle.plate]
        return self._fees.dollars(ticket, self._clock())

    def where(self, plate):
        return self._by_plate.get(plate)


class LotAdapter:
    def __init__(self, floors, clock):
        self.garage = Garage(floors, clock)

    def park(self, plate, kind):
        return self.garage.enter(
            {"motorcycle": Motorcycle, "car": Car, "truck": Truck}[kind](plate)
        )

    def leave(self, ticket):
        return round(self.garage.exit(ticket) * 100)

    def spot_of(self, plate):
        spot = self.garage.where(plate)
        return spot and (spot.floor, spot.number)


def new_lot(floors, clock):
    return LotAdapter(floors, clock)
