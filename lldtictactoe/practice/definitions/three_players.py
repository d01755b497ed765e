"""Exercise 14: three players, on a board of any shape."""

from collections.abc import Callable
from typing import Any

from lldtictactoe.practice.exercises import Definition
from lldtictactoe.referee.diagnosis.mistakes import GAME_MISTAKES
from lldtictactoe.referee.games import Referee
from lldtictactoe.referee.playing.drivers import OwnRefusalsDriver
from lldtictactoe.referee.rules import Setup, oblongs
from lldtictactoe.referee.scripts.mix import Mix

SETUPS = [*oblongs("XOY"), Setup(2, 3, 2), Setup(4, 3, 3)]


class PartyDriver(OwnRefusalsDriver):
    def start(self, new_game: Callable[..., Any], setup: Setup) -> Any:
        return new_game(setup.rows, setup.cols, setup.k, setup.marks)


DEFINITION = Definition(
    answer="PartyGame",
    judge=Referee(
        PartyDriver,
        SETUPS,
        Mix(refusals=True),
        GAME_MISTAKES,
        note='`marks` is "XOY" in a game for 3 players, and otherwise "XO".',
    ),
    lesson="03_board_and_game",
    hints=[
        "Look for every place where the two-player game says `size`. Each means rows or columns.",
        "The turn is `marks[moves_made % len(marks)]`. There is no “other player” any more.",
        "A rectangle has no two special diagonals, so use the line scan of lesson 05. It needs "
        "no change.",
    ],
    trade_off="`Mark.other` and one `size` made the common game simple, and both had to go. "
    "That was a fair choice, as long as you can name the lines that must change.",
)
