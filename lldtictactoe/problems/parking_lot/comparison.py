"""Makes each call on the learner's lot and on the reference, and says where they differ."""

import json
from collections.abc import Callable
from datetime import timedelta
from enum import StrEnum
from typing import Any, NamedTuple

from lldtictactoe.problems.parking_lot.driving import Attendant, LotAnswer, LotCall
from lldtictactoe.problems.parking_lot.picture import draw_floors
from lldtictactoe.problems.parking_lot.rules import HOUR, MOST_HOURS_A_DAY, ReferenceLot, Stay
from lldtictactoe.running.failure import Failure, objection

HOW_TO_REFUSE = "To refuse, return None or raise an exception."


class LotSymptom(StrEnum):
    TICKET_USED_AGAIN = "ticket used again"
    PLATE_LET_IN_AGAIN = "plate let in again"
    CLOCK_NOT_READ = "clock not read"


class LotSetup(NamedTuple):
    """The floors of one lot, and which of the later rules have been stated."""

    floors: tuple[str, ...]
    prices: bool = False
    weekend: bool = False
    spread: bool = False

    @property
    def options(self) -> dict[str, bool]:
        return {"spread": True} if self.spread else {}

    def knows_the_fee(self, stay: Stay, length: timedelta) -> bool:
        """Return whether no later stage changes the fee for this stay."""
        is_basic = stay.kind == "car" and length <= MOST_HOURS_A_DAY * HOUR
        return (self.prices or is_basic) and (self.weekend or not stay.began_on_a_weekend)

    def __str__(self) -> str:
        return (
            f"`new_lot({json.dumps(self.floors)}, clock{', spread=True' if self.spread else ''})`"
        )


class LotComparison:
    def __init__(self, new_lot: Callable[..., Any], setup: LotSetup) -> None:
        self._setup = setup
        self._yours = Attendant(new_lot, setup.floors, **setup.options)
        self._right = Attendant(ReferenceLot, setup.floors, **setup.options)

    def step(self, call: LotCall) -> None:
        if not self._right.can_make(call):  # Shrinking has dropped the call that gave its ticket.
            return
        right, said = self._right.make(call), self._yours.make(call)
        if right.is_refusal and not said.is_refusal:
            raise self._not_refused(call, said)
        if said.is_refusal and not right.is_refusal:
            due = "give a ticket" if call.method == "park" else "give the fee"
            raise self._objection(f"the last call should {due}, but it {said}.", seen="refused")
        if call.method == "leave" and not right.is_refusal:
            self._compare_fees(call, said, right.value)
        self._compare_spots()

    def finish(self) -> None:
        pass

    def _not_refused(self, call: LotCall, said: LotAnswer) -> Failure:
        if call.method == "leave":
            reason, symptom = "that ticket has been used", str(LotSymptom.TICKET_USED_AGAIN)
        elif call.plate in self._right.spots():
            reason, symptom = f"{call.plate} is already inside", LotSymptom.PLATE_LET_IN_AGAIN
        else:
            reason, symptom = "no free spot fits", ""
        text = f"{reason}, so the last call must be refused, but it {said}."
        if self._may_be_meant_as_a_refusal(call, said):
            return self._objection(f"{text} {HOW_TO_REFUSE}")
        return self._objection(text, symptom, seen="accepted")

    def _may_be_meant_as_a_refusal(self, call: LotCall, said: LotAnswer) -> bool:
        """Return whether the answer is one such as False, -1 or "FULL", and nothing changed."""
        is_like_a_fee = isinstance(said.value, int | float) and said.value > 0
        is_like_a_ticket = call.method == "park" and any(
            type(said.value) is type(tickets[0]) is not str
            for tickets in self._yours.tickets.values()
            if tickets and tickets[0] is not said.value
        )
        has_changed = self._yours.spots() != self._right.spots()
        return not (is_like_a_fee or is_like_a_ticket or has_changed)

    def _compare_fees(self, call: LotCall, said: LotAnswer, fee: int) -> None:
        stay = self._right.ticket_for(call)
        length = call.at - stay.entered_at
        if said.value == fee or not self._setup.knows_the_fee(stay, length):
            return
        text = f"the {stay.kind} stayed for {_in_words(length)}, so the fee is {fee} cents, "
        text += f"but the last call {said}."
        if unread := sorted({"park", "leave"} - self._yours.clock_was_read_in):
            text += f" Your lot did not call `clock()` in `{'` or `'.join(unread)}`."
            raise objection(text, LotSymptom.CLOCK_NOT_READ)
        raise objection(text, seen=said.value)

    def _compare_spots(self) -> None:
        yours, right = self._yours.spots(), self._right.spots()
        if yours != right:
            plate = min(plate for plate, _ in yours.items() ^ right.items())
            text = (
                f'`spot_of("{plate}")` should be {right.get(plate)}, but it is {yours.get(plate)}.'
            )
            raise self._objection(text, seen=yours)

    def _objection(self, text: str, symptom: str = "", seen: object = None) -> Failure:
        """Return the failure, with the right floors, and the learner's if they differ."""
        right, yours = (
            draw_floors(self._setup.floors, each.spots()) for each in (self._right, self._yours)
        )
        text += f"\nThe floors should now be:\n{right}"
        return objection(text if yours == right else f"{text}\nYours are:\n{yours}", symptom, seen)


def _in_words(length: timedelta) -> str:
    minutes, seconds = divmod(int(length.total_seconds()), 60)
    parts = {"h": minutes // 60, "min": minutes % 60, "s": seconds}
    return " ".join(f"{count} {unit}" for unit, count in parts.items() if count) or "no time at all"
