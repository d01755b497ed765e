"""The mistakes that are possible only where discs fall, and the evidence for each."""

from lldtictactoe.referee.diagnosis.diagnose import Case, Mistake
from lldtictactoe.referee.diagnosis.evidence import always, shows
from lldtictactoe.referee.diagnosis.mistakes import GAME_MISTAKES
from lldtictactoe.referee.playing.game_trials import GameFault
from lldtictactoe.referee.rules import Situation
from lldtictactoe.running.failure import Symptom


def _takes_a_full_column(case: Case) -> bool:
    """Return whether a disc in a full column is accepted, or raises IndexError."""
    symptoms = (Symptom.ACCEPTS, Symptom.INDEX_ERROR)
    return any(shows(symptom, Situation.TAKEN)(case) for symptom in symptoms)


def _floats(fault: GameFault) -> bool:
    """Return whether, after an accepted drop, some disc has a free cell under it."""
    bottom = fault.script.setup.rows - 1
    gaps = [row < bottom and (row + 1, col) not in fault.seen for row, col in fault.seen]
    return (
        fault.script.situation != Situation.UNDO and not fault.script.outcome.refused and any(gaps)
    )


def _floats_after_undo(fault: GameFault) -> bool:
    return "undo" in fault.script.steps and _floats(fault)


def _undo_misses_the_disc(fault: GameFault) -> bool:
    """Return whether the disc is still there after undo, with no other column changed."""
    if fault.script.situation != Situation.UNDO or fault.script.outcome.cell is None:
        return False
    differences = fault.seen.items() ^ fault.script.position.marks.items()
    columns = {col for (_, col), _ in differences}
    return fault.script.outcome.cell in fault.seen and columns == {fault.script.outcome.cell[1]}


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
