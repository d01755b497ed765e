"""How each stage of Tic-Tac-Toe is judged, and how a learner plays their own game at it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from lldtictactoe.board import Board, Mark, Move
from lldtictactoe.foundation.any_game import NewGame, read_mark
from lldtictactoe.problems.problem import INTERVIEW_ANSWERS, Judging, Playable
from lldtictactoe.problems.tic_tac_toe.referees import STAGES
from lldtictactoe.referee.diagnosis.mistakes import GAME_MISTAKES
from lldtictactoe.referee.games import Referee
from lldtictactoe.referee.playing.drivers import GameDriver
from lldtictactoe.referee.playing.scripted_computer import COMPUTER_NOTE, ScriptedComputerDriver
from lldtictactoe.referee.rules import Setup, oblongs, squares
from lldtictactoe.referee.scripts.mix import Mix
from lldtictactoe.running.crashes import known_as
from lldtictactoe.strategies import BlockingStrategy

SMALL = squares([1, 2, 3, 4, 5], any_k=True)
SHAPES = [{1, 2}, {2, 3}, {3, 4}, {2, 5}, {5, 6}, {3, 12}]
OBLONGS = [s for s in oblongs() if {s.rows, s.cols} in SHAPES and (2 <= s.k <= 4 or s.area == 2)]
EVERYTHING = Mix(refusals=True, undo=True, exhaustive=False)


def options(setup: Setup) -> dict[str, Any]:
    """Return the keyword arguments that `new_game` needs for this setup, such as `players=3`."""
    wanted = {"players": len(setup.marks), "cols": setup.cols, "gravity": setup.gravity}
    usual = {"players": 2, "cols": setup.rows, "gravity": False}
    return {name: value for name, value in wanted.items() if value != usual[name]}


class SurpriseDriver(GameDriver):
    def start(self, new_game: Callable[..., Any], setup: Setup) -> Any:
        return new_game(setup.rows, setup.k, **options(setup))


class ComputerDriver(ScriptedComputerDriver):
    def start(self, new_game: Callable[..., Any], setup: Setup) -> Any:
        return new_game(setup.rows, setup.k, computer=self.computer)


def _surprise(
    setups: Sequence[Setup], example: Setup, answer: str, mix: Mix = EVERYTHING
) -> Judging:
    referee = Referee(SurpriseDriver, setups, mix, GAME_MISTAKES)
    return Judging(referee, example, INTERVIEW_ANSWERS / answer, also=("undo", "computer"))


JUDGING = {
    "classic": Judging(STAGES["classic"], Setup(3, 3, 3), INTERVIEW_ANSWERS / "classic.py"),
    "any-size": Judging(STAGES["any-size"], Setup(4, 4, 4), INTERVIEW_ANSWERS / "classic.py"),
    "k-in-a-row": Judging(STAGES["k-in-a-row"], Setup(6, 6, 4), INTERVIEW_ANSWERS / "classic.py"),
    "undo": Judging(STAGES["undo"], Setup(4, 4, 3), INTERVIEW_ANSWERS / "undo.py"),
    "computer": Judging(
        Referee(ComputerDriver, SMALL, EVERYTHING, GAME_MISTAKES, note=COMPUTER_NOTE),
        Setup(4, 4, 3),
        INTERVIEW_ANSWERS / "computer.py",
        also=("undo",),
    ),
    "three-players": _surprise(
        [replace(setup, marks="XOY") for setup in SMALL], Setup(5, 5, 3, "XOY"), "three_players.py"
    ),
    "rectangular": _surprise(OBLONGS, Setup(4, 6, 3), "rectangular.py"),
    "gravity": _surprise(
        [replace(setup, gravity=True) for setup in SMALL],
        Setup(6, 6, 4, gravity=True),
        "gravity.py",
    ),
    "redo": _surprise(SMALL, Setup(4, 4, 3), "redo.py", replace(EVERYTHING, redo=True)),
}


def playable(new_game: NewGame, stage: str) -> Playable:
    setup = JUDGING[stage].example
    if stage == "computer":
        return Playable(lambda size, k: new_game(size, k, computer=_CellChooser(k)), setup, "O")
    return Playable(lambda size, k: new_game(size, k, **options(setup)), setup, "")


@known_as("Computer")
class _CellChooser:
    """The computer player that the interviewer supplies. It wins if it can, and else blocks."""

    def __init__(self, k: int) -> None:
        self._k = k

    def choose(self, grid: list[list[object]], me: object) -> Move:
        rows = ("".join(read_mark(mark, "A cell") or "." for mark in row) for row in grid)
        return BlockingStrategy().choose(Board.parse("/".join(rows), self._k), Mark.O)
