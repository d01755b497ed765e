"""The proof, and checks beside the released referee's, each in a fresh process."""

import io
import os
import subprocess
import sys
import tarfile
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from benchmarks.timing import Rows, cpu_seconds
from lldtictactoe.practice.exercises import exercise_names
from lldtictactoe.proof import run_proof
from lldtictactoe.referee import faulty_games
from tests.referee.slow_games import SLOW_GAMES

RELEASE = "a3dd66f"
CHECKOUT = Path(__file__).parent.parent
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


def measure() -> Rows:
    yield "The proof", f"{cpu_seconds(run_proof)[0]:.1f} s"
    start = time.perf_counter()
    run_proof(processes=2)
    yield "The proof on two processes, by the wall clock", f"{time.perf_counter() - start:.1f} s"
    with TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE], cwd=CHECKOUT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        yield from beside(Path(folder))


def beside(release: Path) -> Rows:
    """The two versions take turns, so that a busy spell falls on both."""

    def both(module: str, game: str) -> tuple[float, float]:
        return cold(CHECKOUT, GAME, module, game), cold(release, GAME, module, game)

    times = {
        name: (cold(CHECKOUT, EXERCISE, name), cold(release, EXERCISE, name))
        for name in exercise_names()
    }
    slowest = max(times, key=times.__getitem__)
    yield "The median exercise check", compare(*map(median, zip(*times.values(), strict=True)))
    yield f"The slowest, {slowest}", compare(*times[slowest])
    passes = [both("lldtictactoe", "Game") for _ in range(5)]
    yield "`check_game(Game)`, best of five", compare(*map(min, zip(*passes, strict=True)))
    faults = [both("lldtictactoe.practice.faulty_games", name) for name in FAULTY]
    medians = map(median, zip(*faults, strict=True))
    yield f"The median of {len(FAULTY)} faulty games", compare(*medians)
    for game in SLOW_GAMES:
        seconds = cold(CHECKOUT, GAME, game.__module__, game.__name__)
        yield f"`check_game({game.__name__})`", f"{seconds:.1f} s"


def compare(now: float, then: float) -> str:
    return f"{now:.2f} s; {then / now:.2f}× as fast as {RELEASE}"


def cold(tree: Path, program: str, *arguments: str) -> float:
    """The CPU seconds that the program reports, with the package taken from this tree."""
    command, environment = [sys.executable, "-c", program, *arguments], {"PYTHONPATH": str(tree)}
    return float(subprocess.check_output(command, cwd=tree, env=os.environ | environment))
