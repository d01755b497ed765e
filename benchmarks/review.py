"""The time that `review --run` adds to a demo, each in a fresh process."""

import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.timing import Rows

CLASSES = 30
STAGE = """
class Stage{number}:
    def __init__(self, next_stage):
        self._next_stage, self._seen = next_stage, []

    def take(self, item):
        self._seen.append(item)
        return self._next_stage.take(item + {number}) if self._next_stage else item
"""
DEMO = """
import stages
first = None
for number in range({classes}):
    first = getattr(stages, f"Stage{{number}}")(first)
for item in range({items}):
    first.take(item)
"""


def measure() -> Rows:
    with TemporaryDirectory() as name:
        folder = Path(name)
        stages = "".join(STAGE.format(number=number) for number in range(CLASSES))
        (folder / "stages.py").write_text(stages, "utf-8")
        for items in (10, 100, 10_000):
            (folder / "demo.py").write_text(DEMO.format(classes=CLASSES, items=items), "utf-8")
            bare = best_seconds(folder, "demo.py")
            reviewed = best_seconds(folder, "-m", "lldtictactoe", "review", ".", "--run", "demo.py")
            yield f"{CLASSES} classes, {CLASSES * items:,} calls", f"{reviewed - bare:.2f} s more"


def best_seconds(folder: Path, *arguments: str) -> float:
    """Return the best wall-clock time of three runs of Python with these arguments."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        subprocess.run([sys.executable, *arguments], cwd=folder, check=True, capture_output=True)
        times.append(time.perf_counter() - start)
    return min(times)
