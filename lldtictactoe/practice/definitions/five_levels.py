"""Exercise 23: five levels of subclasses, to be turned into parts."""

from lldtictactoe.foundation.any_game import NewGame
from lldtictactoe.inspection.code import lineage
from lldtictactoe.practice.design_judge import judge_design
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.problems.tic_tac_toe.stages import JUDGING
from lldtictactoe.review import Kind
from lldtictactoe.review.find.interfaces import is_interface
from lldtictactoe.running.failure import objection
from lldtictactoe.running.guard import guarded
from lldtictactoe.running.verdict import Verdict

LISTED_IN_THE_TASK = {
    Kind.INHERITS_FOR_REUSE,
    Kind.DOES_EVERYTHING,
    Kind.REACHES_IN,
    Kind.READS_INSIDE,
}


def judge(new_game: NewGame) -> Verdict:
    for stage in ("undo", "computer"):
        if not (verdict := JUDGING[stage].referee(new_game)).passed:
            return verdict
    verdict = judge_design(new_game, lambda finding: finding.name in LISTED_IN_THE_TASK)
    if verdict.passed:
        _require_no_chain(guarded(lambda _: new_game(3, 3)))
    return verdict


def _require_no_chain(game: object) -> None:
    """Object to levels that the review leaves alone, since they add methods and no fields."""
    levels = [level.__name__ for level in lineage(type(game)) if not is_interface(level)]
    if len(levels) >= 3:
        chain = " → ".join(f"`{name}`" for name in reversed(levels))
        raise objection(f"the game is still built from a chain of classes: {chain}.")


DEFINITION = Definition(
    answer="new_game",
    judge=judge,
    lesson="follow_ups/inherit_or_compose",
    hints=[
        "Make one small change, and check. Ask of each level: is it really a kind of the one "
        "above, or does it only use it?",
        "Cut the line under `Grid`. The game makes a grid, keeps it in a field, and calls it. Give "
        "the grid a method for each thing that the lower levels do to `cells`.",
        "The win check needs only K and a way to read a cell. Make it a class or a function that "
        "is handed the grid.",
        "Undo and the computer's turn are a few lines each. They can be methods of the one game "
        "class, and the computer is already a part.",
    ],
    trade_off="the game now passes on a few calls, such as `mark_at`, that it used to inherit. In "
    "return each part can be read, tested and replaced alone.",
)
