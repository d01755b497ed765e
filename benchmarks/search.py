"""Solving from cold against OpenSpiel's alpha-beta, and the strategy's speed and strength."""

import resource
from functools import partial
from random import Random

import pyspiel
from open_spiel.python.algorithms.minimax import alpha_beta_search

from benchmarks.timing import Rows, cpu_seconds
from lldtictactoe import BlockingStrategy, Board, Game, Mark, MinimaxStrategy, Player
from lldtictactoe.proof import PAIRS
from lldtictactoe.search import solve

OPENINGS = 20


def against_blocking(seed: int, size: int = 15) -> tuple[bool, float]:
    """From two random moves each, in alternate seats: did it win, and its slowest move's time."""
    mine = Mark.X if seed % 2 == 0 else Mark.O
    seats = {
        mine: Player(strategy=MinimaxStrategy()),
        mine.other: Player(strategy=BlockingStrategy()),
    }
    game = Game(size, 5, x=seats[Mark.X], o=seats[Mark.O])
    for move in Random(seed).sample(game.board.empty_cells(), 4):
        game.play(*move)
    slowest = 0.0
    while game.status == "IN_PROGRESS":
        slowest = max(slowest, *cpu_seconds(game.play_computer_turn))
    return game.winner == mine, slowest


def measure() -> Rows:
    times = {pair: cpu_seconds(partial(solve, Board(*pair), Mark.X))[0] for pair in PAIRS}
    size, k = max(times, key=times.__getitem__)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    yield "Slowest of the 14 boards", f"{size}×{size}, K = {k}: {times[size, k]:.1f} s"
    yield "Peak memory, with the peers loaded", f"{peak} MB"

    for size, rules, rounds in [
        (3, pyspiel.load_game("tic_tac_toe"), 5),
        (4, pyspiel.load_game("mnk", {"m": 4, "n": 4, "k": 3}), 1),
    ]:
        [we] = cpu_seconds(partial(solve, Board(size, 3), Mark.X), rounds=5)
        [they] = cpu_seconds(partial(alpha_beta_search, rules), rounds=rounds)
        result = f"{1e3 * we:.2f} ms against {1e3 * they:,.0f} ms: {they / we:,.0f}× as fast"
        yield f"Solving {size}×{size}, K = 3, against OpenSpiel", result

    wins, slowest = zip(*map(against_blocking, range(OPENINGS)), strict=True)
    yield "Minimax against blocking, 15×15", f"{sum(wins)} of {OPENINGS}"
    boards = [Board(19, k) for k in range(1, 20)]
    first_moves = cpu_seconds(*[partial(MinimaxStrategy().choose, b, Mark.X) for b in boards])
    yield "Its slowest move there, or opening 19×19", f"{max(*slowest, *first_moves):.2f} s"
