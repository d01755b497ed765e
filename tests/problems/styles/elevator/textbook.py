"""Textbook: doors, a mode enum, abstract policies and exceptions; first come, first served."""

from abc import ABC, abstractmethod
from enum import Enum

Mode = Enum("Mode", "RUNNING STOPPED")


class RefusedError(Exception):
    pass


def require(condition, reason):
    if not condition:
        raise RefusedError(reason)


class Policy(ABC):
    @abstractmethod
    def target(self, floor, heading, queue):
        """Choose one floor of a queue that is not empty."""


class FirstCome(Policy):
    def target(self, floor, heading, queue):
        return queue[0]


class Sweep(Policy):
    def target(self, floor, heading, queue):
        return min(queue, key=lambda to: ((to - floor) * heading < 0, abs(to - floor)))


class Doors:
    def __init__(self):
        self.is_open, self._left = False, 0

    def open(self):
        self.is_open, self._left = True, 2

    def keep_open(self, ticks):
        require(self.is_open, "the doors are closed")
        self._left = ticks

    def tick(self):
        self.is_open, self._left = self._left > 0, self._left - 1


class Elevator:
    def __init__(self, floors, policy):
        self._floors, self._policy, self._doors = range(floors), policy, Doors()
        self._floor, self._heading, self._mode = 0, 0, Mode.RUNNING
        self._queue, self._urgent = [], None

    def request(self, floor):
        require(floor in self._floors, "no such floor")
        if floor not in self._queue and not (self._doors.is_open and floor == self._floor):
            self._queue.append(floor)
        return True

    def priority(self, floor):
        require(self._urgent is None, "an earlier priority waits")
        self.request(floor)
        self._urgent = floor if floor in self._queue else None
        return True

    def tick(self):
        if self._mode is Mode.RUNNING:
            if self._doors.is_open:
                self._doors.tick()
            elif self._queue:
                self._travel()
            if not self._queue:
                self._heading = 0
        return self._floor, self._doors.is_open

    def _travel(self):
        target = self._urgent
        if target is None:
            target = self._policy.target(self._floor, self._heading, self._queue)
        if target == self._floor:
            self._queue.remove(target)
            self._urgent = None
            self._doors.open()
        else:
            self._heading = 1 if target > self._floor else -1
            self._floor += self._heading

    def hold_doors(self):
        return self._press(3)

    def close_doors(self):
        return self._press(0)

    def _press(self, ticks):
        require(self._mode is Mode.RUNNING, "the car is stopped")
        self._doors.keep_open(ticks)
        return True

    def stop(self):
        return self._switch(Mode.STOPPED)

    def resume(self):
        return self._switch(Mode.RUNNING)

    def _switch(self, mode):
        require(self._mode is not mode, f"it is {mode.name.lower()} already")
        self._mode = mode
        return True


def new_elevator(floors, policy=None):
    return Elevator(floors, Sweep() if policy == "sweep" else FirstCome())
