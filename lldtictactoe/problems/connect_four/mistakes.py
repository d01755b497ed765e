"""The mistakes that can be made in Connect Four, and the evidence for each."""

from dataclasses import replace

from lldtictactoe.referee.diagnosis import bad_steps, false_wins
from lldtictactoe.referee.diagnosis.diagnose import Case, Mistake, kinds
from lldtictactoe.referee.diagnosis.evidence import always, shows
from lldtictactoe.referee.diagnosis.mistakes import game_mistakes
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


DISC_MISTAKES = (
    Mistake(
        "full-column",
        "a disc for a full column is not refused. Look for a check that the column has room, "
        "before anything changes.",
        "03_board_and_game",
        _takes_a_full_column,
    ),
    Mistake(
        "top-row-unused",
        "a disc is refused when only the top cell of its column is free. That cell's row is 0: "
        "look for `if not row`, or a loop that stops short of it.",
        "03_board_and_game",
        always(GameSymptom.REFUSES, _lands_in_the_top_row),
    ),
    Mistake(
        "one-column-draws",
        "a draw is called as one column fills up. Look at whether the test covers every column.",
        "03_board_and_game",
        always(GameSymptom.FALSE_DRAW, lambda f: _lands_in_the_top_row(f) and not kinds(f.script)),
    ),
    Mistake(
        "shared-columns",
        "a disc shows up in every column. Look for columns that are one list, as after "
        "`[[]] * cols`.",
        "03_board_and_game",
        always(GameSymptom.MARKS, _has_equal_columns),
    ),
    Mistake(
        "stale-height",
        "after undo, a disc lands too high. Look for a column's height that undo does not lower.",
        "07_undo",
        always(
            GameSymptom.MARKS, lambda failure: _floats(failure) and "undo" in failure.script.steps
        ),
        instead_of=["floating-disc"],
    ),
    Mistake(
        "floating-disc",
        "a disc has a free cell under it. Row 0 is the top, so a disc lands in the free cell with "
        "the highest row number.",
        "03_board_and_game",
        always(GameSymptom.MARKS, _floats),
    ),
    Mistake(
        "undo-wrong-row",
        "undo does not empty the cell where the disc landed, which is the top disc of its column. "
        "Does it clear another cell, or none?",
        "07_undo",
        always(GameSymptom.MARKS, _undo_misses_the_disc),
    ),
    Mistake(
        "undo-bottom-disc",
        "undo takes out the bottom disc of the column, and the others fall. Take the top one.",
        "07_undo",
        bad_steps.undo_leaves(_without_the_bottom_disc),
    ),
)


def _adapted(name: str, **changes: object) -> Mistake:
    """Return a mistake of Tic-Tac-Toe's, with the words or the evidence that it needs here."""
    [mistake] = game_mistakes(name)
    return replace(mistake, **changes)  # type: ignore[arg-type]


_AS_IN_TIC_TAC_TOE = """
    shared-rows width-for-height plays-on turn-never-passes refusal-costs-turn
    refusal-counts-as-move draw-before-win no-draw wrong-winner same-winner no-win-seen
    one-player-wins first-move-wins lines-never-win hard-coded-k run-one-short walk-wraps
    walks-off-the-edge exactly-k one-way-walk stale-mark undo-wrong-turn undo-keeps-winner
    stale-move-count undo-one-level undo-restarts undo-takes-two undo-oldest-first undo-on-empty
    undo-not-after-the-end window-one-short
"""

MISTAKES = (
    *DISC_MISTAKES,
    *game_mistakes(*_AS_IN_TIC_TAC_TOE.split()),
    _adapted(
        "hard-coded-size",
        cause="it was right on 6×7, and wrong on every other board that was tried. Look for a 6 or "
        "a 7 in the code.",
        evidence=_right_on_six_by_seven_only,
    ),
    _adapted(
        "counts-from-one",
        cause="a disc lands one column too far left. Here the first column is 0: look for a `- 1`.",
        evidence=_counts_from_one,
    ),
    _adapted(
        "no-bounds-check",
        cause="columns that do not exist are not refused, at either end. Look for a bounds check "
        "that is missing, or that comes after the column is used.",
    ),
    _adapted(
        "negative-index",
        cause="a column below 0 is not refused. A Python list counts -1 from its end, so look for "
        "a bounds check with no lower limit.",
    ),
    _adapted(
        "past-the-edge", cause="a column that is too large is not refused. The last is `cols - 1`."
    ),
    _adapted(
        "anti-diagonal", cause="wins that run down and to the left are missed, and no others."
    ),
    _adapted("counts-marks", evidence=_counts_marks),
)
