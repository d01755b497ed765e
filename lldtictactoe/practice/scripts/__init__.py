"""What the referee plays: legal games, and the same games with refusals and undo mixed in."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import cycle, product
from random import Random

from lldtictactoe.practice.rules import CLASSIC, ReferenceGame, Script, Setup, Step
from lldtictactoe.practice.scripts.classic import classic_games
from lldtictactoe.practice.scripts.detours import Detours
from lldtictactoe.practice.scripts.legal import SMALL, LegalGames, Moves

ALL_UNDONE = (7, 8, 12)
"""The large sizes that are undone in full. An answer that replays to undo pays n²/2 for n."""

FEATURED = {(7, 4), (7, 6), (8, 5), (9, 3), (19, 5)}
FEATURED |= {(size, size) for size in range(7, 13)}
"""The sizes and values of K, among the large boards, that get many games and not just a few."""


@dataclass(frozen=True)
class Mix:
    """Which kinds of step a task allows besides legal moves."""

    refusals: bool = False
    undo: bool = False
    redo: bool = False
    exhaustive: bool = True
    """Whether to visit every classic position. Not needed where winning is judged elsewhere."""
    thorough: bool = False
    """Whether every board gets many games, for a task that has only a few boards."""

    def __call__(self, setup: Setup, seed: int) -> tuple[Script, ...]:
        """The scripts for one board. Seed 0 also visits every classic position."""
        games = classic_games() if self.exhaustive and (setup, seed) == (CLASSIC, 0) else []
        return _seeded(self, setup, seed) + tuple(Script(setup, game) for game in games)


@cache
def _seeded(mix: Mix, setup: Setup, seed: int) -> tuple[Script, ...]:
    rng = Random(f"{setup} {seed}")
    legal = LegalGames(setup, rng)
    featured = mix.thorough or setup.area <= SMALL or (setup.rows, setup.k) in FEATURED
    games = list(dict.fromkeys(legal.many() if featured or setup.gravity else legal.few()))
    longest = max(games, key=len, default=())
    scripts = [_undone(game, setup) if mix.undo and game is longest else game for game in games]
    if mix.refusals and (featured or setup.k == setup.rows):  # A taken cell, and over each edge.
        edges = (-1, 0), (0, -1), (setup.rows, 0), (0, setup.cols)
        scripts.append(((0, 0), (0, 0), *edges, (setup.rows - 1, setup.cols - 1)))
    if mix.refusals and setup.gravity:  # Each column is overfilled, and then play goes on.
        scripts += [((0, col),) * (setup.rows + 1) + ((0, col // 2),) for col in range(setup.cols)]
    scripts += _with_detours(mix, setup, games, rng)
    if setup.gravity:
        scripts = [tuple(_in_any_row(step, setup, rng) for step in steps) for steps in scripts]
    return tuple(Script(setup, steps) for steps in dict.fromkeys(scripts))


def _undone(moves: Moves, setup: Setup) -> tuple[Step, ...]:
    """The game, with its last move undone and played again. On some boards, all is then undone."""
    undo: Step = "undo"
    all_the_way = setup.area <= SMALL or setup.k == setup.rows in ALL_UNDONE
    return (*moves, undo, *moves[-1:], *[undo] * (len(moves) if all_the_way else 1), moves[0])


def _with_detours(
    mix: Mix, setup: Setup, games: list[Moves], rng: Random
) -> Iterator[tuple[Step, ...]]:
    """On the classic board, every game in every way. Elsewhere some, in one way each."""
    kinds = [(True, False)] if mix.refusals else []
    kinds += [(False, True), (mix.refusals, True)] if mix.undo else []
    rng.shuffle(kinds)
    if setup.area <= 4 or setup == CLASSIC:
        plan = list(product(games * (4 if setup.area == 1 else 1), kinds))
    elif setup.area <= SMALL or mix.thorough:
        short = [game for game in games if len(game) <= 2 * SMALL]
        plan = list(zip(short[:: 3 if setup.area <= 16 or mix.thorough else 8], cycle(kinds)))
    else:
        wanted = setup.k in (3, 5) or setup.k == setup.rows <= 12
        plan = [(games[0], max(kinds))] if wanted and kinds else []
    for game, (refusals, undo) in plan:
        yield Detours(ReferenceGame(setup), rng, refusals, undo, undo and mix.redo).around(game)


def _in_any_row(step: Step, setup: Setup, rng: Random) -> Step:
    if isinstance(step, str) or not setup.holds(step):
        return step
    return rng.randrange(setup.rows), step[1]
