from typing import Any

from lldtictactoe.board import Board, Mark
from lldtictactoe.practice.constant_time import Call, require_constant
from lldtictactoe.practice.crashes import objection
from lldtictactoe.practice.drivers import CheckerDriver
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.practice.mistakes import CHECKER_MISTAKES
from lldtictactoe.practice.referee import Referee
from lldtictactoe.practice.rules import Setup
from lldtictactoe.practice.scripts import Mix
from lldtictactoe.practice.stages import WHOLE_LINES
from lldtictactoe.practice.verdict import Verdict


class NoReadsDriver(CheckerDriver):
    def count_reads(self, reads: int, setup: Setup) -> None:
        if reads:
            raise objection("`placed` read the board. The counters must decide without looking.")


def judge(factory: Any) -> Verdict:
    def fill_the_diagonal(size: int, call: Call) -> None:
        board, checker = Board(size), factory(size, size)
        for i in range(size):
            board.place(Mark.X, i, i)
            call(checker.placed, board, Mark.X, i, i)

    verdict = Referee(NoReadsDriver, WHOLE_LINES, Mix(), CHECKER_MISTAKES)(factory)
    if verdict.passed:
        require_constant(fill_the_diagonal, "N", large=1_000)
    return verdict


DEFINITION = Definition(
    answer="MyCounters",
    judge=judge,
    lesson="04_finding_a_win",
    hints=[
        "You need one count for each player on each row, each column and the two diagonals.",
        "A move always raises a row and a column. It raises the diagonal if `row == col`, and the "
        "anti-diagonal if `row + col == size - 1`. The centre is on both, so do not use `elif`.",
        "Only the counts that you have just raised can have reached `size`. Test those alone.",
    ],
    trade_off="constant time costs you a second record of the board, which undo must keep in "
    "step, and it works only while a win is a whole line.",
)
