"""Judges a lot whose `park` and `leave` are called from two threads.

It asks only that nothing is given twice or lost. It does not ask which gate wins, or how the lot
is locked.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from lldtictactoe.problems.parking_lot.comparison import LotSetup
from lldtictactoe.problems.parking_lot.driving import Attendant, LotAnswer, LotCall, leave, park
from lldtictactoe.problems.parking_lot.picture import draw_floors
from lldtictactoe.problems.parking_lot.rules import positions
from lldtictactoe.referee.diagnosis.diagnose import MISTAKES_BY_NAME
from lldtictactoe.referee.interleaving import Action, Interleaver, Interleaving
from lldtictactoe.running.crashes import describe_crash
from lldtictactoe.running.failure import Failure, Status, objection
from lldtictactoe.running.guard import guarded
from lldtictactoe.running.verdict import Verdict, verdict_for
from lldtictactoe.running.watch import Watch

SPOT_GIVEN_TWICE = "spot given twice"


class GateRace(NamedTuple):
    floors: tuple[str, ...]
    parked: str
    """The plates that are inside before the two calls."""
    first: LotCall
    second: LotCall
    accepted: int
    """How many of the two must be accepted, whichever comes first."""


RACES = [
    GateRace(("MM",), "", park("A"), park("B"), accepted=2),
    GateRace(("M",), "", park("A"), park("B"), accepted=1),
    GateRace(("MM",), "A", leave("A"), leave("A"), accepted=1),
    GateRace(("MM",), "", park("A"), park("A"), accepted=1),
    GateRace(("MM",), "A", park("B"), leave("A"), accepted=2),
    GateRace(("MM",), "A", leave("A"), park("B"), accepted=2),
    GateRace(("MM",), "AB", leave("A"), leave("B"), accepted=2),
    GateRace(("M", "L"), "", park("A"), park("B", "motorcycle"), accepted=2),
]


def check_two_gates(new_lot: Callable[..., Any]) -> Verdict:
    try:
        return guarded(partial(_run_races, new_lot))
    except Failure as failure:
        verdict = verdict_for(failure)
        context = "" if verdict.cannot_be_judged_here else "With two gates at work at once. "
        return verdict.changed(context=context)


def _run_races(new_lot: Callable[..., Any], watch: Watch) -> Verdict:
    interleaver, tried = Interleaver(watch), 0
    for race in RACES:
        runs = interleaver.each(partial(_start, new_lot, race))
        outcomes = [(run, _failure_in(run, race)) for run in runs]
        tried += len(outcomes)
        if faults := [(run, failure) for run, failure in outcomes if failure]:
            # The last gap is the clearest: the check has been made, and the change comes next.
            clearest = [fault for fault in faults if fault[1].symptom == SPOT_GIVEN_TWICE]
            return _explain(race, *(clearest or faults)[-1])
    text = f"No spot was given twice and no ticket paid twice, in {tried:,} timings of two calls."
    return Verdict.of(Status.PASSED, text)


def _start(new_lot: Callable[..., Any], race: GateRace) -> tuple[Attendant, Action, Action]:
    attendant = Attendant(new_lot, race.floors)
    for plate in race.parked:
        attendant.make(park(plate))
    return attendant, partial(attendant.make, race.first), partial(attendant.make, race.second)


def _failure_in(run: Interleaving[Attendant], race: GateRace) -> Failure | None:
    try:
        run.raise_any_error()
        _require_a_spot_for_each(run.subject, race)
        _require_the_right_answers(run.results, race)
        _require_nothing_lost(run.subject, race, run.results)
    except (Exception, SystemExit) as error:
        return describe_crash(error)
    return None


def _require_a_spot_for_each(attendant: Attendant, race: GateRace) -> None:
    spots = attendant.spots()
    arrivals = {call.plate for call in (race.first, race.second) if call.method == "park"}
    both_got_in = len(arrivals) == 2 and all(attendant.tickets[plate] for plate in arrivals)
    if both_got_in and len(set(spots.values())) == 1:
        floors = draw_floors(race.floors, spots)
        raise objection(
            f"two vehicles have a ticket, but only one spot is taken:\n{floors}", SPOT_GIVEN_TWICE
        )


def _require_the_right_answers(answers: Sequence[LotAnswer], race: GateRace) -> None:
    if sum(not answer.is_refusal for answer in answers) != race.accepted:
        due = "both calls" if race.accepted == 2 else "exactly one call"
        raise objection(f"{due} should be accepted. Gate 1 {answers[0]}, and gate 2 {answers[1]}.")


def _require_nothing_lost(
    attendant: Attendant, race: GateRace, answers: Sequence[LotAnswer]
) -> None:
    """Empty the lot and fill it again, to find a ticket or a spot that has gone missing."""
    calls = zip((race.first, race.second), answers, strict=True)
    came_or_went = {call.plate for call, said in calls if not said.is_refusal}
    inside = set(race.parked) ^ came_or_went
    if (spots := attendant.spots()).keys() != inside:
        due = " and ".join(sorted(inside)) or "nobody"
        raise objection(f"{due} should be inside. Yours are:\n{draw_floors(race.floors, spots)}")
    for plate in sorted(inside):
        if (said := attendant.make(leave(plate))).is_refusal:
            raise objection(f"{plate} cannot get out: `leave` {said}.")
    size = len(positions(race.floors))
    let_in = sum(not attendant.make(park(plate)).is_refusal for plate in "ABCD"[: size + 1])
    if let_in != size:
        raise objection(f"once it is empty, the lot lets in {let_in} cars, and not {size}.")


def _explain(race: GateRace, run: Interleaving[Attendant], failure: Failure) -> Verdict:
    parked = f", with {' and '.join(race.parked)} inside" if race.parked else ""
    order = run.tell(f"At gate 1, {race.first.as_code}", f"At gate 2, {race.second.as_code}")
    mistake = MISTAKES_BY_NAME["race"]
    return Verdict.of(
        failure.status,
        failure.text,
        context=f"Two gates use {LotSetup(race.floors)} at once{parked}:\n{order}Then ",
        mistake=mistake.name,
        cause=mistake.cause,
        error=failure.error_name,
    )
