"""Exercise 13: K in a row, in constant time for any K."""

from typing import Any

from lldtictactoe.board import Board, Mark
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.problems.tic_tac_toe.referees import ANY_K
from lldtictactoe.referee.constant_time import Caller, require_constant
from lldtictactoe.referee.diagnosis.mistakes import CHECKER_MISTAKES
from lldtictactoe.referee.games import Referee
from lldtictactoe.referee.playing.drivers import CheckerDriver
from lldtictactoe.referee.scripts.mix import Mix
from lldtictactoe.running.verdict import Verdict


def judge(factory: Any) -> Verdict:
    def join_two_runs(k: int, call: Caller) -> None:
        """Let each side build two long runs. X joins its pair to win, and then all is undone."""
        board, checker = Board(k + 2, k), factory(k + 2, k)
        order = sorted(range(k), key=lambda col: col == k // 2)
        moves = [(mark, row, col) for col in order for row, mark in enumerate(Mark)][:-1]
        for mark, row, col in moves:
            board.place(mark, row, col)
            call(checker.placed, board, mark, row, col)
        for mark, row, col in reversed(moves):
            board.clear(row, col)
            call(checker.removed, board, mark, row, col)

    verdict = Referee(CheckerDriver, ANY_K, Mix(undo=True), CHECKER_MISTAKES)(factory)
    if verdict.passed:
        require_constant(join_two_runs, "K", large=500)
    return verdict


DEFINITION = Definition(
    answer="MyRuns",
    judge=judge,
    lesson="07_undo",
    hints=[
        "A new mark can only touch the *ends* of existing runs. So only the ends need to know "
        "how long their run is.",
        "For each direction, store a run's length at its two end cells. A move reads the lengths "
        "beside it, adds them and 1, and writes the total at the two new ends.",
        "Undo always takes back the latest move. Push the two old lengths on a stack, and "
        "`removed` can write them back at the same ends.",
    ],
    trade_off="this is O(1) for any K, and far harder to trust than the line scan, whose 4K "
    "reads are few for any game that people play. Describe it; write the scan.",
)
