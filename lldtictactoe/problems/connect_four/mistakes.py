"""The mistakes that can be made in Connect Four, and the evidence for each."""

from pathlib import Path

from lldtictactoe.problems.problem import words_of
from lldtictactoe.referee.diagnosis import bad_steps, false_wins
from lldtictactoe.referee.diagnosis.diagnose import (
    MISTAKES_BY_NAME,
    Case,
    Evidence,
    kinds,
    mistakes_in,
)
from lldtictactoe.referee.diagnosis.evidence import always, shows
from lldtictactoe.referee.diagnosis.mistakes import game_mistakes, with_evidence
from lldtictactoe.referee.playing.game_trials import GameFailure
from lldtictactoe.referee.rules import GameSymptom, Marks, Situation
from lldtictactoe.referee.scripts.script import Script
from lldtictactoe.running.failure import Symptom


def _right_on_six_by_seven_only(case: Case) -> bool:
    """Return whether the answer is right on the standard board, and on no other, whatever K is."""
    others = {probe.setup for probe in case.probed if not probe.setup.is_standard}
    return bool(others) and {failure.script.setup for failure in case.failures} == others


def _counts_from_one(case: Case) -> bool:
    """Return whether a first disc lands one column to the left of where it was dropped."""
    setup = case.failure.script.setup
    failures = case.trials.all_failures(Script(setup, ((0, col),)) for col in (1, 2))
    landed = [failure and failure.seen for failure in failures.values()]
    return landed == [{(setup.rows - 1, col): "X"} for col in (0, 1)]


def _counts_marks(case: Case) -> bool | str:
    counts = always(GameSymptom.FALSE_WIN, false_wins.wins_by_counting)
    return not kinds(case.failure.script) and counts(case)


def _takes_a_full_column(case: Case) -> bool:
    """Return whether a disc in a full column is accepted, or raises IndexError."""
    symptoms = (GameSymptom.ACCEPTS, Symptom.INDEX_ERROR)
    return any(shows(symptom, Situation.TAKEN)(case) for symptom in symptoms)


def _lands_in_the_top_row(failure: GameFailure) -> bool:
    return failure.script.outcome.cell is not None and failure.script.outcome.cell[0] == 0


def _has_equal_columns(failure: GameFailure) -> bool:
    cells, seen = failure.script.setup.cells(), failure.seen
    return bool(seen) and all(seen.get((row, col)) == seen.get((row, 0)) for row, col in cells)


def _floats(failure: GameFailure) -> bool:
    """Return whether, after an accepted drop, some disc has a free cell under it."""
    bottom = failure.script.setup.rows - 1
    gaps = [row < bottom and (row + 1, col) not in failure.seen for row, col in failure.seen]
    return failure.script.position.placed is not None and any(gaps)


def _undo_misses_the_disc(failure: GameFailure) -> bool:
    """Return whether the disc is still there after undo, with no other column changed."""
    if failure.script.situation != Situation.UNDO or failure.script.outcome.cell is None:
        return False
    differences = failure.seen.items() ^ failure.script.position.marks.items()
    columns = {col for (_, col), _ in differences}
    return failure.script.outcome.cell in failure.seen and columns == {
        failure.script.outcome.cell[1]
    }


def _without_the_bottom_disc(failure: GameFailure) -> Marks:
    """Return the board if undo took the bottom disc of the column, and the others fell."""
    before, (_, undone) = bad_steps.marks_before(failure), failure.script.outcome.cell or (0, 0)
    return {
        (row, col): before[row - 1, col] if col == undone else mark
        for (row, col), mark in failure.script.position.marks.items()
    }


_WORDS = mistakes_in(words_of(Path(__file__).parent)["mistakes"])
_EVIDENCE: dict[str, Evidence] = {
    "full-column": _takes_a_full_column,
    "top-row-unused": always(GameSymptom.REFUSES, _lands_in_the_top_row),
    "one-column-draws": always(
        GameSymptom.FALSE_DRAW, lambda f: _lands_in_the_top_row(f) and not kinds(f.script)
    ),
    "shared-columns": always(GameSymptom.MARKS, _has_equal_columns),
    "stale-height": always(GameSymptom.MARKS, lambda f: _floats(f) and "undo" in f.script.steps),
    "floating-disc": always(GameSymptom.MARKS, _floats),
    "undo-wrong-row": always(GameSymptom.MARKS, _undo_misses_the_disc),
    "undo-bottom-disc": bad_steps.undo_leaves(_without_the_bottom_disc),
    "hard-coded-size": _right_on_six_by_seven_only,
    "counts-from-one": _counts_from_one,
    "counts-marks": _counts_marks,
}
_AS_IN_TIC_TAC_TOE = """
    shared-rows width-for-height plays-on turn-never-passes refusal-costs-turn
    refusal-counts-as-move draw-before-win no-draw wrong-winner same-winner no-win-seen
    one-player-wins first-move-wins lines-never-win hard-coded-k run-one-short walk-wraps
    walks-off-the-edge exactly-k one-way-walk stale-mark undo-wrong-turn undo-keeps-winner
    stale-move-count undo-one-level undo-restarts undo-takes-two undo-oldest-first undo-on-empty
    undo-not-after-the-end window-one-short no-bounds-check negative-index past-the-edge
    anti-diagonal
"""
_EVIDENCE |= {each.name: each.evidence for each in game_mistakes(*_AS_IN_TIC_TAC_TOE.split())}
MISTAKES = with_evidence(_EVIDENCE, MISTAKES_BY_NAME | _WORDS)
DISC_MISTAKES = [mistake for mistake in MISTAKES if mistake.name not in MISTAKES_BY_NAME]
