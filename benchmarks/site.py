"""The site in Chromium, beside the same work under `lab`, by the wall clock."""

import tempfile
import time
from importlib import import_module
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.timing import Rows

CHECK = """import time
from lldtictactoe.practice import exercise
task = exercise({number})
answer, start = task.model_answer(), time.perf_counter()
assert task.check(answer).passed
print(time.perf_counter() - start)"""
EXERCISES = (3, 4, 9, 10)


def measure() -> Rows:
    running_site = import_module("tests.jupyterlite").running_site
    running_lab = import_module("tests.jupyterlab").running_lab
    with tempfile.TemporaryDirectory() as scratch, running_site(Path(scratch)) as site:
        loads = sorted(_seconds_to_a_board(site) for _ in range(3))
        yield "The first board, in three cold loads", ", ".join(f"{each:.1f} s" for each in loads)
        in_a_tab = _check_times(site)
    with tempfile.TemporaryDirectory() as scratch, running_lab(Path(scratch)) as lab:
        lab.open()
        installed = _check_times(lab)
    for number, there, here in zip(EXERCISES, in_a_tab, installed, strict=True):
        figures = f"{there:.2f} s against {here:.2f} s: {there / here:.1f}× as long"
        yield f"Checking exercise {number}, against `lab`", figures


def _seconds_to_a_board(site: Any) -> float:
    site.forget_everything()
    start = time.perf_counter()
    page = site.open()
    page.get_by_text("A still picture").first.click()
    page.keyboard.press("Shift+Enter")
    page.locator(".ttt-clickable .ttt-cell").first.wait_for()
    return time.perf_counter() - start


def _check_times(jupyter: Any) -> list[float]:
    programs = [CHECK.format(number=number) for number in EXERCISES]
    return [median(float(jupyter.run(program)) for _ in range(3)) for program in programs]
