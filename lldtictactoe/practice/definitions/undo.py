from lldtictactoe.practice.drivers import OwnRefusalsDriver
from lldtictactoe.practice.exercises import Definition
from lldtictactoe.practice.mistakes import GAME_MISTAKES
from lldtictactoe.practice.referee import Referee
from lldtictactoe.practice.scripts import Mix
from lldtictactoe.practice.stages import WHOLE_LINES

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
