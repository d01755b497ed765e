"""How answers are judged."""

from importlib import import_module
from typing import Any

from lldtictactoe.practice.adapter import adapt
from lldtictactoe.practice.exercises import exercise
from lldtictactoe.practice.stages import check_game
from lldtictactoe.practice.verdict import Status, Verdict

__all__ = ["Review", "Status", "Verdict", "adapt", "check_game", "exercise", "review_design"]


def __getattr__(name: str) -> Any:
    """The design review is imported on first use, so that a check does not wait for it."""
    if name not in ("Review", "review_design"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.review"), name)
