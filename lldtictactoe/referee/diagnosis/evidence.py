"""Kinds of evidence from which the tests for particular mistakes are built."""

from collections.abc import Callable
from typing import Any

from lldtictactoe.referee.diagnosis.diagnose import SEVERAL, Case, Evidence, kinds
from lldtictactoe.referee.playing.game_trials import GameFailure
from lldtictactoe.referee.rules import Situation
from lldtictactoe.referee.scripts.script import replay
from lldtictactoe.referee.trials import ScriptFailure, Trials


def always(symptom: str, test: Callable[[GameFailure], object] = bool) -> Evidence:
    """Return a check that the shown game and several probes have the symptom, and pass the test."""

    def fits(case: Case) -> bool:
        failures = [failure for failure in case.failures if failure.symptom == symptom]
        return (
            case.failure.symptom == symptom and len(failures) > SEVERAL and all(map(test, failures))
        )

    return fits


def shows(symptom: str, situation: Situation) -> Evidence:
    """Return a check that the shown game and several probes have this symptom in this situation.

    Use it where that can mean only one thing, as an IndexError from undo with no moves does.
    """

    def fits(case: Case) -> bool:
        failures = [
            f for f in case.failures if (f.symptom, f.script.situation) == (symptom, situation)
        ]
        return case.failure in failures and len(failures) > SEVERAL

    return fits


def both(first: Evidence, second: Evidence) -> Evidence:
    return lambda case: first(case) and second(case)


def never_right(situation: Situation) -> Evidence:
    """Return evidence that the answer got no step in this situation right, in any probe."""

    def fits(case: Case) -> bool:
        for probe, failure in case.probed.items():
            right = replay(failure.script)[1][:-1] if failure else replay(probe)[1]
            if any(outcome.situation == situation for outcome in right):
                return False
        return True

    return fits


def only_after(kind: str, symptom: str, test: Callable[[GameFailure], object] = bool) -> Evidence:
    """Return evidence that a symptom comes only in games with just this kind of extra step."""
    return always(symptom, lambda failure: kinds(failure.script) == {kind} and test(failure))


def acts_like(*twins: Any, share: float = 1) -> Evidence:
    """Return evidence that the answer has the fault of one of these answers, which have just one.

    It must go wrong as the twin does in the shown script, and in this share of the probes. A probe
    is left out if something else goes wrong first, since the answer may have a second fault.
    """

    def fits(case: Any, twin: Trials[Any]) -> bool:
        shown, matches = case.failure, []
        if not _are_alike(twin.first_failure([shown.script]), shown):
            return False
        for probe, its in twin.all_failures(case.probed).items():
            yours = case.probed[probe]
            first = min(filter(None, [its, yours]), key=lambda f: len(f.script.steps), default=None)
            if first is None or first.symptom != shown.symptom:
                continue
            if first is its or _sign(first) == _sign(shown):
                matches.append(_are_alike(its, yours))
        return sum(matches) > SEVERAL and sum(matches) >= share * len(matches)

    return lambda case: any(fits(case, case.trials_of(twin)) for twin in twins)


def _are_alike(one: ScriptFailure[Any] | None, other: ScriptFailure[Any] | None) -> bool:
    return bool(one and other and (one.script, _sign(one)) == (other.script, _sign(other)))


def _sign(failure: ScriptFailure[Any]) -> object:
    return failure.symptom or failure.seen
