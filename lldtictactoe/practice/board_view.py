"""A clickable board for a learner's code, which may loop for ever or wait for input."""

from collections.abc import Callable

from lldtictactoe.display.clickable import ClickableBoard
from lldtictactoe.practice.crashes import Trouble
from lldtictactoe.practice.guard import guarded
from lldtictactoe.practice.referee import verdict_for


class PracticeBoard(ClickableBoard):
    def _attempt(self, action: Callable[[], str]) -> str:
        try:
            return guarded(lambda _: action(), patience=5)
        except Trouble as trouble:
            return verdict_for(trouble).message.replace("`", "")
