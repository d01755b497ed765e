"""The sequences of calls with which each stage of the parking lot is judged."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import product
from random import Random
from string import ascii_uppercase

from lldtictactoe.problems.parking_lot.comparison import LotSetup
from lldtictactoe.problems.parking_lot.driving import (
    EARLIER,
    MONDAY,
    Attendant,
    LotCall,
    leave,
    park,
)
from lldtictactoe.problems.parking_lot.rules import HOUR, ReferenceLot, positions
from lldtictactoe.referee.calls import LONG, CallScript

SECOND, MINUTE, DAY = timedelta(seconds=1), timedelta(minutes=1), timedelta(days=1)
SHORT_STAYS = [
    *(minutes * MINUTE for minutes in (30, 90, 135, 60, 120, 61, 0, 599, 600)),
    *(HOUR - SECOND, HOUR + SECOND),
]
LONG_STAYS = [
    *(hours * HOUR + 30 * MINUTE for hours in (10, 23, 25, 34, 50, 1000)),
    *(DAY, DAY + SECOND, 2 * DAY),
]
WEEKDAY_ENTRIES = [MONDAY, MONDAY + 13.75 * HOUR, MONDAY + 3 * DAY, MONDAY + 4 * DAY + 14 * HOUR]
WEEKEND_ENTRIES = [MONDAY + 4 * DAY + hours * HOUR for hours in (15, 24, 48, 62.5, 63)]
"""From the first moment of Saturday to the first of Monday."""
SCRIPTS_FOR_EACH_LOT = 12


def single_stays(rules: LotSetup, kinds: Sequence[str]) -> Iterator[CallScript]:
    """Yield one vehicle's visit for each length of stay that lies at the edge of a rule."""
    entries = WEEKDAY_ENTRIES + WEEKEND_ENTRIES if rules.weekend else WEEKDAY_ENTRIES
    for length, kind, at in product(_lengths(rules), kinds, entries):
        yield CallScript((park("A", kind, at), leave("A", at + length)), rules)


def quick_return(rules: LotSetup) -> CallScript:
    """Return a car that comes back at once, so that its two tickets may look alike."""
    return CallScript((park("A"), leave("A"), park("A"), leave("A", which=EARLIER)), rules)


def busy_days(
    rules: LotSetup, lots: Sequence[tuple[str, ...]], kinds: Sequence[str]
) -> Iterator[CallScript]:
    """Yield random comings and goings in each lot. Some scripts have no call that is refused."""
    rng = Random(0)
    for floors, number in product(lots, range(SCRIPTS_FOR_EACH_LOT)):
        setup = rules._replace(floors=floors)
        script = CallScript(tuple(_comings_and_goings(setup, kinds, rng)), setup)
        yield script if number % 2 else without_refusals(script)


def refused_calls(script: CallScript) -> list[LotCall]:
    """Return calls that must be refused after this script: plates inside, and used tickets."""
    attendant = Attendant(ReferenceLot, script.setup.floors, **script.setup.options)
    for call in filter(attendant.can_make, script.steps):
        attendant.make(call)
    inside, now = attendant.spots(), attendant.now
    return [
        park(plate, at=now) if plate in inside else leave(plate, now) for plate in attendant.tickets
    ]


def without_refusals(script: CallScript) -> CallScript:
    attendant = Attendant(ReferenceLot, script.setup.floors, **script.setup.options)
    possible = filter(attendant.can_make, script.steps)
    return script.with_steps(tuple(c for c in possible if not attendant.make(c).is_refusal))


def long_history(rules: LotSetup) -> CallScript:
    """Return one car's many visits, while another stays."""
    times = [MONDAY + visit * 2 * MINUTE for visit in range(LONG)]
    visits = [call for at in times for call in (park("B", at=at), leave("B", at + MINUTE))]
    return CallScript((park("A"), *visits, leave("A", times[-1] + MINUTE)), rules)


def _comings_and_goings(setup: LotSetup, kinds: Sequence[str], rng: Random) -> Iterator[LotCall]:
    plates = ascii_uppercase[: len(positions(setup.floors)) + 2]
    now, entered_at = MONDAY, {}
    for _ in range(8 + 2 * len(plates)):
        plate = rng.choice(plates)
        if plate not in entered_at or rng.random() < 0.5:
            entered_at[plate] = now
            yield park(plate, rng.choice(kinds), now)
        else:
            now = max(now, entered_at[plate] + rng.choice(_lengths(setup)))
            yield leave(plate, now, EARLIER) if rng.random() < 0.2 else leave(plate, now)
            now += MINUTE


def _lengths(rules: LotSetup) -> list[timedelta]:
    return SHORT_STAYS + LONG_STAYS if rules.prices else SHORT_STAYS
