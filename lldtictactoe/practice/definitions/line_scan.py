"""Exercise 7: a win check that reads at most 4K cells around the move."""

from lldtictactoe.practice.exercises import Definition
from lldtictactoe.problems.tic_tac_toe.referees import ANY_K
from lldtictactoe.referee.diagnosis.mistakes import CHECKER_MISTAKES
from lldtictactoe.referee.games import Referee
from lldtictactoe.referee.playing.drivers import CheckerDriver
from lldtictactoe.referee.rules import Setup
from lldtictactoe.referee.scripts.mix import Mix
from lldtictactoe.running.failure import Status, objection
from lldtictactoe.running.verdict import Verdict


class FewReadsDriver(CheckerDriver):
    def count_reads(self, reads: int, setup: Setup) -> None:
        if reads > 4 * setup.k:
            raise objection(
                f"your answer is right, but it took {reads} reads, and the limit is 4K = "
                f"{4 * setup.k}. Start beside the move, and stop as soon as a run reaches K."
            )


def judge(factory: object) -> Verdict:
    """Judge the checker. If it is both wrong and reads too much, report the wrong game."""
    verdict = Referee(FewReadsDriver, ANY_K, Mix())(factory)
    if verdict.status != Status.FAILED:
        return verdict
    reads_aside = Referee(CheckerDriver, ANY_K, Mix(), CHECKER_MISTAKES)(factory)
    return verdict if reads_aside.passed else reads_aside


DEFINITION = Definition(
    answer="MyLineScan",
    judge=judge,
    lesson="05_k_in_a_row",
    hints=[
        "Four lines pass through a cell: `(0, 1)`, `(1, 0)`, `(1, 1)` and `(1, -1)`.",
        "On each line the run starts at 1, for the move itself. Walk one way and then the other, "
        "adding to the same run.",
        "Keep walking only while the run is below K, the cell is in bounds and it holds your mark. "
        "Test them in that order.",
    ],
    trade_off="the scan stores nothing, so undo is free and any K works. It pays O(K) for each "
    "move, where counters pay O(1).",
)
