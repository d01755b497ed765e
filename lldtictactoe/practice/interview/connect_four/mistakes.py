"""The mistakes that only falling discs allow."""

from lldtictactoe.practice.crashes import Symptom
from lldtictactoe.practice.mistakes import GAME_MISTAKES
from lldtictactoe.practice.referee.diagnose import Case, Mistake
from lldtictactoe.practice.referee.evidence import always, shows
from lldtictactoe.practice.referee.trials import Fault
from lldtictactoe.practice.rules import Situation


def _takes_a_full_column(case: Case) -> bool:
    """It accepts the disc, or runs off the end of the column in trying."""
    symptoms = (Symptom.ACCEPTS, Symptom.INDEX_ERROR)
    return any(shows(symptom, Situation.TAKEN)(case) for symptom in symptoms)


def _floats(fault: Fault) -> bool:
    """After an accepted drop, some disc has a free cell under it."""
    bottom = fault.script.setup.rows - 1
    gaps = [row < bottom and (row + 1, col) not in fault.seen for row, col in fault.seen]
    return fault.situation != Situation.UNDO and not fault.outcome.refused and any(gaps)


def _floats_after_undo(fault: Fault) -> bool:
    return "undo" in fault.script.steps and _floats(fault)


def _undo_misses_the_disc(fault: Fault) -> bool:
    """The disc is still there after undo, and no other column is disturbed."""
    if fault.situation != Situation.UNDO or fault.outcome.cell is None:
        return False
    differences = fault.seen.items() ^ fault.reference.marks.items()
    columns = {col for (_, col), _ in differences}
    return fault.outcome.cell in fault.seen and columns == {fault.outcome.cell[1]}


DISC_MISTAKES = (
    Mistake(
        "full-column",
        "nothing checks that the column has room. Refuse a full one before you change anything.",
        "03_board_and_game",
        _takes_a_full_column,
    ),
    Mistake(
        "stale-height",
        "after undo, the next disc lands too high. If you store a column's height, lower it too.",
        "07_undo",
        always(Symptom.MARKS, _floats_after_undo),
    ),
    Mistake(
        "floating-disc",
        "a disc has a free cell under it. Row 0 is the top, so a disc lands in the free cell with "
        "the highest row number.",
        "03_board_and_game",
        always(Symptom.MARKS, _floats),
    ),
    Mistake(
        "undo-wrong-row",
        "undo does not empty the cell where the disc landed, which is the top disc of its column. "
        "Which row does it clear?",
        "07_undo",
        always(Symptom.MARKS, _undo_misses_the_disc),
    ),
)
MISTAKES = (*DISC_MISTAKES, *GAME_MISTAKES)
