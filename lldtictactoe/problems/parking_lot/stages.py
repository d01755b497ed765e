"""What the interviewer asks for at each stage of the parking lot, and how that is judged."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any

from lldtictactoe.problems.parking_lot import scripts
from lldtictactoe.problems.parking_lot.comparison import LotComparison, LotSetup
from lldtictactoe.problems.parking_lot.driving import MONDAY, leave, park
from lldtictactoe.problems.parking_lot.mistakes import MISTAKES
from lldtictactoe.problems.parking_lot.picture import demonstrate
from lldtictactoe.problems.parking_lot.rules import FITS, HOUR
from lldtictactoe.problems.parking_lot.two_gates import check_two_gates
from lldtictactoe.problems.problem import INTERVIEW_ANSWERS, Requirement
from lldtictactoe.referee.calls import CallReferee, CallScript

ANSWERS = INTERVIEW_ANSWERS / "parking_lot"

CARS, ALL_KINDS = ["car"], list(FITS)
ONE_FLOOR = [("M" * spots,) for spots in (1, 2, 3, 4, 12)]
MANY_FLOORS = [
    ("M", "M"),
    ("LMS",),
    ("M", "L", "S"),
    ("SS", "M"),
    ("LL",),
    ("SMML", "MML"),
    ("MLSM", "SL", "MMS"),
    ("M",) * 11 + ("S",),
]


def _referee(rules: LotSetup, lots: Sequence[tuple[str, ...]], kinds: list[str]) -> CallReferee:
    return CallReferee(
        LotComparison,
        lambda: chain(
            scripts.single_stays(rules, kinds),
            scripts.busy_days(rules, lots, kinds),
            [scripts.quick_return(rules)],
        ),
        scripts.refused_calls,
        scripts.long_history(rules),
        MISTAKES,
        context=lambda script: f"The lot is {script.setup}. ",
    )


def _example(setup: LotSetup, kinds: Sequence[str], hours: float, day: int = 0) -> CallScript:
    """Return calls that park some vehicles, and let the first one leave twice."""
    start = MONDAY + day * 24 * HOUR
    arrivals = [park(plate, kind, start) for plate, kind in zip("ABCD", kinds, strict=False)]
    return CallScript((*arrivals, *[leave("A", start + hours * HOUR)] * 2), setup)


_TWO_FLOORS = ("SMML", "MML")
_MIXED = ["truck", "car", "car", "motorcycle"]

CORE = {
    "one-floor": Requirement(
        "One floor",
        "Start small: one floor, and only cars. A driver takes a ticket, and pays on the way out.",
        '`new_lot(floors, clock)` is given a list such as `["MMM"]`, which is one floor with three '
        "medium spots, and a function that gives the time as a `datetime`. It returns an object "
        "with:\n"
        '• `park(plate, kind)`, where `kind` is "car". It takes the free spot with the lowest '
        "number, and gives a ticket, which is any object but None.\n"
        "• `leave(ticket)`. It frees the spot, and gives the fee in whole cents: 200 for each hour "
        "that has started, and at least one hour. Exactly 60 minutes is one hour.\n"
        "• `spot_of(plate)`: `(floor, number)`, both counted from 0, or None.\n"
        "Refuse when no spot is free, when the plate is already inside, and when the ticket has "
        "been used, even if its car has come back in the same second. A refusal changes nothing. "
        "To refuse, return None or use `raise`. An error that Python raises by itself, such as a "
        "KeyError, counts as a crash.",
        _referee(LotSetup(("MM",)), ONE_FLOOR, CARS),
        _example(LotSetup(("MM",)), CARS * 3, hours=2.5),
        ANSWERS / "one_floor.py",
        lesson="rehearsal/a_parking_lot",
        carried_over="Every refusal comes before the first change, as in `play`. Each rule goes to "
        "the class that has its data. The clock is passed in, as the computer player was.",
    ),
    "sizes": Requirement(
        "Floors and sizes",
        "We have built more floors. And motorcycles and trucks want to park too.",
        '`floors` now has a string for each floor, with a letter for each spot: `["SMML", "MML"]`. '
        '`kind` is "motorcycle", "car" or "truck".\n'
        "• A motorcycle fits any spot, a car fits M or L, and a truck fits only L.\n"
        "• Give the smallest size that fits. Among those, take the lowest floor, and then the "
        "lowest number. Refuse when no free spot fits.\n"
        "The new kinds may pay anything for now.",
        _referee(LotSetup(("LL",)), MANY_FLOORS, ALL_KINDS),
        _example(LotSetup(_TWO_FLOORS), _MIXED, hours=2.5),
        ANSWERS / "sizes.py",
        lesson="rehearsal/a_parking_lot",
        also=("one-floor",),
        carried_over="Choosing a spot is this problem's strategy: it is shown what is free, and it "
        "changes nothing. The kinds differ only in values, so they are an enum, as Mark was.",
    ),
    "prices": Requirement(
        "Prices",
        "A truck should pay more than a motorcycle. And a whole day costs too much.",
        "For each hour that has started, a motorcycle pays 100 cents, a car 200 and a truck 400, "
        "whatever the size of the spot.\n"
        "Each 24 hours from entry costs at most ten hours. So a stay of 12 hours pays for 10, and "
        "a stay of 26 hours pays for 12.",
        _referee(LotSetup(("LL",), prices=True), MANY_FLOORS[:3], ALL_KINDS),
        _example(LotSetup(_TWO_FLOORS), _MIXED, hours=26),
        ANSWERS / "prices.py",
        lesson="rehearsal/a_parking_lot",
        also=("one-floor", "sizes"),
        carried_over="The price is this problem's win rule: the one that was sure to change. If it "
        "has a place of its own, this request changes only that place.",
    ),
    "two-gates": Requirement(
        "Two gates",
        "We have opened a second gate. Both are in use at the same time.",
        "`park` and `leave` are now called from two threads. No spot may be given twice, no plate "
        "let in twice, and no ticket paid twice. No spot or ticket may be lost, and a vehicle is "
        "not refused while there is room for it.",
        check_two_gates,
        _example(LotSetup(_TWO_FLOORS), _MIXED, hours=26),
        ANSWERS / "two_gates.py",
        lesson="follow_ups/two_phones",
        also=("one-floor", "sizes", "prices"),
        carried_over="This is “Two phones”: one lock around the check and the change. A ticket "
        "that works once does the job that the version did there.",
    ),
}

SURPRISES = {
    "weekend": Requirement(
        "Weekend prices",
        "We are empty on weekends. Let us try half price.",
        "A stay that begins on a Saturday or a Sunday costs half of its usual fee, whenever it "
        "ends. Any other stay costs what it did before.",
        _referee(LotSetup(("LL",), prices=True, weekend=True), MANY_FLOORS[:2], ALL_KINDS),
        _example(LotSetup(_TWO_FLOORS), _MIXED, hours=26, day=5),
        ANSWERS / "weekend.py",
        lesson="rehearsal/a_parking_lot",
        also=tuple(CORE),
        carried_over="A rule that holds the usual rule and adds to it, like the four corners of "
        "lesson 09. That is a Decorator, and the lot itself does not change.",
    ),
    "spread": Requirement(
        "Spread the traffic",
        "The lowest floor is always crowded. In some lots, send drivers where there is room.",
        "`new_lot(floors, clock, spread=False)` may now be called with `spread=True`. That lot "
        "still gives the smallest size that fits. Among those spots, it takes the floor with the "
        "most free spots of any size, then the lowest floor, and then the lowest number.",
        _referee(LotSetup(("LL",), prices=True, spread=True), MANY_FLOORS, ALL_KINDS),
        _example(LotSetup(("MMM", "MMM"), spread=True), CARS * 4, hours=2.5),
        ANSWERS / "spread.py",
        lesson="rehearsal/a_parking_lot",
        also=tuple(CORE),
        carried_over="A second strategy beside the first, as in lesson 08. The choice between them "
        "is made once, where the lot is built.",
    ),
}


def demonstration(new_lot: Callable[..., Any], stage: str) -> str:
    """Return what the learner's lot does with the example of this stage."""
    calls, setup = (CORE | SURPRISES)[stage].example
    return demonstrate(new_lot, setup.floors, calls, **setup.options)
