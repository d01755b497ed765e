"""Works out who owns each rule of a parking lot, and what follows from that."""

import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import replace
from enum import StrEnum
from inspect import CO_GENERATOR
from numbers import Number

from lldtictactoe.review.find.design import Design
from lldtictactoe.review.find.finding import Finding, listed
from lldtictactoe.review.find.owner import Owner, one_does_everything, owner_at
from lldtictactoe.review.observe.code import instructions
from lldtictactoe.review.observe.lots import FieldKey, LotObservation, Visit
from lldtictactoe.review.observe.record import Line, Touch, TracedCall
from lldtictactoe.review.observe.values import attributes, is_object

MANY_SPOTS = 10


class LotRule(StrEnum):
    SPOTS = "spots"
    TICKETS = "tickets"
    CHOICE = "choice"
    PRICE = "price"


LotOwners = dict[LotRule, Owner]


def find_lot_owners(design: Design, seen: LotObservation) -> LotOwners:
    """Return the owners.

    A refusal shows who has the data: it reads a field that parking or leaving changes.
    """
    visits = seen.visits
    changing = visits["park"].changed | visits["leave"].changed
    plates = _reads(visits["plate inside"], changing)
    when_full = _reads(visits["full"], changing)
    spots = [touch for touch in when_full if _key(touch) not in map(_key, plates)] or when_full
    tickets = _reads(visits["used ticket"], changing)
    owners = {
        LotRule.SPOTS: _keeper(design, spots, visits["full"]),
        LotRule.TICKETS: _keeper(design, tickets, visits["used ticket"]),
        LotRule.CHOICE: _chooser(design, seen, {_key(touch) for touch in spots}),
        LotRule.PRICE: _pricer(design, visits["leave"]),
    }
    return {
        rule: Owner(None, owner.place, f"only the adapter, `{owner.name}`")
        if owner.name in design.outsiders
        else owner
        for rule, owner in owners.items()
    }


def lot_does_everything(design: Design, owners: LotOwners) -> Finding | None:
    jobs = "keeps the spots and the tickets, chooses the spot and works out the price"
    finding = one_does_everything(design, list(owners.values()), jobs)
    return finding and replace(finding, subject="lot")


def separate_rules(design: Design, owners: LotOwners) -> list[str]:
    """Credit the price and the choice for each being the only rule that its owner has."""
    strengths = []
    for rule, job in (
        (LotRule.PRICE, "The price is worked out"),
        (LotRule.CHOICE, "The spot is chosen"),
    ):
        owner, others = owners[rule], [owners[other].name for other in LotRule if other != rule]
        if is_on_its_own(design, owner, others) and owner.place:
            strengths.append(
                f"{job} in `{owner.name}` ({owner.place.position}), which owns none of the other "
                "three rules."
            )
    return strengths


def is_on_its_own(design: Design, owner: Owner, others: Collection[str | None]) -> bool:
    """Return whether all the owners are known, and this one is not a mere part of another."""
    if owner.name is None or None in others or owner.name in others:
        return False
    families = {name for other in others for name in design.family_of(other)}
    reads_its_caller = any(
        touch.actor.name == owner.name
        and touch.holder.name in others
        and touch.line.call.is_under(touch.holder)
        for touch in design.touches
    )
    return owner.name not in families and not reads_its_caller


def _key(touch: Touch) -> FieldKey:
    return touch.holder.name, touch.field


def _reads(visit: Visit, fields: set[FieldKey]) -> list[Touch]:
    return [touch for touch in visit.trace.touches if _key(touch) in fields]


def _keeper(design: Design, reads: list[Touch], refused: Visit) -> Owner:
    """Return the object whose field was read last, before the call was refused."""
    if refused.result is not None:
        return Owner(instead="nobody: the call is not refused")
    if not reads:
        return Owner()
    name, field = _key(reads[-1])
    return Owner(name, design.place_of_field(name, field))


