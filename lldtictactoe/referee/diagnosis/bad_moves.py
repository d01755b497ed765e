"""Evidence about boards and coordinates: which sizes work, and where moves land."""

from dataclasses import replace

from lldtictactoe.referee.diagnosis.diagnose import SEVERAL, Case, Evidence, is_whole_line, kinds
from lldtictactoe.referee.diagnosis.evidence import always, both, never_right, shows
from lldtictactoe.referee.playing.game_trials import GameFault
from lldtictactoe.referee.rules import Situation
from lldtictactoe.referee.scripts.mix import Mix
from lldtictactoe.referee.scripts.script import Script
from lldtictactoe.running.failure import Symptom

OFF_THE_BOARD = (Situation.NEGATIVE, Situation.PAST_EDGE)


def right_on_three_only(case: Case) -> bool:
    """Return whether, with K = N, the answer is right on 3×3 and wrong on every larger board."""
    whole = {probe: fault for probe, fault in case.any_k.items() if is_whole_line(probe.setup)}
    sizes = {probe.setup.rows for probe in whole}
    wrong = {probe.setup.rows for probe, fault in whole.items() if fault}
    is_larger = case.fault.script.setup.rows > 3 and "undo" not in kinds(case.fault.script)
    is_right_on_three = 3 in sizes and 3 not in wrong
    is_wrong_on_the_rest = bool(wrong) and wrong == sizes - {3}
    return is_larger and is_right_on_three and is_wrong_on_the_rest


def right_on_squares_only(case: Case) -> bool:
    """Return whether the answer is often wrong on this oblong, but never on a square."""
    setup, used = case.fault.script.setup, kinds(case.fault.script)
    if setup.rows == setup.cols or len(case.faults) <= SEVERAL:
        return False
    mix = Mix("refusal" in used, "undo" in used, "redo" in used)
    sides = sorted({max(side, setup.k) for side in (setup.rows, setup.cols)})
    squares = [replace(setup, rows=side, cols=side) for side in sides]
    scripts = (each for square in squares for seed in (1, 2, 3, 4) for each in mix(square, seed))
    return not case.trials.first_fault(scripts)


def lets_through(situation: Situation) -> Evidence:
    """Return evidence that moves off the board reach the cells unchecked.

    The mark must land where a list would put it: at row -1, say, it lands in the last row.
    """

    def is_unchecked(fault: GameFault) -> bool:
        setup, step = fault.script.setup, fault.script.steps[-1]
        is_seen = fault.seen is not None and not setup.gravity
        if fault.symptom != Symptom.ACCEPTS or isinstance(step, str) or not is_seen:
            return fault.symptom in (Symptom.INDEX_ERROR, Symptom.ACCEPTS, Symptom.REFUSES)
        row, col = step
        in_one_list = divmod((row * setup.cols + col) % setup.area, setup.cols)
        last = setup.cells()[-1]  # For a game with numbered cells, `adapt` sends -1.
        places = {step, (row % setup.rows, col % setup.cols), in_one_list, last}
        landed = {cell for cell, _ in fault.seen.items() - fault.script.position.marks.items()}
        return bool(landed) and landed <= places

    def fits(case: Case) -> bool:
        faults = [fault for fault in case.faults if fault.script.situation in OFF_THE_BOARD]
        got_in = [
            f for f in faults if f.script.situation == situation and f.symptom != Symptom.REFUSES
        ]
        return case.fault in got_in and len(got_in) > SEVERAL and all(map(is_unchecked, faults))

    return fits


def plays_anyway(situation: Situation) -> Evidence:
    """Return evidence that a move which must be refused is accepted, and changes the board."""

    def changes_the_board(case: Case) -> bool:
        accepted = [fault for fault in case.faults if fault.symptom == Symptom.ACCEPTS]
        return any(
            f.script.situation == situation and f.seen != f.script.position.marks for f in accepted
        )

    return both(shows(Symptom.ACCEPTS, situation), changes_the_board)


def no_bounds_check(case: Case) -> bool:
    """Return whether moves get through both below 0 and past the far edge."""
    unchecked = any(lets_through(situation)(case) for situation in OFF_THE_BOARD)
    at_both_ends = {fault.script.situation for fault in case.faults}.issuperset(OFF_THE_BOARD)
    return unchecked and at_both_ends and bool(never_right(Situation.PAST_EDGE)(case))


def counts_from_one(case: Case) -> bool:
    """Return whether the answer counts rows and columns from 1.

    Then (1, 1) lands in the corner. Or else (0, 0) is refused, and (3, 3) on 3×3 is accepted.
    """
    setup = case.fault.script.setup
    if len(case.fault.script.steps) != 1 or setup.gravity:
        return False
    cells = [(0, 0), (setup.rows, setup.cols), (1, 1), (1, 2)]
    faults = list(case.trials.all_faults(Script(setup, (cell,)) for cell in cells).values())
    shifted = [f and f.seen for f in faults[2:]] == [{(0, 0): "X"}, {(0, 1): "X"}]
    return shifted or [f and f.symptom for f in faults[:2]] == [Symptom.REFUSES, Symptom.ACCEPTS]


def walks_off_the_edge(case: Case) -> bool:
    """Return whether legal moves raise IndexError, and little else goes wrong."""

    def is_a_legal_move(fault: GameFault) -> bool:
        return bool(fault.script.outcome.cell and fault.script.outcome.results)

    only_walks = all(f.symptom in (Symptom.INDEX_ERROR, Symptom.FALSE_WIN) for f in case.faults)
    return only_walks and bool(always(Symptom.INDEX_ERROR, is_a_legal_move)(case))
