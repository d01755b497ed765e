"""Makes a board's scripts: legal games, and the same games with refusals and undo mixed in."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import cycle, product
from random import Random

from lldtictactoe.referee.rules import CLASSIC, ReferenceGame, Setup, Step
from lldtictactoe.referee.scripts.detours import Detours
from lldtictactoe.referee.scripts.legal import LegalGames, Moves, classic_games
from lldtictactoe.referee.scripts.script import Script
from lldtictactoe.referee.scripts.tiers import ALL, FIRST, Tier, tier_of

LONGEST_DETOURED = 84
"""A game with more moves than this is not played again with detours."""
LONGEST_UNDONE = 12 * 12
"""A longer one is not undone to its start, which is slow for an answer that replays its moves."""


@dataclass(frozen=True)
class Mix:
    """The kinds of step that a task allows besides legal moves.

    Call it to get a board's scripts.
    """

    refusals: bool = False
    undo: bool = False
    redo: bool = False
    exhaustive: bool = True
    """Whether to visit every classic position. Not needed where winning is judged elsewhere."""
    thorough: bool = False
    """Whether every board gets many games, for a task that has only a few boards."""

    def __call__(self, setup: Setup, seed: int) -> tuple[Script, ...]:
        """Return the scripts for one board. Seed 0 also visits every classic position."""
        games = classic_games() if self.exhaustive and (setup, seed) == (CLASSIC, 0) else []
        return _seeded(self, setup, seed) + tuple(Script(setup, game) for game in games)


@cache
def _seeded(mix: Mix, setup: Setup, seed: int) -> tuple[Script, ...]:
    rng, tier = Random(f"{setup} {seed}"), tier_of(setup, mix.thorough)
    games = LegalGames(setup, tier, rng).games()
    longest = max(games, key=len, default=())
    scripts = [_undone(game) if mix.undo and game is longest else game for game in games]
    if mix.refusals:  # A taken cell, and over each edge.
        scripts.append(((0, 0), (0, 0), *setup.cells_outside(), (setup.rows - 1, setup.cols - 1)))
    if mix.refusals and setup.gravity:  # Each column is overfilled, and then play goes on.
        scripts += [((0, col),) * (setup.rows + 1) + ((0, col // 2),) for col in range(setup.cols)]
    for game, (refusals, undo) in _detours_to_take(mix, tier, games, rng):
        detours = Detours(ReferenceGame(setup), rng, refusals, undo, undo and mix.redo)
        scripts.append(detours.around(game))
    if setup.gravity:
        scripts = [tuple(_in_any_row(step, setup, rng) for step in steps) for steps in scripts]
    return tuple(Script(setup, steps) for steps in dict.fromkeys(scripts))


def _undone(moves: Moves) -> tuple[Step, ...]:
    """Return the game, with its last move undone and played again, and then undone further."""
    undo: Step = "undo"
    return (
        *moves,
        undo,
        *moves[-1:],
        *[undo] * (len(moves) if len(moves) <= LONGEST_UNDONE else 1),
        moves[0],
    )


def _detours_to_take(
    mix: Mix, tier: Tier, games: list[Moves], rng: Random
) -> Iterable[tuple[Moves, tuple[bool, bool]]]:
    """Return the games to play again, each with whether to mix in refusals, and whether undo."""
    ways = [(True, False)] if mix.refusals else []
    if mix.undo:
        ways += [(False, True), (mix.refusals, True)]
    rng.shuffle(ways)
    if tier.detours == ALL:
        return product(games * (4 if len(games) == 1 else 1), ways)
    if tier.detours == FIRST:
        return product(games[FIRST], sorted(ways)[-1:])  # One game, with as much as is allowed.
    short = [game for game in games if len(game) <= LONGEST_DETOURED]
    fullest = max(short, key=len, default=())  # Only a full board shows a wrong count of moves.
    return [*zip(short[tier.detours], cycle(ways)), *product([fullest], ways)]


def _in_any_row(step: Step, setup: Setup, rng: Random) -> Step:
    """Return the move with a random row, which a game with gravity must ignore."""
    if isinstance(step, str) or not setup.holds(step):
        return step
    return rng.randrange(setup.rows), step[1]
