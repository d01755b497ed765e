"""The parking lot: the calls with which each stage is judged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from string import ascii_uppercase

from lldtictactoe.problems.exam import exam
from lldtictactoe.problems.parking_lot.reference import FITS, HOUR, MOST_HOURS_A_DAY, ReferenceLot
from lldtictactoe.problems.parking_lot.twins import TWINS
from lldtictactoe.problems.problem import INTERVIEW_ANSWERS
from lldtictactoe.referee.calls import LONG, CallScript
from lldtictactoe.referee.contract import CLOCK, START, Contract, Setup, Step, Subject
from lldtictactoe.referee.races import Race
from lldtictactoe.referee.stages import Stage
from lldtictactoe.running.verdict import Call

CONTRACT = Contract("new_lot", ReferenceLot, handles={"park": "ticket"})

SECOND, MINUTE, DAY = timedelta(seconds=1), timedelta(minutes=1), timedelta(days=1)
SHORT_STAYS = [
    *(minutes * MINUTE for minutes in (30, 90, 135, 60, 120, 61, 0, 599, 600)),
    *(HOUR - SECOND, HOUR + SECOND),
]
LONG_STAYS = [
    *(hours * HOUR + 30 * MINUTE for hours in (10, 23, 25, 34, 50, 1000)),
    *(DAY, DAY + SECOND, 2 * DAY),
]
WEEKDAYS = [START, START + 13.75 * HOUR, START + 3 * DAY, START + 4 * DAY + 14 * HOUR]
WEEKEND = [START + 4 * DAY + hours * HOUR for hours in (15, 24, 48, 62.5, 63)]
"""From the first moment of Saturday to the first of Monday."""
ONE_FLOOR = [["M" * spots] for spots in (1, 2, 3, 4, 12)]
MANY_FLOORS = [
    *(["LL"], ["M", "M"], ["LMS"], ["M", "L", "S"], ["SS", "M"], ["SMML", "MML"]),
    *(["MLSM", "SL", "MMS"], ["M"] * 11 + ["S"]),
]


def plates_for(floors: list[str]) -> str:
    """Return two more plates than the lot has spots."""
    return ascii_uppercase[: len("".join(floors)) + 2]


def lot(floors: list[str], **options: bool) -> Setup:
    return Setup((floors, CLOCK), options, [Call("spot_of", (p,)) for p in plates_for(floors)])


def park(plate: str, kind: str = "car", at: datetime = START) -> Step:
    return Step("park", (plate, kind), at)


@dataclass(frozen=True)
class Rules:
    """Which vehicles come, and which rules of pricing have been stated so far."""

    kinds: Sequence[str] = tuple(FITS)
    prices: bool = False
    weekend: bool = False

    @property
    def stays(self) -> list[timedelta]:
        return SHORT_STAYS + LONG_STAYS if self.prices else SHORT_STAYS

    def leave(self, ticket: Step, at: datetime) -> Step:
        """Return the step. Its fee is judged only if no later stage changes it."""
        is_basic = ticket.arguments[1] == "car" and at - ticket.at <= MOST_HOURS_A_DAY * HOUR
        is_known = (self.prices or is_basic) and (self.weekend or ticket.at.isoweekday() < 6)
        return Step("leave", (ticket,), at, is_judged=is_known)

    def scripts(self, lots: Sequence[Setup]) -> Iterator[CallScript]:
        entries = WEEKDAYS + WEEKEND if self.weekend else WEEKDAYS
        for stay, kind, at in product(self.stays, self.kinds, entries):
            ticket = park("A", kind, at)
            yield CallScript((ticket, self.leave(ticket, at + stay)), lots[0])
        for setup in lots:
            length = 8 + 2 * len(setup.reads)
            yield from CONTRACT.random_scripts(setup, self._any_call, count=12, length=length)
        # A car comes back at once, again and again, so that its tickets may look alike.
        tickets = [park("A") for _ in range(LONG)]
        visits = [step for ticket in tickets for step in (ticket, self.leave(ticket, START))]
        yield CallScript((*visits[:3], self.leave(tickets[0], START), *visits[3:]), lots[0])

    def example(self, setup: Setup, kinds: Sequence[str], hours: float, day: int = 0) -> CallScript:
        """Return calls that park some vehicles, and let the first one leave twice."""
        start = START + day * DAY
        tickets = [park(plate, kind, start) for plate, kind in zip("ABCD", kinds, strict=False)]
        payments = [self.leave(tickets[0], start + hours * HOUR) for _ in range(2)]
        return CallScript((*tickets, *payments), setup)

    def stage(self, lots: Sequence[Setup], example: CallScript) -> Stage:
        return Stage(example, partial(self.scripts, lots))

    def _any_call(self, rng: Random, right: Subject) -> Step:
        if not right.handles or rng.random() < 0.6:
            plate = rng.choice(plates_for(right.thing.floors))
            return park(plate, rng.choice(self.kinds), right.now)
        ticket = rng.choice(list(right.handles))
        return self.leave(ticket, max(right.now, ticket.at + rng.choice(self.stays)))


CARS, SIZES, PRICES = Rules(["car"]), Rules(), Rules(prices=True)
WEEKENDS = Rules(prices=True, weekend=True)
LOTS = [lot(floors) for floors in MANY_FLOORS]
GARAGE, MIXED = lot(["SMML", "MML"]), ["truck", "car", "car", "motorcycle"]


def _empty_and_refill(tickets: list[Step]) -> list[Step]:
    later = START + 5 * HOUR
    return [*(PRICES.leave(t, later) for t in tickets), *(park(p, at=later) for p in "ABC")]


def _races() -> list[Race]:
    now, car, truck = START + 2 * HOUR, park("A"), park("B", "truck")
    pay = partial(PRICES.leave, at=now)
    return [
        Race(lot(["MM"]), [], [park("A"), park("B")], _empty_and_refill),
        Race(lot(["SL"]), [], [park("A", "motorcycle"), truck], _empty_and_refill),
        Race(
            lot(["M"]), [car], [pay(car), park("A", at=now), park("B", at=now)], _empty_and_refill
        ),
        Race(lot(["M"]), [], [park("A"), park("B")], _empty_and_refill),
        Race(lot(["M", "L"]), [car, truck], [pay(car), pay(truck)], _empty_and_refill),
    ]


STAGES = {
    "one-floor": CARS.stage(
        [lot(floors) for floors in ONE_FLOOR], CARS.example(lot(["MM"]), ["car"] * 3, hours=2.5)
    ),
    "sizes": SIZES.stage(LOTS, SIZES.example(GARAGE, MIXED, hours=2.5)),
    "prices": PRICES.stage(LOTS[:4], PRICES.example(GARAGE, MIXED, hours=26)),
    "two-gates": Stage(PRICES.example(GARAGE, MIXED, hours=26), races=_races()),
    "weekend": WEEKENDS.stage(LOTS[:3], WEEKENDS.example(GARAGE, MIXED, hours=26, day=5)),
    "spread": PRICES.stage(
        [lot(floors, spread=True) for floors in MANY_FLOORS],
        PRICES.example(lot(["MMM", "MMM"], spread=True), ["car"] * 4, hours=2.5),
    ),
}

PROBLEM = exam(Path(__file__).parent, CONTRACT, STAGES, TWINS, INTERVIEW_ANSWERS / "parking_lot")
