"""Grading ten times as many notebooks."""

import tempfile
from pathlib import Path

from benchmarks.grading import grade
from benchmarks.timing import Rows


def measure() -> Rows:
    with tempfile.TemporaryDirectory() as scratch:
        seconds, memory = grade(Path(scratch), 1_000)
    yield "1,000 notebooks", f"{seconds:.0f} s, {memory} MB"
