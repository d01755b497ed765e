"""The exercises, and the one import that a learner needs for checking and reviewing their code."""

from importlib import import_module
from typing import Any

from lldtictactoe.practice.exercises import exercise
from lldtictactoe.problems.checking import check_lot
from lldtictactoe.problems.tic_tac_toe.referees import check_game
from lldtictactoe.referee.playing.adapter import adapt
from lldtictactoe.running.failure import Status
from lldtictactoe.running.verdict import Verdict

__all__ = [
    "Review",
    "Status",
    "Verdict",
    "adapt",
    "check_game",
    "check_lot",
    "exercise",
    "review_design",
]


def __getattr__(name: str) -> Any:
    """Import the design review on first use, so that checks start sooner."""
    if name in ("Review", "review_design"):
        return getattr(import_module("lldtictactoe.review"), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
