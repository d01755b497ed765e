"""A checked move with end detection, against the peers, on the same recorded games."""

from collections.abc import Callable
from functools import partial
from random import Random

import pyspiel
from easyAI.games import TicTacToe

from benchmarks.timing import Rows, cpu_seconds
from lldtictactoe import Game, MoveResult

Games = list[list[tuple[int, int]]]


def record(size: int, k: int, count: int) -> Games:
    rng, games = Random(0), []
    for _ in range(count):
        game = Game(size, k)
        for cell in rng.sample(range(size * size), size * size):
            if game.play(*divmod(cell, size)) != MoveResult.OK:
                break
        games.append([(row, col) for row, col in game.moves])
    return games


def ours(size: int, k: int, games: Games) -> None:
    for moves in games:
        game = Game(size, k)
        for row, col in moves:
            game.play(row, col)


def easy_ai(games: Games) -> None:
    for moves in games:
        game = TicTacToe([None, None])
        for row, col in moves:
            if (move := 3 * row + col + 1) in game.possible_moves():
                game.play_move(move)
                game.is_over()


def open_spiel(rules: pyspiel.Game, size: int, games: Games) -> None:
    for moves in games:
        state = rules.new_initial_state()
        for row, col in moves:
            state.apply_action_with_legality_check(size * row + col)
            state.is_terminal()


def measure() -> Rows:
    classic, large, huge = record(3, 3, 3_000), record(15, 5, 100), record(100, 100, 3)
    mnk = pyspiel.load_game("mnk", {"m": 15, "n": 15, "k": 5})
    native = pyspiel.load_game("tic_tac_toe")
    works: list[tuple[Callable[[Games], None], Games]] = [
        (partial(ours, 3, 3), classic),
        (easy_ai, classic),
        (partial(open_spiel, native, 3), classic),
        (partial(ours, 15, 5), large),
        (partial(open_spiel, mnk, 15), large),
        (partial(ours, 100, 100), huge),
    ]
    seconds = cpu_seconds(*[partial(work, games) for work, games in works], rounds=15)
    small, easy, cpp, big, spiel, hundred = (
        1e6 * time / sum(map(len, games)) for time, (_, games) in zip(seconds, works, strict=True)
    )
    for name, we, they in [
        ("3×3, against easyAI", small, easy),
        ("15×15, K = 5, against OpenSpiel mnk", big, spiel),
        ("3×3, against OpenSpiel tic_tac_toe", small, cpp),
    ]:
        yield name, f"{we:.2f} µs against {they:.2f} µs: {they / we:.2f}× as fast"
    yield "N = 100 against N = 3", f"{hundred:.2f} µs: {hundred / small:.2f}× the cost"
