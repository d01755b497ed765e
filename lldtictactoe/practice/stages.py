"""Judging a whole game, in stages that each include the ones before."""

from dataclasses import replace
from math import inf

from lldtictactoe.any_game import NewGame
from lldtictactoe.practice.drivers import GameDriver
from lldtictactoe.practice.games import LARGEST
from lldtictactoe.practice.mistakes import GAME_MISTAKES
from lldtictactoe.practice.referee import Referee
from lldtictactoe.practice.rules import squares
from lldtictactoe.practice.scripts import Mix
from lldtictactoe.practice.verdict import Verdict

SIZES = list(range(1, LARGEST + 1))
WHOLE_LINES = squares(SIZES, any_k=False)
ANY_K = squares(SIZES, any_k=True)

STAGES = {
    "classic": Referee(GameDriver, squares([3], any_k=False), Mix(refusals=True), GAME_MISTAKES),
    "any-size": Referee(GameDriver, WHOLE_LINES, Mix(refusals=True), GAME_MISTAKES),
    "k-in-a-row": Referee(GameDriver, ANY_K, Mix(refusals=True), GAME_MISTAKES),
    "undo": Referee(GameDriver, ANY_K, Mix(refusals=True, undo=True), GAME_MISTAKES),
}


def check_game(new_game: NewGame, stage: str = "undo", *, every_game: bool = False) -> Verdict:
    """Play `new_game(size, k)` against the referee. A wrong answer is a verdict, never an error.

    A slow answer gets a selection of the games, unless `every_game` is set.
    """
    if stage not in STAGES:
        raise ValueError(f"stage must be one of {', '.join(STAGES)}, not {stage!r}")
    referee = replace(STAGES[stage], allowance=inf) if every_game else STAGES[stage]
    return referee(new_game)
