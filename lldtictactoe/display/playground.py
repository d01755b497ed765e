"""The finished game, with controls for size, K, opponent and who starts."""

from collections.abc import Mapping

import ipywidgets

from lldtictactoe.board import require_between
from lldtictactoe.display.clickable import ClickableBoard
from lldtictactoe.display.match import OPPONENTS
from lldtictactoe.display.panel import row_of
from lldtictactoe.display.picture import Cell
from lldtictactoe.game import Game, GameStatus, Player
from lldtictactoe.search import move_values

LARGEST = 19
LARGEST_WITH_VALUES = 4
OUTCOMES = {1: "win", 0: "draw", -1: "loss"}


class Playground(ClickableBoard):
    def __init__(
        self,
        size: int = 3,
        k: int | None = None,
        opponent: str = "blocking",
        *,
        values: bool = False,
    ) -> None:
        if opponent not in OPPONENTS:
            raise ValueError(f"opponent must be one of {', '.join(OPPONENTS)}, not {opponent!r}")
        size = require_between("size", size, 1, LARGEST)
        k = size if k is None else require_between("k", k, 1, size)
        self.size = ipywidgets.IntSlider(size, min=1, max=LARGEST, description="Size")
        self.k = ipywidgets.IntSlider(k, min=1, max=size, description="K in a row")
        self.opponent = _choice("Opponent", list(OPPONENTS), opponent)
        self.starter = _choice("Who starts", ["you", "opponent"], "you")
        self.values = ipywidgets.Checkbox(values, indent=False)
        self.seat = ipywidgets.Label()
        self._chosen_k = k
        """The K that the learner chose. It comes back when the board is large enough again."""
        self._offer_values(size)
        super().__init__(self._make_game, size, self.k.value)

        self.size.observe(self._size_changed, "value")
        self.k.observe(self._k_changed, "value")
        for control in (self.opponent, self.starter):
            control.observe(lambda _: self.restart(), "value")
        self.values.observe(lambda _: self._act(lambda: ""), "value")
        # The controls come first, so that they stay under the pointer while the board grows.
        controls = ipywidgets.VBox([self.size, self.k, self.opponent, self.starter, self.values])
        self.children = [row_of(controls, ipywidgets.VBox([self.seat, self.grid, self.buttons]))]

    def _make_game(self, size: int, k: int) -> Game:
        you, opponent = Player(), OPPONENTS[self.opponent.value]()
        x, o = (you, opponent) if self.starter.value == "you" else (opponent, you)
        mark = "X" if x is you else "O"
        self.seat.value = f"You are {mark}." if opponent.is_computer else "You play both X and O."
        return Game(size, k, x=x, o=o)

    def _size_changed(self, change: Mapping[str, int]) -> None:
        size, chosen = change["new"], self._chosen_k
        self._offer_values(size)
        self.k.max = size
        self.k.value = min(chosen, size)
        self._chosen_k = chosen  # The two lines above were not the learner's choice.
        self._resize(size, self.k.value)

    def _k_changed(self, change: Mapping[str, int]) -> None:
        self._chosen_k = change["new"]
        self._resize(self.size.value, self.k.value)

    def _offer_values(self, size: int) -> None:
        self.values.disabled = size > LARGEST_WITH_VALUES
        if self.values.disabled:
            largest = f"{LARGEST_WITH_VALUES}×{LARGEST_WITH_VALUES}"
            self.values.description = f"Values take too long to find above {largest}"
        else:
            self.values.description = "Show each cell's value"

    def _notes(self) -> Mapping[Cell, str]:
        game = self._match and self._match.game
        wanted = self.values.value and self.size.value <= LARGEST_WITH_VALUES
        if not (wanted and game and game.status == GameStatus.IN_PROGRESS):
            return {}
        values = move_values(game.board, game.to_move)
        return {move: OUTCOMES[value] for move, value in values.items()}


def _choice(label: str, options: list[str], value: str) -> ipywidgets.Dropdown:
    return ipywidgets.Dropdown(description=label, options=options, value=value)
