"""Evidence about boards, coordinates, and what the board holds after an undo or a redo."""

from collections.abc import Callable
from dataclasses import replace

from lldtictactoe.referee.diagnosis.diagnose import SEVERAL, Case, Evidence, is_whole_line, kinds
from lldtictactoe.referee.diagnosis.evidence import always, both, never_right, shows
from lldtictactoe.referee.playing.game_trials import GameFailure
from lldtictactoe.referee.rules import GameSymptom, Marks, Situation
from lldtictactoe.referee.scripts.mix import Mix
from lldtictactoe.referee.scripts.script import Script, replay
from lldtictactoe.running.failure import Symptom

OFF_THE_BOARD = (Situation.NEGATIVE, Situation.PAST_EDGE)


def right_on_three_only(case: Case) -> bool:
    """Return whether, with K = N, the answer is right on 3×3 and wrong on every larger board."""
    whole = {probe: failure for probe, failure in case.any_k.items() if is_whole_line(probe.setup)}
    sizes = {probe.setup.rows for probe in whole}
    wrong = {probe.setup.rows for probe, failure in whole.items() if failure}
    is_larger = case.failure.script.setup.rows > 3 and "undo" not in kinds(case.failure.script)
    is_right_on_three = 3 in sizes and 3 not in wrong
    is_wrong_on_the_rest = bool(wrong) and wrong == sizes - {3}
    return is_larger and is_right_on_three and is_wrong_on_the_rest


def right_on_squares_only(case: Case) -> bool:
    """Return whether the answer is often wrong on this oblong, but never on a square."""
    setup, used = case.failure.script.setup, kinds(case.failure.script)
    if setup.rows == setup.cols or len(case.failures) <= SEVERAL:
        return False
    mix = Mix("refusal" in used, "undo" in used, "redo" in used)
    sides = sorted({max(side, setup.k) for side in (setup.rows, setup.cols)})
    squares = [replace(setup, rows=side, cols=side) for side in sides]
    scripts = (each for square in squares for seed in (1, 2, 3, 4) for each in mix(square, seed))
    return not case.trials.first_failure(scripts)


def lets_through(situation: Situation) -> Evidence:
    """Return evidence that moves off the board reach the cells unchecked.

    The mark must land where a list would put it: at row -1, say, it lands in the last row.
    """

    def is_unchecked(failure: GameFailure) -> bool:
        setup, step = failure.script.setup, failure.script.steps[-1]
        is_seen = failure.seen is not None and not setup.gravity
        if failure.symptom != GameSymptom.ACCEPTS or isinstance(step, str) or not is_seen:
            return failure.symptom in (
                Symptom.INDEX_ERROR,
                GameSymptom.ACCEPTS,
                GameSymptom.REFUSES,
            )
        row, col = step
        in_one_list = divmod((row * setup.cols + col) % setup.area, setup.cols)
        last = setup.cells()[-1]  # For a game with numbered cells, `adapt` sends -1.
        places = {step, (row % setup.rows, col % setup.cols), in_one_list, last}
        landed = {cell for cell, _ in failure.seen.items() - failure.script.position.marks.items()}
        return bool(landed) and landed <= places

    def fits(case: Case) -> bool:
        failures = [
            failure for failure in case.failures if failure.script.situation in OFF_THE_BOARD
        ]
        got_in = [
            f
            for f in failures
            if f.script.situation == situation and f.symptom != GameSymptom.REFUSES
        ]
        return case.failure in got_in and len(got_in) > SEVERAL and all(map(is_unchecked, failures))

    return fits


def plays_anyway(situation: Situation) -> Evidence:
    """Return evidence that a move which must be refused is accepted, and changes the board."""

    def changes_the_board(case: Case) -> bool:
        accepted = [failure for failure in case.failures if failure.symptom == GameSymptom.ACCEPTS]
        return any(
            f.script.situation == situation and f.seen != f.script.position.marks for f in accepted
        )

    return both(shows(GameSymptom.ACCEPTS, situation), changes_the_board)


def no_bounds_check(case: Case) -> bool:
    """Return whether moves get through both below 0 and past the far edge."""
    unchecked = any(lets_through(situation)(case) for situation in OFF_THE_BOARD)
    at_both_ends = {failure.script.situation for failure in case.failures}.issuperset(OFF_THE_BOARD)
    return unchecked and at_both_ends and bool(never_right(Situation.PAST_EDGE)(case))


def counts_from_one(case: Case) -> bool:
    """Return whether the answer counts rows and columns from 1.

    Then (1, 1) lands in the corner. Or else (0, 0) is refused, and (3, 3) on 3×3 is accepted.
    """
    setup = case.failure.script.setup
    if len(case.failure.script.steps) != 1 or setup.gravity:
        return False
    cells = [(0, 0), (setup.rows, setup.cols), (1, 1), (1, 2)]
    failures = list(case.trials.all_failures(Script(setup, (cell,)) for cell in cells).values())
    shifted = [f and f.seen for f in failures[2:]] == [{(0, 0): "X"}, {(0, 1): "X"}]
    return shifted or [f and f.symptom for f in failures[:2]] == [
        GameSymptom.REFUSES,
        GameSymptom.ACCEPTS,
    ]


def walks_off_the_edge(case: Case) -> bool:
    """Return whether legal moves raise IndexError, and little else goes wrong."""

    def is_a_legal_move(failure: GameFailure) -> bool:
        return bool(failure.script.outcome.cell and failure.script.outcome.results)

    only_walks = all(
        f.symptom in (Symptom.INDEX_ERROR, GameSymptom.FALSE_WIN) for f in case.failures
    )
    return only_walks and bool(always(Symptom.INDEX_ERROR, is_a_legal_move)(case))


def undo_leaves(kept: Callable[[GameFailure], Marks]) -> Evidence:
    """Return evidence that every wrong board comes at an undo, and holds just these marks."""
    return always(
        GameSymptom.MARKS, lambda f: f.script.situation == Situation.UNDO and f.seen == kept(f)
    )


def undo_keeps(moves: slice) -> Evidence:
    """Return evidence that an undo keeps this part of the list of moves."""
    return undo_leaves(lambda failure: dict(list(marks_before(failure).items())[moves]))


def works_only_once(situation: Situation) -> Evidence:
    """Return evidence that an undo or a redo changes nothing if it follows another."""

    def is_ignored_repeat(failure: GameFailure) -> bool:
        changes = [outcome.situation for outcome in replay(failure.script)[1] if outcome.cell]
        is_a_repeat = failure.script.situation == situation and changes[-2:] == [situation] * 2
        return is_a_repeat and failure.seen == marks_before(failure)

    return always(GameSymptom.MARKS, is_ignored_repeat)


def is_ignored_after_the_end(failure: GameFailure) -> bool:
    before = failure.script.with_steps(failure.script.steps[:-1]).position
    was_over = bool(before.winner) or not before.free()
    return failure.script.situation == Situation.UNDO and was_over and failure.seen == before.marks


def redoes_a_forgotten_move(failure: GameFailure) -> bool:
    """Return whether a redo with nothing to do played a move that was undone earlier."""
    undone = {each.cell for each in replay(failure.script)[1] if each.situation == Situation.UNDO}
    added = failure.seen.keys() - failure.script.position.marks.keys()
    is_idle = failure.script.steps[-1:] == ("redo",) and failure.script.situation == Situation.IDLE
    return is_idle and bool(added) and added <= undone


def marks_before(failure: GameFailure) -> Marks:
    """Return the right marks before the step that went wrong, in the order they were played."""
    return failure.script.with_steps(failure.script.steps[:-1]).position.marks
