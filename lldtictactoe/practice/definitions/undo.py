"""Exercise 9: add undo to a game that stores several facts."""

from lldtictactoe.practice.exercises import Definition
from lldtictactoe.problems.tic_tac_toe.referees import WHOLE_LINES
from lldtictactoe.referee.diagnosis.mistakes import GAME_MISTAKES
from lldtictactoe.referee.games import Referee
from lldtictactoe.referee.playing.drivers import OwnRefusalsDriver
from lldtictactoe.referee.scripts.mix import Mix

DEFINITION = Definition(
    answer="UndoGame",
    judge=Referee(OwnRefusalsDriver, WHOLE_LINES, Mix(refusals=True, undo=True), GAME_MISTAKES),
    lesson="07_undo",
    hints=[
        "The game does not yet remember the order of its moves. Begin with a stack.",
        "List every attribute that `play` changes. Undo needs a line for each, unless you can "
        "delete the attribute and derive it.",
        "A winning move does not flip `turn`, so undo cannot just flip it back. Give the turn to "
        "the mark that you removed.",
    ],
    trade_off="each stored fact made `play` a little simpler to write, and cost a line in "
    "`undo` and a chance to forget it. Derived facts cost nothing to undo.",
    offers_review=True,
)
