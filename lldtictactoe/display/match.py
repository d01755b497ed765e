"""What a click does in a game, and what to show after it. This module loads no widgets."""

from collections.abc import Callable, Collection
from typing import Any

from lldtictactoe.display.picture import Cell, Grid, Picture, run_through
from lldtictactoe.foundation import any_game
from lldtictactoe.game import Player
from lldtictactoe.search import MinimaxStrategy
from lldtictactoe.strategies import BlockingStrategy, FirstFreeStrategy, RandomStrategy

OPPONENTS: dict[str, Callable[[], Player]] = {
    "human": Player,
    "first-free": lambda: Player(strategy=FirstFreeStrategy()),
    "random": lambda: Player(strategy=RandomStrategy()),
    "blocking": lambda: Player(strategy=BlockingStrategy()),
    "minimax": lambda: Player(strategy=MinimaxStrategy()),
}


REASONS = {
    "OCCUPIED": "that cell is taken",
    "OUT_OF_BOUNDS": "that cell is off the board",
    "GAME_OVER": "the game is over",
    "REFUSED": "the game gave no reason",
}


class Match:
    """Drives anybody's game. It reports what the game says, even where the game is wrong."""

    def __init__(
        self,
        game: Any,
        rows: int,
        cols: int,
        k: int,
        marks: str = "XO",
        computer: str = "",
        house_rule: bool | Collection[Cell] = False,
    ) -> None:
        self._computer, self._house_rule = computer, house_rule
        self._human_moves: list[int] = []
        """For each move of a person's, how many moves came before it."""
        self.game = game
        self._rows, self._cols, self._k, self._marks = rows, cols, k, marks
        self._accepted: list[tuple[Cell, str]] = []

    def play(self, row: int, col: int) -> str:
        """Play a person's move. Return why it was refused, or "" if it was accepted."""
        if self.is_computer_to_move():
            return self.play_computers()
        before = self._grid()
        try:
            said = self.game.play(row, col)
            result = any_game.read_result(said, f"play({row}, {col})")
        except Exception as refusal:
            if not any_game.is_refusal(refusal):
                raise
            return f"({row}, {col}) was refused: {refusal}"
        if isinstance(said, any_game.NoChange):
            return f"At ({row}, {col}), {said.how}".replace("`", "")
        if result in REASONS:
            return f"({row}, {col}) was refused: {REASONS[result]}."
        self._human_moves.append(len(self._accepted))
        self._record(before, (row, col), result)
        return ""

    def play_computers(self) -> str:
        """Play until it is a person's turn. Return what went wrong, or ""."""
        while self.is_computer_to_move():
            before = self._grid()
            result = any_game.read_result(self.game.play_computer_turn(), "play_computer_turn()")
            if result in REASONS:
                return f"The computer's move was refused: {REASONS[result]}."
            if self._grid() == before:
                return "The computer's move was accepted, but the board did not change."
            self._record(before, (0, 0), result)
        return ""

    def undo(self) -> str:
        """Take back a person's last move, and the computer's replies to it."""
        if not self._accepted:
            try:
                self.game.undo()  # Called anyway, so that a bug in an empty undo shows.
            except Exception as error:
                if not any_game.is_refusal(error):
                    raise
            return "There is no move to undo."
        if not self._human_moves:
            return "There is no move of yours to undo."
        while len(self._accepted) > self._human_moves[-1]:
            self.game.undo()
            self._accepted.pop()
        self._human_moves.pop()
        return ""

    def picture(self) -> Picture:
        grid = self._grid()
        last, result = self._accepted[-1] if self._accepted else (None, "OK")
        winner = any_game.winner(self.game, self._marks)
        if not (winner and last):
            caption = "A draw." if result == "DRAW" else f"{self._to_move()} to move."
            return Picture(grid, caption, last)
        house_cells = () if isinstance(self._house_rule, bool) else self._house_rule
        line = run_through(grid, last, self._k) or house_cells
        caption = f"{winner} wins."
        if not (line or self._house_rule):
            caption += f" So says the game: the last move is not part of {self._k} in a row."
        return Picture(grid, caption, last, line)

    def is_computer_to_move(self) -> bool:
        over = bool(self._accepted) and self._accepted[-1][1] != "OK"
        if over or not hasattr(self.game, "play_computer_turn"):
            return False
        player = getattr(self.game, "current_player", None)
        return self._to_move() == self._computer or getattr(player, "is_computer", False) is True

    def _grid(self) -> Grid:
        return [[self._mark_at(row, col) for col in range(self._cols)] for row in range(self._rows)]

    def _mark_at(self, row: int, col: int) -> str | None:
        return any_game.read_mark(self.game.mark_at(row, col), "mark_at", self._marks)

    def _record(self, before: Grid, clicked: Cell, result: str) -> None:
        """Note where the mark landed, which under gravity is not where the click was."""
        after = self._grid()
        cells = [(row, col) for row in range(self._rows) for col in range(self._cols)]
        changed = [(row, col) for row, col in cells if before[row][col] != after[row][col]]
        self._accepted.append((changed[0] if len(changed) == 1 else clicked, result))

    def _to_move(self) -> str:
        return self._marks[len(self._accepted) % len(self._marks)]
