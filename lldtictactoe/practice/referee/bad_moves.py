"""Evidence about boards and coordinates: which sizes work, and where moves land."""

import re
from dataclasses import replace

from lldtictactoe.practice.crashes import Symptom
from lldtictactoe.practice.referee.diagnose import Case, Evidence, is_whole_line, kinds
from lldtictactoe.practice.referee.evidence import SEVERAL, always, both, never_right, shows
from lldtictactoe.practice.referee.trials import Fault
from lldtictactoe.practice.rules import Script, Situation
from lldtictactoe.practice.scripts import Mix

OFF_THE_BOARD = (Situation.NEGATIVE, Situation.PAST_EDGE)


def right_on_three_only(case: Case) -> bool:
    """With whole lines, it is right on 3×3 and wrong on every larger board that was probed."""
    whole = {probe: fault for probe, fault in case.any_k.items() if is_whole_line(probe.setup)}
    sizes = {probe.setup.rows for probe in whole}
    wrong = {probe.setup.rows for probe, fault in whole.items() if fault}
    is_larger = case.fault.script.setup.rows > 3 and "undo" not in kinds(case.fault.script)
    return is_larger and 3 in sizes and wrong == sizes - {3} != set()


def right_on_squares_only(case: Case) -> bool:
    """It is often wrong on this oblong, and never on a square of either of its sides."""
    setup, used = case.fault.script.setup, kinds(case.fault.script)
    if setup.rows == setup.cols or len(case.faults) <= SEVERAL:
        return False
    mix = Mix("refusal" in used, "undo" in used, "redo" in used)
    sides = sorted({max(side, setup.k) for side in (setup.rows, setup.cols)})
    squares = [replace(setup, rows=side, cols=side) for side in sides]
    scripts = (each for square in squares for seed in (1, 2, 3, 4) for each in mix(square, seed))
    return not case.trials.first_fault(scripts)


def lets_through(situation: Situation) -> Evidence:
    """Moves off the board reach the cells unchecked, and are not sent anywhere else."""

    def is_unchecked(fault: Fault) -> bool:
        setup, step = fault.script.setup, fault.script.steps[-1]
        is_seen = fault.seen is not None and not setup.gravity
        if fault.symptom != Symptom.ACCEPTS or isinstance(step, str) or not is_seen:
            return fault.symptom in (Symptom.INDEX_ERROR, Symptom.ACCEPTS, Symptom.REFUSES)
        row, col = step
        in_one_list = divmod((row * setup.cols + col) % setup.area, setup.cols)
        places = {step, (row % setup.rows, col % setup.cols), in_one_list}
        landed = {cell for cell, _ in fault.seen.items() - fault.reference.marks.items()}
        return bool(landed) and landed <= places

    def fits(case: Case) -> bool:
        faults = [fault for fault in case.faults if fault.situation in OFF_THE_BOARD]
        got_in = [f for f in faults if f.situation == situation and f.symptom != Symptom.REFUSES]
        return case.fault in got_in and len(got_in) > SEVERAL and all(map(is_unchecked, faults))

    return fits


def plays_anyway(situation: Situation) -> Evidence:
    """The move is not just answered wrongly: it changes the board."""

    def changes_the_board(case: Case) -> bool:
        accepted = [fault for fault in case.faults if fault.symptom == Symptom.ACCEPTS]
        return any(f.situation == situation and f.seen != f.reference.marks for f in accepted)

    return both(shows(Symptom.ACCEPTS, situation), changes_the_board)


def no_bounds_check(case: Case) -> bool:
    unchecked = any(lets_through(situation)(case) for situation in OFF_THE_BOARD)
    at_both_ends = {fault.situation for fault in case.faults}.issuperset(OFF_THE_BOARD)
    return unchecked and at_both_ends and bool(never_right(Situation.PAST_EDGE)(case))


def counts_from_one(case: Case) -> bool:
    """(1, 1) lands in the corner. Or else (0, 0) is refused, and one past the last cell is not."""
    setup = case.fault.script.setup
    if len(case.fault.script.steps) != 1 or setup.gravity:
        return False
    cells = [(0, 0), (setup.rows, setup.cols), (1, 1), (1, 2)]
    faults = list(case.trials.all_faults(Script(setup, (cell,)) for cell in cells).values())
    shifted = [f and f.seen for f in faults[2:]] == [{(0, 0): "X"}, {(0, 1): "X"}]
    return shifted or [f and f.symptom for f in faults[:2]] == [Symptom.REFUSES, Symptom.ACCEPTS]


def walks_off_the_edge(case: Case) -> bool:
    """IndexError comes from legal moves near an edge, and not from raising a counter."""

    def is_near_an_edge(fault: Fault) -> bool:
        setup, cell = fault.script.setup, fault.outcome.cell
        if not (cell and fault.outcome.results) or re.search(r"\] *[-+]?= ", fault.failure.text):
            return False
        return min(*cell, setup.rows - 1 - cell[0], setup.cols - 1 - cell[1]) < setup.k

    only_walks = all(f.symptom in (Symptom.INDEX_ERROR, Symptom.FALSE_WIN) for f in case.faults)
    return only_walks and bool(always(Symptom.INDEX_ERROR, is_near_an_edge)(case))
