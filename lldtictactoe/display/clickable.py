"""A board that plays anybody's game when you click it."""

import traceback
from collections.abc import Callable, Mapping

import ipywidgets

from lldtictactoe.any_game import NewGame
from lldtictactoe.board import require_between
from lldtictactoe.display.grid import GridWidget
from lldtictactoe.display.match import Match
from lldtictactoe.display.panel import Panel
from lldtictactoe.display.picture import LARGEST_DRAWN, Cell, Picture
from lldtictactoe.game import Game


class ClickableBoard(Panel):
    """Plays `new_game(size, k)`. `cols` and `marks` are for oblong boards and more players.

    `computer` names a mark that is played by `play_computer_turn()`, if the game cannot say so.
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
    ) -> None:
        self.grid = GridWidget()
        self.grid.on_click(self.click)
        self._undo_button = ipywidgets.Button(description="Undo", icon="undo")
        self._undo_button.on_click(lambda _: self.undo())
        restart_button = ipywidgets.Button(description="New game", icon="refresh")
        restart_button.on_click(lambda _: self.restart())
        super().__init__([self.grid, ipywidgets.HBox([restart_button, self._undo_button])])
        self._new_game, self._marks, self._computer = new_game, marks, computer
        self._match: Match | None = None
        self._can_undo = False
        self._resize(size, k, cols)

    def click(self, row: int, col: int) -> None:
        self._act(lambda: self._match.play(row, col) if self._match else self._start())
        if self._match and not self.grid.view["problem"]:
            self._act(self._match.play_computers)  # After drawing the click, as it may be slow.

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
        self._match = Match(game, self._rows, self._cols, self._k, self._marks, self._computer)
        self._can_undo = hasattr(game, "undo")
        return self._match.play_computers()

    def _act(self, action: Callable[[], str]) -> None:
        """Do it and redraw. Jupyter hides a widget callback's exception, so the board shows it."""
        problem = self._attempt(action)
        failure = self._attempt(self._look)
        assert self.still is not None
        self._undo_button.layout.display = None if self._can_undo else "none"
        self.grid.show(self.still, problem or failure, self._notes())

    def _look(self) -> str:
        if self._match:
            self.still = self._match.picture()
        return ""

    def _attempt(self, action: Callable[[], str]) -> str:
        try:
            return action()
        except BaseException as error:  # Even sys.exit() or an interrupt belongs on the board.
            frame = traceback.extract_tb(error.__traceback__)[-1]
            return f"The game raised {type(error).__name__}: {error}\nin {frame.name}: {frame.line}"

    def _notes(self) -> Mapping[Cell, str]:
        """Small words to show in free cells."""
        return {}
