"""Starts a learner's Tic-Tac-Toe with the extra arguments that the later stages need."""

from collections.abc import Callable
from typing import Any

from lldtictactoe.referee.playing.drivers import GameDriver
from lldtictactoe.referee.playing.scripted_computer import ScriptedComputerDriver
from lldtictactoe.referee.rules import Setup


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
