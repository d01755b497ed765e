"""Seat booking: the calls with which each stage is judged."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from random import Random

from lldtictactoe.problems.exam import exam
from lldtictactoe.problems.seat_booking.reference import LIFETIME, TWINS, ReferenceCinema
from lldtictactoe.referee.calls import CallScript
from lldtictactoe.referee.contract import CLOCK, START, Contract, Setup, Step, Subject
from lldtictactoe.referee.races import Race
from lldtictactoe.referee.stages import Stage
from lldtictactoe.running.verdict import Call

CONTRACT = Contract("new_cinema", ReferenceCinema, handles={"hold": "hold"})
SEATS = ["A1", "A2", "A3", "B1", "B2"]
WAITS = [timedelta(seconds=s) for s in (0, 0, 0, 0, 1, 299, 300, 300, 599, 600, 601, 86_460)]


def cinema(*shows: str) -> Setup:
    return Setup((list(shows), SEATS, CLOCK), reads=[Call("free_seats", (s,)) for s in shows])


def hold(*seats: str, show: str = "noon", at: datetime = START) -> Step:
    return Step("hold", (show, list(seats)), at)


def confirm(held: Step, at: datetime = START) -> Step:
    return Step("confirm", (held,), at)


@dataclass(frozen=True)
class Rules:
    """What has been stated so far, and so may be tried."""

    setup: Setup
    waits: Sequence[timedelta] = (timedelta(0),)
    retries: bool = False
    cancels: bool = False

    def scripts(self) -> Iterator[CallScript]:
        for length in (4, 16):
            yield from CONTRACT.random_scripts(self.setup, self._any_call, 100, length)

    def stage(self, *example: Step, races: Sequence[Race] = ()) -> Stage:
        return Stage(CallScript(example, self.setup), self.scripts, races)

    def _any_call(self, rng: Random, right: Subject) -> Step:
        now, shows = right.now + rng.choice(self.waits), right.thing.shows
        holds = [h for h, its in right.handles.items() if self.retries or its.status != "sold"]
        if holds and rng.random() < 0.5:
            method = "cancel" if self.cancels and rng.random() < 0.5 else "confirm"
            return Step(method, (rng.choice(holds),), now)
        seats = rng.sample(SEATS, rng.choice([1, 1, 2, 2, 3]))
        if rng.random() < 0.2:
            seats = rng.choice([[], [*seats, "Z9"], [*seats, seats[0]]])
        is_unknown = len(shows) > 1 and rng.random() < 0.05
        return hold(*seats, show="midnight" if is_unknown else rng.choice(shows), at=now)


def _confirm_all(holds: list[Step]) -> list[Step]:
    return [*map(confirm, holds), hold("A3", at=START + LIFETIME)]


ONE_SHOW, TWO_SHOWS = cinema("noon"), cinema("noon", "night")
PAIR, LATER = hold("A1", "A2"), START + LIFETIME
JUST_IN_TIME = LATER - timedelta(seconds=1)
RACES = [
    Race(TWO_SHOWS, [], [PAIR, hold("A3", "A2", "A1"), hold("A1", show="night")], _confirm_all),
    Race(ONE_SHOW, [PAIR], [confirm(PAIR), hold("A3")], _confirm_all),
    Race(ONE_SHOW, [PAIR], [confirm(PAIR, JUST_IN_TIME), hold("A2", at=LATER)], _confirm_all),
]

STAGES = {
    "one-show": Rules(ONE_SHOW).stage(PAIR, hold("A3", "A2"), confirm(PAIR)),
    "many-shows": Rules(TWO_SHOWS).stage(PAIR, hold("A1", show="night"), hold("A1", show="dawn")),
    "expiry": Rules(TWO_SHOWS, WAITS).stage(PAIR, confirm(PAIR, LATER), hold("A1", at=LATER)),
    "two-clerks": Rules(TWO_SHOWS, WAITS, retries=True).stage(
        PAIR, confirm(PAIR), confirm(PAIR, LATER), races=RACES
    ),
    "cancel": Rules(TWO_SHOWS, WAITS, retries=True, cancels=True).stage(
        PAIR, confirm(PAIR), Step("cancel", (PAIR,)), confirm(PAIR)
    ),
}

PROBLEM = exam(Path(__file__).parent, CONTRACT, STAGES, TWINS)
