"""The proof, and the checks, each in a fresh process."""

import subprocess
import sys
import time
from statistics import median

from benchmarks.timing import Rows, cpu_seconds
from lldtictactoe.practice.exercises import exercise_names
from lldtictactoe.problems.catalog import PROBLEMS
from lldtictactoe.problems.problem import ExampleCalls
from lldtictactoe.proof import run_proof
from tests.referee import faulty as faulty_games
from tests.referee.slow_games import SLOW_GAMES

FAULTY = [
    name
    for name, game in vars(faulty_games).items()
    if isinstance(game, type) and faulty_games.RightGame in game.__mro__[1:]
]

EXERCISE = """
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
assert check_game(game).passed == ("faulty" not in sys.argv[1])
print(time.process_time() - start)
"""

STAGE = """
import sys, time
from lldtictactoe.problems.checking import check_file, model_answer
problem, stage, start = *sys.argv[1:], time.perf_counter()
assert check_file(model_answer(stage, problem), stage, problem=problem, earlier=False).passed
print(time.perf_counter() - start)
"""


def measure() -> Rows:
    yield "The proof", f"{cpu_seconds(run_proof)[0]:.1f} s"
    start = time.perf_counter()
    run_proof(processes=2)
    yield "The proof on two processes, by the wall clock", f"{time.perf_counter() - start:.1f} s"

    times = {name: cold(EXERCISE, name) for name in exercise_names()}
    slowest = max(times, key=times.__getitem__)
    yield "The median exercise check", f"{median(times.values()):.2f} s"
    yield f"The slowest, {slowest}", f"{times[slowest]:.2f} s"

    best = min(cold(GAME, "lldtictactoe", "Game") for _ in range(5))
    yield "`check_game(Game)`, best of five", f"{best:.2f} s"
    faults = [cold(GAME, faulty_games.__name__, name) for name in FAULTY]
    yield f"The median of {len(FAULTY)} faulty games", f"{median(faults):.2f} s"
    for game in SLOW_GAMES:
        seconds = cold(GAME, game.__module__, game.__name__)
        yield f"`check_game({game.__name__})`", f"{seconds:.1f} s"

    for name, problem in PROBLEMS.items():
        if isinstance(problem.scenarios, ExampleCalls):
            times = {stage: cold(STAGE, name, stage) for stage in problem.requirements}
            slowest = max(times, key=times.__getitem__)
            row = f"`{name}` by the wall clock: its slowest stage, `{slowest}`, and all together"
            yield row, f"{times[slowest]:.1f} s, {sum(times.values()):.1f} s"


def cold(program: str, *arguments: str) -> float:
    """Run the program in a new process, and return the seconds that it reports."""
    return float(subprocess.check_output([sys.executable, "-c", program, *arguments]))
