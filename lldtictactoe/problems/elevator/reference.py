"""The rules of the elevator. Many routes are right, so this follows the learner's car."""

from typing import Any

from lldtictactoe.referee.contract import AnyThat, Refused
from lldtictactoe.running.failure import objection

OPEN_TICKS, LONGEST_WAIT = 3, 100


class ReferenceElevator:
    def __init__(self, floors: int, policy: str = "") -> None:
        self.floors, self.sweeps = floors, policy == "sweep"
        self.floor = self.direction = 0
        self.open_for = 0
        """The ticks that have reported open doors, since those opened or were held."""
        self.doors_open = self.is_stopped = False
        self.waited: dict[int, int] = {}
        """The floors that wait, each with its ticks so far."""
        self.known: set[int] = set()
        """Those that were waiting when the car reached this floor. A sweep must plan for them."""
        self.urgent: int | None = None

    def request(self, floor: int) -> bool:
        if floor not in range(self.floors):
            raise Refused(f"there is no floor {floor}")
        if not (self.doors_open and floor == self.floor):
            self.waited.setdefault(floor, 0)
        return True

    def priority(self, floor: int) -> bool:
        if self.urgent is not None:
            raise Refused(f"floor {self.urgent} has priority")
        self.request(floor)
        self.urgent = floor if floor in self.waited else None
        return True

    def hold_doors(self) -> bool:
        return self._set_doors(open_for=0)

    def close_doors(self) -> bool:
        return self._set_doors(open_for=OPEN_TICKS)

    def _set_doors(self, open_for: int) -> bool:
        if self.is_stopped or not self.doors_open:
            raise Refused("the car is stopped" if self.is_stopped else "the doors are closed")
        self.open_for = open_for
        return True

    def stop(self) -> bool:
        if self.is_stopped:
            raise Refused("the car is stopped already")
        self.is_stopped = True
        return True

    def resume(self) -> bool:
        if not self.is_stopped:
            raise Refused("the car is not stopped")
        self.is_stopped = False
        return True

    def tick(self) -> AnyThat:
        return AnyThat(self._follow)

    def _follow(self, said: Any) -> None:
        """Check what the car did in one tick, and then take that as its state."""
        match said:
            case (int(floor), bool(doors_open)):
                pass
            case _:
                raise objection(f"`tick` gave {said!r:.60}, but must give `(floor, doors_open)`.")
        if broken := self._broken_rule(floor - self.floor, doors_open):
            raise objection(
                f"the last tick gave {(floor, doors_open)}, but {broken[0]}.", broken[1]
            )
        if self.is_stopped:
            return
        if floor != self.floor:
            self.direction, self.known = floor - self.floor, set(self.waited)
        if doors_open:
            self.waited.pop(floor, None)
            self.known.discard(floor)
        if self.urgent is not None:
            self.known, self.urgent = set(), self.urgent if self.urgent in self.waited else None
        self.floor, self.doors_open = floor, doors_open
        self.open_for = self.open_for + 1 if doors_open else 0
        self.waited = {each: ticks + 1 for each, ticks in self.waited.items()}

    def _broken_rule(self, move: int, doors_open: bool) -> tuple[str, str] | None:
        """Return the first rule that this tick breaks, and the name of that mistake."""
        here, opens = self.floor, doors_open and not self.doors_open
        goals = set(self.waited) if self.urgent is None else {self.urgent}
        wish = "request" if self.urgent is None else "priority"
        known = self.known if self.sweeps and self.urgent is None else set()
        if self.is_stopped:
            has_changed = move or doors_open != self.doors_open
            return ("the car is stopped", "works-while-stopped") if has_changed else None
        if move and (doors_open or self.doors_open):
            return "the doors must be closed before and after a move", "moves-with-doors-open"
        if abs(move) > 1:
            return "the car moves one floor in a tick", "skips-floors"
        if opens and here not in goals:
            return f"floor {here} has no {wish}", "needless-stop"
        if move and not any((goal - here) * move > 0 for goal in goals):
            return f"there is no {wish} in that direction", "needless-trip"
        if self.doors_open and doors_open != (self.open_for < OPEN_TICKS):
            return f"the doors should {'close' if doors_open else 'stay open'}", "door-timing"
        if move and here in known:
            return f"a sweep stops at floor {here} on its way", "passes-a-request"
        if move == -self.direction and any((each - here) * self.direction > 0 for each in known):
            return "a sweep goes on while a floor waits ahead", "turns-early"
        if late := [each for each, ticks in self.waited.items() if ticks >= LONGEST_WAIT]:
            return f"floor {late[0]} has waited for {LONGEST_WAIT} ticks", "starvation"
        return None

    def draw(self) -> list[str]:
        car = f"[{'doors open' if self.doors_open else 'car'}{', stopped' * self.is_stopped}]"
        return [
            f"floor {n}: {'waiting ' * (n in self.waited)}{car * (n == self.floor)}".rstrip()
            for n in reversed(range(self.floors))
        ]
