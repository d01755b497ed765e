"""Kinds of evidence from which the tests for particular mistakes are built."""

from collections.abc import Callable

from lldtictactoe.foundation.any_game import NewGame
from lldtictactoe.referee.diagnosis.diagnose import SEVERAL, Case, Evidence, kinds
from lldtictactoe.referee.playing.drivers import GameDriver
from lldtictactoe.referee.playing.game_trials import GameFault, GameTrials, MakeDriver
from lldtictactoe.referee.rules import Situation
from lldtictactoe.referee.scripts.script import replay


def always(symptom: str, test: Callable[[GameFault], object] = bool) -> Evidence:
    """Return a check that the fault and several trial games have the symptom, and pass the test."""

    def fits(case: Case) -> bool:
        faults = [fault for fault in case.faults if fault.symptom == symptom]
        return case.fault.symptom == symptom and len(faults) > SEVERAL and all(map(test, faults))

    return fits


def shows(symptom: str, situation: Situation) -> Evidence:
    """Return a check that the fault and several trial games have this symptom in this situation.

    Use it where that can mean only one thing, as an IndexError from undo with no moves does.
    """

    def fits(case: Case) -> bool:
        faults = [f for f in case.faults if (f.symptom, f.script.situation) == (symptom, situation)]
        return case.fault in faults and len(faults) > SEVERAL

    return fits


def both(first: Evidence, second: Evidence) -> Evidence:
    return lambda case: first(case) and second(case)


def never_right(situation: Situation) -> Evidence:
    """Return evidence that the answer got no step in this situation right, in any probe."""

    def fits(case: Case) -> bool:
        for probe, fault in case.probed.items():
            right = replay(fault.script)[1][:-1] if fault else replay(probe)[1]
            if any(outcome.situation == situation for outcome in right):
                return False
        return True

    return fits


def only_after(kind: str, symptom: str, test: Callable[[GameFault], object] = bool) -> Evidence:
    """Return evidence that a symptom comes only in games with just this kind of extra step."""
    return always(symptom, lambda fault: kinds(fault.script) == {kind} and test(fault))


def behaves_like(*games: NewGame, driver: MakeDriver = GameDriver) -> Evidence:
    """Return evidence that the answer goes wrong exactly where one of these faulty games does."""

    def fits(case: Case, twin: GameTrials) -> bool:
        if _facts(twin.first_fault([case.fault.script])) != _facts(case.fault):
            return False
        matches = []
        for pair in zip(twin.all_faults(case.probed).values(), case.probed.values(), strict=True):
            first = min(filter(None, pair), key=lambda fault: len(fault.script.steps), default=None)
            if first and first.symptom == case.fault.symptom:  # Other symptoms are ignored.
                matches.append(_facts(pair[0]) == _facts(pair[1]))
        return len(matches) >= SEVERAL and all(matches)

    return lambda case: any(fits(case, GameTrials(driver, game)) for game in games)


def _facts(fault: GameFault | None) -> object:
    return fault and (fault.script, fault.symptom)
