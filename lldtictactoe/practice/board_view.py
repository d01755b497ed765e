"""A clickable board for a learner's code, which may loop for ever or wait for input."""

from collections.abc import Callable

from lldtictactoe.display.clickable import ClickableBoard
from lldtictactoe.practice.crashes import Failure, verdict_for
from lldtictactoe.practice.guard import guarded


class PracticeBoard(ClickableBoard):
    def _attempt(self, action: Callable[[], str]) -> str:
        try:
            return guarded(lambda _: action(), patience=5)
        except Failure as failure:
            return verdict_for(failure).message.replace("`", "")
