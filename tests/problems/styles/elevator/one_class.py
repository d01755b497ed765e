"""One class, with flags and a set, that always sweeps and returns None to refuse."""


class Elevator:
    def __init__(self, floors):
        self.floors, self.floor, self.direction = floors, 0, 1
        self.waiting = set()
        self.open_for = 0
        self.stopped = False
        self.urgent = None

    def request(self, floor):
        if not 0 <= floor < self.floors:
            return None
        if not (self.open_for and floor == self.floor):
            self.waiting.add(floor)
        return True

    def priority(self, floor):
        if self.urgent is not None or not self.request(floor):
            return None
        if floor in self.waiting:
            self.urgent = floor
        return True

    def tick(self):
        if not self.stopped:
            self._step()
        return self.floor, self.open_for > 0

    def _step(self):
        targets = self.waiting if self.urgent is None else {self.urgent}
        if self.open_for:
            self.open_for -= 1
        elif self.floor in targets:
            self.waiting.remove(self.floor)
            self.open_for, self.urgent = 3, None
        elif targets:
            if not any((floor - self.floor) * self.direction > 0 for floor in targets):
                self.direction = -self.direction
            self.floor += self.direction

    def hold_doors(self):
        return self._press(4)

    def close_doors(self):
        return self._press(1)

    def _press(self, ticks):
        if self.stopped or not self.open_for:
            return None
        self.open_for = ticks
        return True

    def stop(self):
        if self.stopped:
            return None
        self.stopped = True
        return True

    def resume(self):
        if not self.stopped:
            return None
        self.stopped = False
        return True


def new_elevator(floors, policy=None):
    return Elevator(floors)
