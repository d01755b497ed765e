"""The proof, and each exercise's check of its model answer in a fresh process."""

import subprocess
import sys
import time
from statistics import median

from benchmarks.timing import Rows, cpu_seconds
from lldtictactoe.practice.exercises import exercise_names
from lldtictactoe.proof import run_proof

PROGRAM = """
import sys, time
from lldtictactoe.practice import exercise
task = exercise(sys.argv[1])
answer, start = task.model_answer(), time.process_time()
assert task.check(answer).passed
print(time.process_time() - start)
"""


def measure() -> Rows:
    yield "The proof", f"{cpu_seconds(run_proof)[0]:.1f} s"
    start = time.perf_counter()
    run_proof(processes=2)
    yield "The proof on two processes, by the wall clock", f"{time.perf_counter() - start:.1f} s"
    times = {
        name: float(subprocess.check_output([sys.executable, "-c", PROGRAM, name]))
        for name in exercise_names()
    }
    slowest = max(times, key=times.__getitem__)
    yield "The median exercise check", f"{median(times.values()):.2f} s"
    yield "The slowest", f"{slowest}: {times[slowest]:.2f} s"
