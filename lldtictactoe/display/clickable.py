"""A board that plays anybody's game when you click it."""

import traceback
from collections.abc import Callable, Collection, Mapping
from contextlib import redirect_stdout
from functools import partial
from io import StringIO

import ipywidgets

from lldtictactoe.board import require_between
from lldtictactoe.display.grid import GridWidget
from lldtictactoe.display.match import Match
from lldtictactoe.display.panel import Panel, row_of
from lldtictactoe.display.picture import LARGEST_DRAWN, Cell, Picture
from lldtictactoe.display.waiting import STDOUT_LOCK
from lldtictactoe.foundation.any_game import NewGame
from lldtictactoe.game import Game

MOST_PRINTED = 2_000
RUN_THE_CELLS_ABOVE = (
    "If that name comes from a cell above, choose Run > Run All Above Selected Cell, and then run "
    "this cell again."
)


class ClickableBoard(Panel):
    """Plays `new_game(size, k)`. `cols` and `marks` are for rectangular boards and more players.

    `computer` names a mark that is played by `play_computer_turn()`, if the game cannot say so.
    `house_rule` says that there are other ways to win than K in a row, so none is to be doubted.
    Give it the cells that win, and they are lit for such a win.
    """

    def __init__(
        self,
        new_game: NewGame = Game,
        size: int = 3,
        k: int | None = None,
        *,
        cols: int | None = None,
        marks: str = "XO",
        computer: str = "",
        house_rule: bool | Collection[Cell] = False,
        undo: bool = True,
    ) -> None:
        self.grid = GridWidget()
        self.grid.on_click(self.click)
        self._undo_button = ipywidgets.Button(description="Undo", icon="undo")
        self._undo_button.on_click(lambda _: self.undo())
        restart_button = ipywidgets.Button(description="New game", icon="refresh")
        restart_button.on_click(lambda _: self.restart())
        self.buttons = row_of(restart_button, self._undo_button)
        super().__init__([self.grid, self.buttons])
        self._new_game = new_game
        self._new_match = partial(Match, marks=marks, computer=computer, house_rule=house_rule)
        self._match: Match | None = None
        self.error: BaseException | None = None
        """What the game raised at the latest click, if anything."""
        self._wants_undo, self.can_undo = undo, False
        self._resize(size, k, cols)

    def click(self, row: int, col: int) -> None:
        self._act(lambda: self._match.play(row, col) if self._match else self._start())
        if self._match and not self.grid.view["problem"]:
            # The computer replies after the click is drawn, since it may be slow.
            self._act(self._reply, self.grid.view["printed"])

    def undo(self) -> None:
        self._act(lambda: self._match.undo() if self._match else self._start())

    def restart(self) -> None:
        self._act(self._start)

    def _resize(self, size: int, k: int | None, cols: int | None = None) -> None:
        self._rows = require_between("size", size, 1, LARGEST_DRAWN)
        self._cols = size if cols is None else require_between("cols", cols, 1, LARGEST_DRAWN)
        self._k = size if k is None else require_between("k", k, 1, max(size, self._cols))
        self.still = Picture([[None] * self._cols] * self._rows)
        self.restart()

    def _start(self) -> str:
        self._match = None
        game = self._new_game(self._rows, self._k)
        self._match = self._new_match(game, self._rows, self._cols, self._k)
        self.can_undo = self._wants_undo and hasattr(game, "undo")
        return self._reply()

    def _reply(self) -> str:
        """Play the computer's moves. A click that is made while it thinks is not played."""
        if not (self._match and self._match.is_computer_to_move()):
            return ""
        self.grid.ignore_clicks_until_shown()
        return self._match.play_computers()

    def _act(self, action: Callable[[], str], printed_before: str = "") -> None:
        """Run the action, and redraw the board.

        Jupyter hides a callback's exceptions and prints, so the board shows them.
        """
        self.error = None
        problem, printed = self._attempt(action)
        failure, _ = self._attempt(self._look)
        assert self.still is not None
        self._undo_button.layout.display = None if self.can_undo else "none"
        self.grid.show(self.still, problem or failure, self._notes(), printed_before + printed)

    def _look(self) -> str:
        if self._match:
            self.still = self._match.picture()
        return ""

    def _attempt(self, action: Callable[[], str]) -> tuple[str, str]:
        """Run the action. Return what went wrong, or "", and what was printed."""
        with STDOUT_LOCK, redirect_stdout(StringIO()) as console:
            try:
                problem = action()
            except BaseException as error:  # Even sys.exit() or an interrupt belongs on the board.
                self.error, problem = error, _describe(error)
        return problem, console.getvalue()[-MOST_PRINTED:]

    def _notes(self) -> Mapping[Cell, str]:
        """Return small words to show in free cells. A subclass may supply some."""
        return {}


def _describe(error: BaseException) -> str:
    frame = traceback.extract_tb(error.__traceback__)[-1]
    text = f"The game raised {type(error).__name__}: {error}\nin {frame.name}: {frame.line}"
    return f"{text}\n{RUN_THE_CELLS_ABOVE}" if isinstance(error, NameError) else text
