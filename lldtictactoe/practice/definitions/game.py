"""Exercise 4: a game of any size that refuses bad moves."""

from dataclasses import replace

from lldtictactoe.practice.exercises import Definition
from lldtictactoe.problems.tic_tac_toe.referees import STAGES
from lldtictactoe.referee.playing.drivers import OwnRefusalsDriver

DEFINITION = Definition(
    answer="MyGame",
    judge=replace(STAGES["any-size"], driver=OwnRefusalsDriver),
    lesson="03_board_and_game",
    hints=[
        "Keep a `Board`, a list of the moves and the winner. The turn follows from the "
        "list's length.",
        "Write `play` as two paragraphs: three reasons to refuse, and then the changes.",
        "After placing the mark, look for a win first and a full board second. The lines are every "
        "row, every column, the cells `(i, i)` and the cells `(i, size - 1 - i)`.",
    ],
    trade_off="checking whole lines is easy to get right, and costs more as the board grows. "
    "Write this first in an interview, and make it faster when you are asked.",
    offers_review=True,
)
