"""Everything in one class, with numbers for tickets, and None to refuse."""

import threading


class Lot:
    def __init__(self, floors, clock, spread=False):
        self.floors, self.clock, self.spread = floors, clock, spread
        self.cars = [[None] * len(floor) for floor in floors]
        self.tickets, self.count = {}, 0
        self.lock = threading.RLock()

    def spot_of(self, plate):
        for floor, row in enumerate(self.cars):
            if plate in row:
                return [floor, row.index(plate)]
        return None

    def park(self, plate, kind):
        with self.lock:
            if self.spot_of(plate):
                return None
            order = list(range(len(self.floors)))
            if self.spread:
                order.sort(key=lambda floor: -self.cars[floor].count(None))
            for size in {"motorcycle": "SML", "car": "ML", "truck": "L"}[kind]:
                for floor in order:
                    for number, car in enumerate(self.cars[floor]):
                        if car is None and self.floors[floor][number] == size:
                            self.cars[floor][number] = plate
                            self.tickets[self.count] = (floor, number, kind, self.clock())
                            self.count += 1
                            return self.count - 1
            return None

    def leave(self, ticket):
        with self.lock:
            if ticket not in self.tickets:
                return None
            floor, number, kind, since = self.tickets.pop(ticket)
            self.cars[floor][number] = None
            seconds = (self.clock() - since).total_seconds()
            hours = max(1, -(-int(seconds) // 3600))
            hours = hours // 24 * 10 + min(hours % 24, 10)
            return hours * {"motorcycle": 100, "car": 200, "truck": 400}[kind]


new_lot = Lot
