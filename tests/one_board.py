"""Referees that play a few games on one board, for tests of plumbing and not of judging.

Run as a program, this is the kernel of `check` and `grade` with those referees in place.
"""

import sys
from dataclasses import replace
from pathlib import Path

from lldtictactoe.referee.games import Referee
from lldtictactoe.referee.playing.explore import rank

REAL_CALL = Referee.__call__


def judge_on_one_board(referee, answer):
    """Play only the quick look, on the task's clearest board."""

    def quick_scripts(setup, seed):
        return referee.scripts(setup, seed or 1)

    board = min(referee.setups, key=rank)
    return REAL_CALL(replace(referee, setups=[board], scripts=quick_scripts), answer)


if __name__ == "__main__":
    from lldtictactoe.classroom.kernel import inside

    Referee.__call__ = judge_on_one_board
    inside.main(Path(sys.argv[1]).resolve())
