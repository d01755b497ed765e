"""An elevator. A state machine says what may happen now, and a policy says where to go next.

Left out, and why:
- Threads and sleeping. Time passes only when the caller ticks, so a test takes no time.
- Floor and Button classes. Neither would have a rule of its own.
"""

from collections.abc import Sequence
from typing import Protocol

OPEN_TICKS = 3


class Refused(Exception):
    """A request is not possible now. Nothing has changed."""


class Policy(Protocol):
    def next_stop(self, floor: int, waiting: Sequence[int]) -> int:
        """Choose one of the waiting floors, which are given oldest first."""


class OldestFirst:
    def next_stop(self, floor: int, waiting: Sequence[int]) -> int:
        return waiting[0]


class Sweep:
    def __init__(self) -> None:
        self._direction = 1

    def next_stop(self, floor: int, waiting: Sequence[int]) -> int:
        if all((each - floor) * self._direction < 0 for each in waiting):
            self._direction = -self._direction
        ahead = [each for each in waiting if (each - floor) * self._direction >= 0]
        return min(ahead, key=lambda each: abs(each - floor))


class Car:
    """Owns its position and the floors that wait. It knows nothing of doors."""

    def __init__(self, policy: Policy) -> None:
        self.floor = 0
        self._policy = policy
        self._waiting: list[int] = []
        self.urgent: int | None = None

    def add_stop(self, floor: int, is_urgent: bool) -> None:
        if floor not in self._waiting:
            self._waiting.append(floor)
        if is_urgent:
            self.urgent = floor

    def advance(self) -> bool:
        """Move one floor towards the next stop. If it is here, serve it and return True."""
        if not self._waiting:
            return False
        goal = self.urgent
        if goal is None:
            goal = self._policy.next_stop(self.floor, tuple(self._waiting))
        if goal != self.floor:
            self.floor += 1 if goal > self.floor else -1
            return False
        self._waiting.remove(goal)
        self.urgent = None
        return True


class State:
    """Each event returns the next state. A state refuses those that it does not override."""

    doors_open = False

    def tick(self, car: Car) -> "State":
        return self

    def keep_open(self, ticks: int) -> "State":
        raise Refused("the door buttons do not work now")

    def stop(self) -> "State":
        return Stopped(self)

    def resume(self) -> "State":
        raise Refused("the car is not stopped")


class Closed(State):
    def tick(self, car: Car) -> State:
        return Open(OPEN_TICKS - 1) if car.advance() else self


class Open(State):
    doors_open = True

    def __init__(self, ticks_left: int) -> None:
        self._ticks_left = ticks_left

    def tick(self, car: Car) -> State:
        return Open(self._ticks_left - 1) if self._ticks_left else Closed()

    def keep_open(self, ticks: int) -> State:
        return Open(ticks)


class Stopped(State):
    def __init__(self, before: State) -> None:
        self._before, self.doors_open = before, before.doors_open

    def stop(self) -> State:
        raise Refused("the car is stopped already")

    def resume(self) -> State:
        return self._before


class Elevator:
    """Passes each event to the present state."""

    def __init__(self, floors: int, car: Car) -> None:
        self._floors, self._car = range(floors), car
        self._state: State = Closed()

    def request(self, floor: int, is_urgent: bool = False) -> bool:
        if floor not in self._floors or (is_urgent and self._car.urgent is not None):
            raise Refused(f"floor {floor} cannot be requested")
        if not (self._state.doors_open and floor == self._car.floor):
            self._car.add_stop(floor, is_urgent)
        return True

    def priority(self, floor: int) -> bool:
        return self.request(floor, is_urgent=True)

    def tick(self) -> tuple[int, bool]:
        self._become(self._state.tick(self._car))
        return self._car.floor, self._state.doors_open

    def hold_doors(self) -> bool:
        return self._become(self._state.keep_open(OPEN_TICKS))

    def close_doors(self) -> bool:
        return self._become(self._state.keep_open(0))

    def stop(self) -> bool:
        return self._become(self._state.stop())

    def resume(self) -> bool:
        return self._become(self._state.resume())

    def _become(self, state: State) -> bool:
        self._state = state
        return True


def new_elevator(floors: int, policy: str = "oldest") -> Elevator:
    return Elevator(floors, Car(Sweep() if policy == "sweep" else OldestFirst()))
