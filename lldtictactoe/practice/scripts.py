"""What the referee plays: legal games, and the same games with refusals and undo mixed in."""

from dataclasses import dataclass
from functools import cache
from itertools import cycle, product
from random import Random

from lldtictactoe.practice.games import CLASSIC, FULLY_EXPLORED, Moves, classic_games, legal_games
from lldtictactoe.practice.rules import Cell, ReferenceGame, Script, Setup, Step


@dataclass(frozen=True)
class Mix:
    """Which kinds of step a task allows besides legal moves."""

    refusals: bool = False
    undo: bool = False
    redo: bool = False
    exhaustive: bool = True
    """Whether to visit every classic position. Not needed where winning is judged elsewhere."""

    def __call__(self, setup: Setup, seed: int) -> tuple[Script, ...]:
        """The scripts for one board. Seed 0 also visits every classic position."""
        every_position = (
            classic_games() if self.exhaustive and (setup, seed) == (CLASSIC, 0) else []
        )
        return _seeded(self, setup, seed) + tuple(Script(setup, game) for game in every_position)


@cache
def _seeded(mix: Mix, setup: Setup, seed: int) -> tuple[Script, ...]:
    rng = Random(f"{setup} {seed}")
    games = list(dict.fromkeys(legal_games(setup, rng, thorough=seed > 0)))
    scripts: list[tuple[Step, ...]] = list(games)
    kinds = [Mix(refusals=True)] if mix.refusals else []
    if mix.undo:
        kinds += [Mix(undo=True, redo=mix.redo), mix]
    if setup.area <= 9:  # Every game in every way, and more than once where there are few.
        plan = list(product(games * {1: 8, 4: 2}.get(setup.area, 1), kinds))
    else:  # Some of the games, in one way each.
        plan = list(zip(games[:: 2 if setup.area <= 16 else 8], cycle(kinds)))
    scripts += [_Disturber(kind, setup, rng).disturb(game) for game, kind in plan]
    longest = max(games, key=len, default=())
    if mix.undo and (setup.k == setup.rows <= 11 or len(longest) > FULLY_EXPLORED):  # Undo it all.
        undo: Step = "undo"
        scripts.append((*longest, *[undo] * len(longest), *longest[-1:]))
    return tuple(Script(setup, steps) for steps in dict.fromkeys(scripts))


class _Disturber:
    def __init__(self, mix: Mix, setup: Setup, rng: Random) -> None:
        self._mix, self._setup, self._rng = mix, setup, rng
        self._truth = ReferenceGame(setup)
        self._steps: list[Step] = []

    def disturb(self, game: Moves) -> tuple[Step, ...]:
        """The game with detours that lead back to it, and then more play after its end."""
        for cell in game:
            while self._rng.random() < min(0.3, 3 / len(game)):
                self._detour()
            self._do(cell)
        for _ in range(2):
            self._refusals()
            if self._mix.undo:
                self._wander()
        return tuple(self._steps)

    def _do(self, *steps: Step) -> None:
        for step in steps:
            self._steps.append(step)
            self._truth.apply(step)

    def _detour(self) -> None:
        if not self._mix.undo or (self._mix.refusals and self._rng.random() < 0.5):
            self._refusals()
        elif self._rng.random() < 0.5:
            played = self._play_on(self._rng.randint(1, 3))
            self._refusals(chance=0.3)
            self._undo(played)
        else:
            depth = self._rng.randint(1, 3)
            recent = list(self._truth.marks)[-depth:]
            self._undo(depth)
            self._refusals(chance=0.3)
            for cell in recent:
                self._do("redo" if self._mix.redo else cell)

    def _wander(self) -> None:
        """Go back a little or all the way, and finish the game differently."""
        moves = list(self._truth.marks)
        depth = self._rng.choice([1, 1, 2, 3, 4, len(moves) + 1])
        self._undo(depth)
        self._refusals(chance=0.3)
        if self._mix.redo:
            for _ in range(self._rng.randint(0, depth + 1)):
                self._do("redo")
        if self._rng.random() < 0.5:
            self._do(*[cell for cell in moves if cell not in self._truth.marks][: depth + 1])
        self._play_on(min(self._setup.area, 12))
        if self._mix.redo:
            self._do("redo")

    def _undo(self, count: int) -> None:
        for _ in range(count):
            self._do("undo")

    def _play_on(self, most: int) -> int:
        for played in range(most):
            if self._truth.over:
                return played
            self._do(self._rng.choice(self._truth.free()))
        return most

    def _refusals(self, chance: float = 1) -> None:
        if self._mix.refusals and self._rng.random() < chance:
            for _ in range(self._rng.choice([1, 1, 2, 3])):
                self._do(self._bad_cell())

    def _bad_cell(self) -> Cell:
        rng, reference, rows, cols = self._rng, self._truth, self._setup.rows, self._setup.cols
        taken = [
            (r, c)
            for r, c in reference.marks
            if not self._setup.gravity or (0, c) in reference.marks
        ]
        if reference.over and reference.free() and rng.random() < 0.6:
            return rng.choice(reference.free())
        if taken and rng.random() < 0.5:
            return rng.choice([taken[-1], rng.choice(taken)])
        row, col = rng.randrange(rows), rng.randrange(cols)
        bad_row, bad_col = (rng.choice([-1, -1, -n, -n - 1, n, n, n + 2, 99]) for n in (rows, cols))
        return rng.choice([(bad_row, col), (row, bad_col)] * 3 + [(bad_row, bad_col)])
