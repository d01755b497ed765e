"""Uses a parking lot for a day, and keeps the trace of each call that shows who owns a rule."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from datetime import datetime
from string import ascii_uppercase
from typing import Any, NamedTuple

from lldtictactoe.any_game import is_deliberate
from lldtictactoe.problems.scenarios import LotScenario
from lldtictactoe.review.observe.heap import Field, walk
from lldtictactoe.review.observe.module_state import put_back_afterwards
from lldtictactoe.review.observe.prints import Console, watched
from lldtictactoe.review.observe.program import ProgramRun, look_afterwards
from lldtictactoe.review.observe.record import Trace
from lldtictactoe.review.observe.tracer import Tracer
from lldtictactoe.review.observe.values import ATOMS, is_holder, items
from lldtictactoe.running.failure import objection
from lldtictactoe.running.watch import Watch

FieldKey = tuple[str | None, str]
"""The name of a class, and of one of its fields."""


class Visit(NamedTuple):
    """One call to the lot."""

    result: Any
    trace: Trace
    changed: set[FieldKey]


@dataclass
class LotObservation:
    run: ProgramRun = field(default_factory=ProgramRun)
    """All the calls together, as for any program."""
    start: Trace = field(default_factory=Trace)
    visits: dict[str, Visit] = field(default_factory=dict)
    """By name: "leave", "used ticket", "park", "plate inside", "where" and "full"."""
    spot_numbers: set[int] = field(default_factory=set)
    """What the design may call the spot that "park" took, counting from 0 or 1, or over floors."""


def observe_lot(new_lot: Callable[..., Any], scenario: LotScenario) -> LotObservation:
    """Watch the lot with the first layout that it can handle."""
    for floors in scenario.layouts:
        seen = LotObservation()
        day = _Day(new_lot, scenario, floors, seen)
        with put_back_afterwards(new_lot):
            failure = watched(day.go_through)
            watched(day.look_afterwards)
        if failure is None:
            break
        seen.run.obstacle = failure.text
    return seen


class _Day:
    def __init__(
        self,
        new_lot: Callable[..., Any],
        scenario: LotScenario,
        floors: list[str],
        seen: LotObservation,
    ) -> None:
        self._new_lot, self._scenario, self._floors, self._seen = new_lot, scenario, floors, seen
        self._now = scenario.opens_at
        self._roots: list[Any] = []
        """The lot, and the tickets that it has given."""

    def go_through(self, watch: Watch) -> None:
        self._watch, self._console = watch, Console(watch)
        scenario, floors, visits = self._scenario, self._floors, self._seen.visits
        plates = [first + second for first in "AB" for second in ascii_uppercase]
        lot, self._seen.start, _ = self._traced(self._new_lot, list(floors), self._clock)
        tickets = [self._call(lot.park, plate, "car") for plate in plates[: scenario.cars]]
        if any(ticket is None for ticket in tickets):
            raise objection("it refused a car while there was room.")
        self._roots = [lot, *tickets]

        self._now += scenario.stay
        visits["leave"] = self._visit(lot.leave, tickets[scenario.vacated])
        visits["used ticket"] = self._visit(lot.leave, tickets[scenario.vacated])
        visits["park"] = self._visit(lot.park, "NEW", "car")
        _require_to_have_seen(visits["park"])
        visits["plate inside"] = self._visit(lot.park, "NEW", "car")
        visits["where"] = self._visit(lot.spot_of, "NEW")
        if tuple(visits["where"].result or ()) != (len(floors) - 1, scenario.vacated):
            raise objection("a car was not given the spot that had just been freed.")
        below = sum(map(len, floors[:-1]))
        self._seen.spot_numbers = {scenario.vacated + n for n in (0, 1, below, below + 1)}

        for plate in plates[scenario.cars : sum(map(len, floors))]:
            self._call(lot.park, plate, "car")
        visits["full"] = self._visit(lot.park, "LAST", "car")

    def look_afterwards(self, _: Watch) -> None:
        look_afterwards(self._seen.run)

    def _clock(self) -> datetime:
        return self._now

    def _visit(self, method: Callable[..., Any], *arguments: object) -> Visit:
        visit = self._traced(method, *arguments)
        for name, part in vars(visit.trace).items():
            getattr(self._seen.run.trace, name).extend(part)
        return visit

    def _traced(self, function: Callable[..., Any], *arguments: object) -> Visit:
        before = _snapshot(self._roots)
        tracer = Tracer(self._seen.run.record, lambda _: None)
        with tracer.tracing(self._console):
            result = self._call(function, *arguments)
        after = _snapshot(self._roots)
        changed = {
            (before[place][0].owner, before[place][0].variable)
            for place in before.keys() & after.keys()
            if before[place][1] != after[place][1]
        }
        return Visit(result, tracer.trace, changed)

    def _call(self, function: Callable[..., Any], *arguments: object) -> Any:
        """Return what the call returns, or None if it is refused."""
        self._watch.heartbeat()
        try:
            return function(*arguments)
        except Exception as error:
            if not is_deliberate(error):
                raise
        return None


def _require_to_have_seen(visit: Visit) -> None:
    """Object if fields changed and no traced line used them. Any owner would then be a guess."""
    used = {(touch.holder.name, touch.field) for touch in visit.trace.touches}
    if visit.changed and visit.changed.isdisjoint(used):
        raise objection("its data changed where the review cannot look, such as on another thread.")


def _snapshot(roots: list[Any]) -> dict[tuple[int, str], tuple[Field, Hashable]]:
    """Return each field of each object, with what it holds now."""
    return {(id(each.holder), each.name): (each, _surface(each.value)) for each in walk(roots)}


def _surface(value: Any, depth: int = 4) -> Hashable:
    """Return a copy of a field's containers. An object in them counts only by its identity."""
    if isinstance(value, ATOMS):
        return value
    parts = [] if is_holder(value) or not depth else items(value)
    return tuple(_surface(part, depth - 1) for part in parts) or id(value)
