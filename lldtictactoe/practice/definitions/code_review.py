from dataclasses import replace
from typing import Any

from lldtictactoe.practice.crashes import objection
from lldtictactoe.practice.drivers import CheckerDriver
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.practice.mistakes import CHECKER_MISTAKES
from lldtictactoe.practice.referee import Referee
from lldtictactoe.practice.rules import squares
from lldtictactoe.practice.scripts import Mix
from lldtictactoe.practice.verdict import Status, Verdict

REFEREE = Referee(
    CheckerDriver, squares([1, 2, 3, 4, 5, 6, 7, 11], any_k=False), Mix(), CHECKER_MISTAKES
)


def judge(checkers: Any) -> Verdict:
    if not (isinstance(checkers, tuple | list) and len(checkers) == 2):
        raise objection("Pass both classes together: `check((WholeBoardScan, RowAndColumnScan))`.")
    for name, checker in zip(("WholeBoardScan", "RowAndColumnScan"), checkers, strict=True):
        verdict = REFEREE(checker)
        if not verdict.passed:
            return replace(verdict, message=verdict.message.replace(". ", f". In `{name}`: ", 1))
    return Verdict.of(Status.PASSED, "Both checkers now agree with the referee.")


DEFINITION = Definition(
    answer="(WholeBoardScan, RowAndColumnScan)",
    judge=judge,
    lesson="04_finding_a_win",
    hints=[
        "Each class has two faults. Take the failing game, and trace it through the code by hand.",
        "In `WholeBoardScan`, compare the loop over rows with the loop over columns. Then add up "
        "the coordinates of the top right cell.",
        "In `RowAndColumnScan`, what does `in` search when it is given a dictionary? And what is "
        "`row` after the first loop?",
    ],
    trade_off="reading found these faults one at a time, and each hid the next. Small helpers "
    "such as `all(...)` over a list of cells leave no counter to reset and no name to overwrite.",
)
