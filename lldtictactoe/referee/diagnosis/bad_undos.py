"""Evidence from what an answer's board holds after an undo or a redo that went wrong."""

from collections.abc import Callable

from lldtictactoe.referee.diagnosis.diagnose import Evidence
from lldtictactoe.referee.diagnosis.evidence import always
from lldtictactoe.referee.playing.game_trials import GameFault
from lldtictactoe.referee.rules import Marks, Situation
from lldtictactoe.referee.scripts.script import replay
from lldtictactoe.running.failure import Symptom


def undo_leaves(kept: Callable[[GameFault], Marks]) -> Evidence:
    """Return evidence that every wrong board comes at an undo, and holds just these marks."""
    return always(
        Symptom.MARKS, lambda f: f.script.situation == Situation.UNDO and f.seen == kept(f)
    )


def undo_keeps(moves: slice) -> Evidence:
    """Return evidence that an undo keeps this part of the list of moves."""
    return undo_leaves(lambda fault: dict(list(marks_before(fault).items())[moves]))


def works_only_once(situation: Situation) -> Evidence:
    """Return evidence that an undo or a redo changes nothing if it follows another."""

    def is_ignored_repeat(fault: GameFault) -> bool:
        changes = [outcome.situation for outcome in replay(fault.script)[1] if outcome.cell]
        is_a_repeat = fault.script.situation == situation and changes[-2:] == [situation] * 2
        return is_a_repeat and fault.seen == marks_before(fault)

    return always(Symptom.MARKS, is_ignored_repeat)


def is_ignored_after_the_end(fault: GameFault) -> bool:
    before = fault.script.with_steps(fault.script.steps[:-1]).position
    was_over = bool(before.winner) or not before.free()
    return fault.script.situation == Situation.UNDO and was_over and fault.seen == before.marks


def redoes_a_forgotten_move(fault: GameFault) -> bool:
    """Return whether a redo with nothing to do played a move that was undone earlier."""
    undone = {each.cell for each in replay(fault.script)[1] if each.situation == Situation.UNDO}
    added = fault.seen.keys() - fault.script.position.marks.keys()
    is_idle = fault.script.steps[-1:] == ("redo",) and fault.script.situation == Situation.IDLE
    return is_idle and bool(added) and added <= undone


def marks_before(fault: GameFault) -> Marks:
    """Return the right marks before the step that went wrong, in the order they were played."""
    return fault.script.with_steps(fault.script.steps[:-1]).position.marks
