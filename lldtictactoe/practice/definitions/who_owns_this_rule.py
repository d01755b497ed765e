"""Exercise 2: give each rule to the class that has its data."""

from collections.abc import Mapping
from typing import Any

from lldtictactoe.practice.exercises import Definition
from lldtictactoe.running.failure import Status, objection
from lldtictactoe.running.verdict import Verdict

CLASSES = ("board", "game", "mark", "player")
RULES = {
    "A cell holds at most one mark": ("board", "what is in the cell"),
    "X moves first": ("game", "the order of play"),
    "Row 7 is not on a 3×3 grid": ("board", "the size of the grid"),
    "No move is accepted after a win": ("game", "whether play has ended"),
    "The opposite of X is O": ("mark", "only the two values themselves"),
    "This side always tries the centre first": ("player", "one side's way of choosing"),
    "Every cell is taken": ("board", "the contents of all the cells"),
    "After a refused move, the same side tries again": ("game", "whose turn it is"),
    "Undo takes back the most recent move": ("game", "the order in which moves were made"),
}


def judge(owners: Any) -> Verdict:
    if not isinstance(owners, Mapping):
        raise objection("Pass the dictionary `owners`, from each rule to the name of a class.")
    given = {rule: _name(owners.get(rule)) for rule in RULES}
    if not any(given.values()):
        return Verdict.of(Status.NOT_STARTED, "Write the name of a class beside each rule.")
    right = sum(given[rule] == owner for rule, (owner, _) in RULES.items())
    for rule, (owner, data) in RULES.items():
        score = f"{right} of {len(RULES)} are right."
        if given[rule] not in CLASSES:
            raise objection(f"{score} “{rule}” needs one of Board, Game, Mark and Player.")
        if given[rule] != owner:
            raise objection(
                f"{score} “{rule}” needs to know {data}, and that is not {given[rule].title()}'s "
                "own data. Whose is it?"
            )
    return Verdict.of(Status.PASSED, f"All {len(RULES)} rules live with their data.")


def _name(owner: object) -> str:
    return str(getattr(owner, "__name__", owner) or "").strip().lower()


DEFINITION = Definition(
    answer="owners",
    judge=judge,
    lesson="02_questions_and_nouns",
    hints=[
        "For each rule, first write down what you would have to know in order to enforce it.",
        "Could you check the rule from a photograph of the grid, knowing nothing about turns? "
        "Then it is Board's.",
        "Anything about order, turns or the end needs the history of play, which Game has.",
    ],
    trade_off="Game could do all of this by reaching into the others. It would be one file "
    "shorter, and every later request would be an edit to Game.",
)
