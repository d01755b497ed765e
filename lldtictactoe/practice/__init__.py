"""How answers are judged."""

from lldtictactoe.practice.adapter import adapt
from lldtictactoe.practice.exercises import exercise
from lldtictactoe.practice.stages import check_game
from lldtictactoe.practice.verdict import Status, Verdict

__all__ = ["Status", "Verdict", "adapt", "check_game", "exercise"]
