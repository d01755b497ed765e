"""Exercise 6: fix four faults in two win checkers."""

from contextlib import suppress
from typing import Any

from lldtictactoe.board import Mark
from lldtictactoe.notation import read_moves
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.reads import WatchedBoard
from lldtictactoe.referee.diagnosis.mistakes import CHECKER_MISTAKES
from lldtictactoe.referee.games import Referee
from lldtictactoe.referee.playing.drivers import CheckerDriver
from lldtictactoe.referee.rules import squares
from lldtictactoe.referee.scripts.mix import Mix
from lldtictactoe.running.failure import Failure, Status, objection
from lldtictactoe.running.guard import guarded
from lldtictactoe.running.verdict import Verdict

REFEREE = Referee(
    CheckerDriver, squares([1, 2, 3, 4, 5, 6, 7, 11], any_k=False), Mix(), CHECKER_MISTAKES
)


def judge(checkers: Any) -> Verdict:
    if not (isinstance(checkers, tuple | list) and len(checkers) == 2):
        raise objection("Pass both classes together: `check((WholeBoardScan, RowAndColumnScan))`.")
    for name, checker in zip(("WholeBoardScan", "RowAndColumnScan"), checkers, strict=True):
        verdict = REFEREE(checker)
        if not verdict.passed:
            verdict = verdict.changed(context=f"In `{name}`: {verdict.context}")
            with suppress(Failure):  # The verdict already reports a crash.
                return verdict.adding(guarded(lambda _: _remaining(*checkers)))
            return verdict
    return Verdict.of(Status.PASSED, "Both checkers now agree with the referee.")


def _remaining(whole: Any, lines: Any) -> str:
    """Say which of the four faults are left. Each has a position that shows it alone."""
    row_wins, board = _judge_last(lines, "01 02 00")
    faults = {
        "`WholeBoardScan` sees a win in marks on different rows": _judge_last(whole, "00 01 10")[0],
        "`WholeBoardScan` misses a diagonal": not _judge_last(whole, "01 02 11 12 20")[0],
        "`RowAndColumnScan` misses a full column": not _judge_last(lines, "00 10 20")[0],
        "`RowAndColumnScan` reads the wrong row": not row_wins and (0, 1) not in board.reads,
    }
    left = [fault for fault, is_there in faults.items() if is_there]
    if not left:
        return "The four faults that you were given are fixed, so this one came with an edit."
    return f"{4 - len(left)} of the 4 faults are fixed. Still there: {'; '.join(left)}."


def _judge_last(factory: Any, cells: str) -> tuple[bool, WatchedBoard]:
    """Give X these cells.

    Return whether the checker calls the last a win, and the board it read.
    """
    checker, board = factory(3, 3), WatchedBoard()
    for row, col in read_moves(cells):
        board.place(Mark.X, row, col)
        board.reads.clear()
        wins = checker.placed(board, Mark.X, row, col)
    return bool(wins), board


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
