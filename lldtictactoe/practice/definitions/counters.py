"""Exercise 5: a win check by counters, which never reads the board."""

from typing import Any

from lldtictactoe.board import Board, Mark
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.problems.tic_tac_toe.referees import WHOLE_LINES
from lldtictactoe.referee.constant_time import Caller, require_constant
from lldtictactoe.referee.diagnosis.mistakes import CHECKER_MISTAKES
from lldtictactoe.referee.games import Referee
from lldtictactoe.referee.playing.drivers import CheckerDriver
from lldtictactoe.referee.rules import Setup
from lldtictactoe.referee.scripts.mix import Mix
from lldtictactoe.running.failure import objection
from lldtictactoe.running.verdict import Verdict


class NoReadsDriver(CheckerDriver):
    def count_reads(self, reads: int, setup: Setup) -> None:
        if reads:
            raise objection("`placed` read the board. The counters must decide without looking.")


def judge(factory: Any) -> Verdict:
    def fill_the_diagonal(size: int, call: Caller) -> None:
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
