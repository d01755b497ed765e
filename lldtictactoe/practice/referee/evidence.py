"""Kinds of evidence for a mistake. Each weighs the fault on show against the probes."""

from collections.abc import Callable

from lldtictactoe.any_game import NewGame
from lldtictactoe.practice.crashes import Symptom
from lldtictactoe.practice.drivers import GameDriver
from lldtictactoe.practice.referee.diagnose import Case, Evidence, kinds
from lldtictactoe.practice.referee.trials import Fault, MakeDriver, Trials
from lldtictactoe.practice.rules import Situation, replay

SEVERAL = 3


def always(symptom: Symptom, test: Callable[[Fault], object] = bool) -> Evidence:
    """The fault on show has this symptom, so have several probes, and all of them meet the test."""

    def fits(case: Case) -> bool:
        faults = [fault for fault in case.faults if fault.symptom == symptom]
        return case.fault.symptom == symptom and len(faults) > SEVERAL and all(map(test, faults))

    return fits


def shows(symptom: Symptom, situation: Situation) -> Evidence:
    """For a symptom that can mean only one thing in this situation."""

    def fits(case: Case) -> bool:
        faults = [f for f in case.faults if (f.symptom, f.situation) == (symptom, situation)]
        return case.fault in faults and len(faults) > SEVERAL

    return fits


def both(first: Evidence, second: Evidence) -> Evidence:
    return lambda case: first(case) and second(case)


def never_right(situation: Situation) -> Evidence:
    """No probe got past a step of this kind."""

    def fits(case: Case) -> bool:
        for probe, fault in case.probed.items():
            right = replay(fault.script)[1][:-1] if fault else replay(probe)[1]
            if any(outcome.situation == situation for outcome in right):
                return False
        return True

    return fits


def only_after(kind: str, symptom: Symptom, test: Callable[[Fault], object] = bool) -> Evidence:
    """The symptom needs this kind of step, and the game on show has no other kind."""
    return always(symptom, lambda fault: kinds(fault.script) == {kind} and test(fault))


def behaves_like(*games: NewGame, driver: MakeDriver = GameDriver) -> Evidence:
    """Wherever the answer or one of these goes wrong in this way, so does the other."""

    def fits(case: Case, twin: Trials) -> bool:
        if _facts(twin.first_fault([case.fault.script])) != _facts(case.fault):
            return False
        matches = []
        for pair in zip(twin.all_faults(case.probed).values(), case.probed.values(), strict=True):
            first = min(filter(None, pair), key=lambda fault: len(fault.script.steps), default=None)
            if first and first.symptom == case.fault.symptom:  # A second bug is no bar.
                matches.append(_facts(pair[0]) == _facts(pair[1]))
        return len(matches) >= SEVERAL and all(matches)

    return lambda case: any(fits(case, Trials(driver, game)) for game in games)


def _facts(fault: Fault | None) -> object:
    return fault and (fault.script, fault.symptom)
