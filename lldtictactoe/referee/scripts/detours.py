"""Mixes refused moves, undo and redo into a legal game."""

from dataclasses import dataclass
from random import Random

from lldtictactoe.referee.rules import Cell, ReferenceGame, Step
from lldtictactoe.referee.scripts.legal import Moves


@dataclass
class Detours:
    """Adds detours to one game.

    A detour is some steps that end in the position where they began.
    """

    game: ReferenceGame
    rng: Random
    refusals: bool
    undo: bool
    redo: bool

    def around(self, moves: Moves) -> tuple[Step, ...]:
        """Return the moves with detours between them, and with more play after the last."""
        self._steps: list[Step] = []
        for cell in moves:
            while self.rng.random() < min(0.3, 3 / len(moves)):
                self._detour()
            self._do(cell)
        for _ in range(2):
            self._bad_moves()
            if self.undo:
                self._wander()
        return tuple(self._steps)

    def _do(self, step: Step, times: int = 1) -> None:
        for _ in range(times):
            self._steps.append(step)
            self.game.apply(step)

    def _detour(self) -> None:
        depth = self.rng.randint(1, 3)
        if not self.undo or (self.refusals and self.rng.random() < 0.5):
            self._bad_moves()
        elif self.rng.random() < 0.5:
            played = self._play_on(depth)
            self._bad_moves(chance=0.3)
            self._do("undo", played)
        else:
            recent = list(self.game.marks)[-depth:]
            self._do("undo", depth)
            self._bad_moves(chance=0.3)
            for cell in recent:
                self._do("redo" if self.redo else cell)

    def _wander(self) -> None:
        """Undo a little or all the way, and then finish the game again, perhaps differently."""
        moves = list(self.game.marks)
        depth = self.rng.choice([1, 1, 2, 3, 4, min(len(moves) + 1, 26)])
        self._do("undo", depth)
        self._bad_moves(chance=0.3)
        if self.redo:
            self._do("redo", self.rng.randint(0, depth + 1))
        if self.rng.random() < 0.5:
            for cell in moves[len(self.game.marks) :]:
                self._do(cell)
        self._play_on(12)
        if self.redo:
            self._do("redo")

    def _play_on(self, most: int) -> int:
        """Play up to this many random moves. Return how many were played before the game ended."""
        for played in range(most):
            if self.game.over:
                return played
            self._do(self._open_cell())
        return most

    def _open_cell(self) -> Cell:
        cells = self.game.setup.cells()
        while not self.game.is_open(cell := self.rng.choice(cells)):
            pass
        return cell

    def _bad_moves(self, chance: float = 1) -> None:
        if self.refusals and self.rng.random() < chance:
            for _ in range(self.rng.choice([1, 1, 2, 3])):
                self._do(self._bad_cell())

    def _bad_cell(self) -> Cell:
        rng, game, setup = self.rng, self.game, self.game.setup
        taken = [(row, col) for row, col in game.marks if row == 0 or not setup.gravity]
        if game.over and len(game.marks) < setup.area and rng.random() < 0.6:
            return self._open_cell()
        if taken and rng.random() < 0.5:
            return rng.choice([taken[-1], rng.choice(taken)])
        row, col = rng.randrange(setup.rows), rng.randrange(setup.cols)
        bad_row, bad_col = (
            rng.choice([-1, -1, -n, -n - 1, n, n, n + 2, 99]) for n in (setup.rows, setup.cols)
        )
        cells = [(bad_row, col), (row, bad_col)] * 3 + [(bad_row, bad_col)]
        return rng.choice([cell for cell in cells if not setup.holds(setup.aim(cell))])
