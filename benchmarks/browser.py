"""A board's first render and click-to-paint, timed inside Chromium by the wall clock."""

import tempfile
from importlib import import_module
from pathlib import Path
from statistics import median

import nbformat

from benchmarks.timing import Rows

TIMED = """async ([action, selector, count]) => {
  const frame = () => new Promise(requestAnimationFrame);
  const old = document.querySelector(".ttt-board");
  const start = performance.now();
  if (action === "run") jupyterapp.commands.execute("notebook:run-cell");
  else document.querySelectorAll(".ttt-cell")[count - 1].click();
  const stale = () => action === "run" && old?.isConnected;
  while (stale() || document.querySelectorAll(selector).length < count) await frame();
  await frame();
  return performance.now() - start;
}"""


def measure() -> Rows:
    running_lab = import_module("tests.jupyterlab").running_lab
    with tempfile.TemporaryDirectory() as scratch, running_lab(Path(scratch)) as lab:
        for size in (3, 19):
            code = f"from lldtictactoe.display.clickable import *\nClickableBoard(size={size})"
            notebook = nbformat.read(lab.folder / "notebooks/00_start_here.ipynb", as_version=4)
            notebook.cells = [nbformat.v4.new_code_cell(code)]
            nbformat.write(notebook, lab.folder / f"{size}.ipynb")
            page = lab.open(f"{size}.ipynb")
            cold, *warm = (page.evaluate(TIMED, ["run", ".ttt-cell", size**2]) for _ in range(8))
            marked = '.ttt-cell:not([data-mark=""])'
            clicks = [page.evaluate(TIMED, ["click", marked, count]) for count in range(1, 7)]
            yield f"{size}×{size}, first render with imports", f"{cold:.0f} ms"
            yield f"{size}×{size}, first render after that", f"{median(warm):.0f} ms"
            yield f"{size}×{size}, click to paint", f"{median(clicks):.0f} ms"
