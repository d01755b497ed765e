from dataclasses import dataclass
from typing import Protocol

from lldtictactoe import Game, GameStatus, Mark


@dataclass
class GameTable:
    """All that an action can change."""

    game: Game
    resigned: Mark | None = None
    paused: bool = False


class Command(Protocol):
    def do(self, table: GameTable) -> bool:
        """Was it accepted?"""

    def undo(self, table: GameTable) -> None: ...


@dataclass
class Play:
    row: int
    col: int

    def do(self, table: GameTable) -> bool:
        return table.game.play(self.row, self.col).accepted

    def undo(self, table: GameTable) -> None:
        table.game.undo()


class Resign:
    def do(self, table: GameTable) -> bool:
        table.resigned = table.game.to_move
        return True

    def undo(self, table: GameTable) -> None:
        table.resigned = None


@dataclass
class SetPaused:
    paused: bool

    def do(self, table: GameTable) -> bool:
        table.paused = self.paused
        return True

    def undo(self, table: GameTable) -> None:
        table.paused = not self.paused


class MySession:
    def __init__(self, game: Game) -> None:
        self._table = GameTable(game)
        self._done: list[Command] = []
        self._undone: list[Command] = []

    @property
    def state(self) -> str:
        if self._table.resigned or self._table.game.status != GameStatus.IN_PROGRESS:
            return "over"
        return "paused" if self._table.paused else "playing"

    @property
    def winner(self) -> Mark | None:
        return self._table.resigned.other if self._table.resigned else self._table.game.winner

    def play(self, row: int, col: int) -> bool:
        return self._run(Play(row, col), when="playing")

    def resign(self) -> bool:
        return self._run(Resign(), when="playing")

    def pause(self) -> bool:
        return self._run(SetPaused(True), when="playing")

    def resume(self) -> bool:
        return self._run(SetPaused(False), when="paused")

    def undo(self) -> None:
        if self._done:
            command = self._done.pop()
            command.undo(self._table)
            self._undone.append(command)

    def redo(self) -> None:
        if self._undone:
            command = self._undone.pop()
            command.do(self._table)
            self._done.append(command)

    def _run(self, command: Command, when: str) -> bool:
        if self.state != when or not command.do(self._table):
            return False
        self._done.append(command)
        self._undone.clear()
        return True
