"""The mistakes that people make in a parking lot, and the evidence for each."""

from lldtictactoe.problems.parking_lot.comparison import LotSymptom
from lldtictactoe.problems.parking_lot.faulty_lots import FAULTY_LOTS
from lldtictactoe.problems.parking_lot.scripts import without_refusals
from lldtictactoe.referee.calls import CallCase, mistakes_of
from lldtictactoe.referee.diagnosis.diagnose import Evidence
from lldtictactoe.referee.diagnosis.mistakes import with_evidence


def _shows(symptom: LotSymptom) -> Evidence:
    return lambda case: bool(case.fault.symptom == symptom)


def _refusal_leaves_a_trace(case: CallCase) -> bool:
    """Return whether a call that was rightly refused is needed to show every fault."""
    faults = [fault for fault in (case.fault, *case.probed.values()) if fault]
    before_the_last = case.fault.script.with_steps(case.fault.script.steps[:-1])
    follows_a_refusal = without_refusals(before_the_last) != before_the_last
    moves_a_vehicle = isinstance(case.fault.seen, dict)
    all_have_refusals = all(without_refusals(fault.script) != fault.script for fault in faults)
    return all_have_refusals and (follows_a_refusal or moves_a_vehicle)


_EVIDENCE = {
    "paid-twice": _shows(LotSymptom.TICKET_USED_AGAIN),
    "plate-inside-twice": _shows(LotSymptom.PLATE_LET_IN_AGAIN),
    "real-clock": _shows(LotSymptom.CLOCK_NOT_READ),
    "refusal-leaves-a-trace": _refusal_leaves_a_trace,
}

MISTAKES = [
    *mistakes_of(FAULTY_LOTS),
    *with_evidence(_EVIDENCE),
]