def _pricer(design: Design, leave: Visit) -> Owner:
    """Return who first gave the fee, in cents or in dollars, without having been told it."""
    if not isinstance(leave.result, int | float):
        return Owner()
    amounts: set[object] = {leave.result, leave.result / 100}

    def is_the_fee(value: object) -> bool:
        return any(isinstance(part, Number) and part in amounts for part in _parts(value))

    call = _first_to_give(leave.trace.events, is_the_fee)
    return owner_at(design, Line(call, call.line) if call else None)


def _chooser(design: Design, seen: LotObservation, spot_fields: set[FieldKey]) -> Owner:
    """Return who first had the spot that was taken, without having been told it."""
    trace = seen.visits["park"].trace
    touches = _reads(seen.visits["park"], spot_fields)
    if not touches:
        return Owner()
    taking = next((touch for touch in touches if touch.changes), touches[-1])
    is_a_spot = sum(party.name == taking.holder.name for party in design.objects) >= MANY_SPOTS

    def is_the_spot(value: object) -> bool:
        if is_a_spot and value is taking.holder.thing:
            return True
        return any(_number_in(part) in seen.spot_numbers for part in _parts(value))

    stack = [taking.line, *taking.line.call.stack()]
    taker = next((at for at in stack if not any(map(is_the_spot, at.call.arguments))), stack[-1])
    moment = next(i for i, event in enumerate(trace.events) if event is taking.line)
    before = [event for event in trace.events[:moment] if not _is_a_spots_own(event, is_the_spot)]
    helper = _first_to_give(before, is_the_spot)
    line = Line(helper, helper.line) if helper else taker
    return _with_whoever_asks_around(design, line, trace.calls)


def _is_a_spots_own(event: Line | TracedCall, is_the_spot: Callable[[object], bool]) -> bool:
    return isinstance(event, TracedCall) and is_the_spot(event.party.thing)


def _with_whoever_asks_around(design: Design, line: Line, calls: list[TracedCall]) -> Owner:
    """Return the owner of the line, unless its caller asked several floors, and so chose too."""
    call, asker = line.call, line.call.caller
    asked = Counter(
        each.code for each in calls if each.caller and asker and each.caller.call is asker.call
    )
    if asker is None or asked[call.code] == 1 or asker.call.party is call.party:
        return owner_at(design, line)
    shared = f"shared by {listed([asker.call.party.name, call.party.name])}"
    return Owner(None, design.place_of_line(asker), shared)


def _first_to_give(
    events: list[Line | TracedCall], is_it: Callable[[object], bool]
) -> TracedCall | None:
    """Return the first call that worked the thing out, and returned it."""
    for call in events:
        if (
            isinstance(call, TracedCall)
            and is_it(call.result)
            and not call.code.co_flags & CO_GENERATOR
            and _does_work(call)
            and not any(map(is_it, call.arguments[1:] if _is_a_method(call) else call.arguments))
        ):
            return call
    return None


def _is_a_method(call: TracedCall) -> bool:
    return bool(call.arguments) and call.arguments[0] is call.party.thing


def _does_work(call: TracedCall) -> bool:
    """Return False for a getter, which neither calculates, calls nor loops."""
    working = ("BINARY_OP", "CALL", "FOR_ITER")
    return any(step.opname.startswith(working) for step in instructions(call.code))


def _parts(value: object) -> list[object]:
    """Return the value, and what is directly in it if it is an object or a short tuple."""
    if is_object(value):
        return [value, *attributes(value).values()]
    return [value, *value] if isinstance(value, tuple) and len(value) <= 4 else [value]


def _number_in(value: object) -> int | None:
    """Return a whole number itself, or the one that ends a short name such as "F1-12"."""
    if isinstance(value, str) and (found := re.fullmatch(r".{0,8}?(\d+)", value)):
        return int(found[1])
    return value if type(value) is int else None
