"""The proof, and checks of the model answers and of slow games, each in a fresh process."""

import subprocess
import sys
import time
from statistics import median

from benchmarks.timing import Rows, cpu_seconds
from lldtictactoe import Game
from lldtictactoe.practice.exercises import exercise_names
from lldtictactoe.proof import run_proof
from tests.practice.slow_games import SLOW_GAMES

PROGRAM = """
import sys, time
from lldtictactoe.practice import exercise
task = exercise(sys.argv[1])
answer, start = task.model_answer(), time.process_time()
assert task.check(answer).passed
print(time.process_time() - start)
"""

GAME = """
import importlib, sys, time
from lldtictactoe.practice import check_game
game, start = getattr(importlib.import_module(sys.argv[1]), sys.argv[2]), time.process_time()
assert check_game(game).passed
print(time.process_time() - start)
"""


def measure() -> Rows:
    yield "The proof", f"{cpu_seconds(run_proof)[0]:.1f} s"
    start = time.perf_counter()
    run_proof(processes=2)
    yield "The proof on two processes, by the wall clock", f"{time.perf_counter() - start:.1f} s"
    times = {name: best_of_three(PROGRAM, name) for name in exercise_names()}
    slowest = max(times, key=times.__getitem__)
    yield "The median exercise check", f"{median(times.values()):.2f} s"
    yield "The slowest", f"{slowest}: {times[slowest]:.2f} s"
    for game in (Game, *SLOW_GAMES):
        seconds = best_of_three(GAME, game.__module__, game.__name__)
        yield f"`check_game({game.__name__})`", f"{seconds:.1f} s"


def best_of_three(program: str, *arguments: str) -> float:
    command = [sys.executable, "-c", program, *arguments]
    return min(float(subprocess.check_output(command)) for _ in range(3))
