"""Fits a game that has its own names and habits to the protocol that the referee uses."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum
from inspect import signature
from itertools import product
from typing import Any

from lldtictactoe.foundation.any_game import NoChange, Unreadable, is_deliberate, read_mark


class NotAdapted(Unreadable, AttributeError):
    """The referee asked for a method that `adapt` was not given."""


@dataclass
class Adapter:
    """Works out OK, WIN, DRAW or a refusal from what a move does to the board and the winner.

    It enforces no rule: every move reaches the game, the bad ones too.
    """

    size: int
    move: Callable[..., object]
    """Takes a row and a column, and then the player if it needs one. Its result is ignored."""
    cell: Callable[[int, int], object]
    """Gives what is at a row and a column, counted from 0. What a new game has there means free."""
    won: Callable[..., object]
    """Gives the winner. Or it takes a player, and says whether they have won."""
    players: Sequence[object] = ("X", "O")
    """What the game calls X and O, such as (1, 2)."""
    first: int = 0
    """The number from which `move` counts."""
    numbered: bool = False
    """Whether `move` takes one number for a cell, in reading order."""
    cols: int | None = None

    def __post_init__(self) -> None:
        for name in ("move", "cell", "won"):
            if not callable(getattr(self, name)):
                raise Unreadable(f"`adapt` needs a function for `{name}`, such as a lambda.")
        self._width = self.cols or self.size
        cells = product(range(self.size), range(self._width))
        self._blanks = {cell: self.cell(*cell) for cell in cells}
        self._move_needs, self._won_needs = _needs(self.move), _needs(self.won)

    def play(self, row: int, col: int) -> str:
        if not self.numbered:
            return self._result([row, col], row, col)
        if (row, col) in self._blanks:
            return self._result([row * self._width + col], row, col)
        return self._result([-1 if min(row, col) < 0 else len(self._blanks)], row, col)

    def drop(self, col: int) -> str:
        return self._result([col], self.size - 1, col)

    def mark_at(self, row: int, col: int) -> str | None:
        value = self.cell(row, col)
        is_free = value == self._blanks[row, col] and value not in self.players
        return None if is_free else self._read(value, f"cell({row}, {col})")

    def winner(self) -> str | None:
        if self._won_needs:
            return next((self._mark(player) for player in self.players if self.won(player)), None)
        value = self.won()
        is_a_draw = str(getattr(value, "name", value)).lower() in ("draw", "tie")
        return self._mark(value) or (self._read(value, "won") if value and not is_a_draw else None)

    def __getattr__(self, name: str) -> Any:
        advice = "Pass it as `undo=`" if name == "undo" else "Set it on that object"
        raise NotAdapted(f"the object that `adapt` returns has no `{name}`. {advice}.")

    def _result(self, address: list[int], row: int, col: int) -> str:
        """Make the move, and tell from the board and the winner what it did.

        `address` is the cell as `move` takes it.
        """
        before, target = self._marks(), self._peek(row, col)
        arguments: list[object] = [number + self.first for number in address]
        if self._move_needs > len(address):
            arguments.append(self.players[sum(map(bool, before)) % 2])
        try:
            verb, outcome = "returned", self.move(*arguments)
        except Exception as error:
            if not is_deliberate(error):
                raise
            verb, outcome = "raised", error
        after = self._marks()
        if after == before and self._peek(row, col) == target:
            call = f"`adapt` called your `move` with ({', '.join(map(repr, arguments))})"
            return NoChange(f"no cell changed. {call}, and it {verb} {_shown(outcome):.200}.")
        if self.winner():
            return "WIN"
        return "DRAW" if all(after) else "OK"

    def _mark(self, value: object) -> str | None:
        return "XO"[self.players.index(value)] if value in self.players else None

    def _read(self, value: object, source: str) -> str | None:
        try:
            return self._mark(value) or read_mark(value, source, "XOY")
        except Unreadable:
            text = f"`{source}` gave {_shown(value):.60}, which is neither of `players`."
            raise Unreadable(f"{text} Tell `adapt` your names for X and O: `players=`.") from None

    def _marks(self) -> list[object]:
        return [self.mark_at(row, col) for row, col in self._blanks]

    def _peek(self, row: int, col: int) -> object:
        """Return what the game has at a cell that may be off the board, or None if that raises.

        A game that keeps a dictionary can put a mark there.
        """
        with suppress(Exception):
            return self.cell(row, col)
        return None


def adapt(size: int, *, undo: Callable[[], object] | None = None, **parts: Any) -> Adapter:
    """Return a game that the referee can play, for `new_game` to return in its turn.

    `move` makes a move, `cell` reads a cell, and `won` gives the winner. `help(Adapter)` describes
    those, and the options `players`, `first`, `numbered` and `cols`.
    """
    adapter = Adapter(size, **parts)
    if undo:
        vars(adapter)["undo"] = undo
    return adapter


def _shown(value: object) -> str:
    """Return the value's repr. For an object of the game's, return its class, and run no code."""
    if isinstance(value, str | int | Enum | Exception | None):
        return repr(value)
    return f"a {type(value).__name__}"


def _needs(function: Callable[..., object]) -> int:
    """Return how many arguments the function must be given."""
    return sum(each.default is each.empty for each in signature(function).parameters.values())
