"""A reader who skips cells, or runs one before the kernel is up, loses nothing."""

import pytest
from nbformat.v4 import new_code_cell, new_notebook
from playwright.sync_api import expect

from tests.jupyterlab import NEEDS_A_BROWSER, cell, press, running_lab
from tests.support import lay_out, save

pytestmark = NEEDS_A_BROWSER

START = "notebooks/00_start_here.ipynb"
QUIZ = "from lldtictactoe.display.quiz import quiz"
PYTHON = {"kernelspec": {"name": "python3", "display_name": "Python"}}
SESSION = "jupyterapp.shell.currentWidget.sessionContext"


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    with running_lab(tmp_path_factory.mktemp("lab")) as lab:
        yield lab


def open_cells(lab, path, *sources):
    save(new_notebook(cells=list(map(new_code_cell, sources)), metadata=PYTHON), lab.folder / path)
    return lab.open(path)


def run_cell(page, index):
    page.locator(".jp-CodeCell .cm-content").nth(index).click()
    press(page, "Control+Enter")
    return page.locator(".jp-CodeCell").nth(index)


def test_a_prediction_that_is_run_first_keeps_its_answer_even_after_a_restart(lab):
    page = lab.open(START)
    prediction = page.locator(".jp-Cell", has_text="O replaces X.")
    prediction.get_by_text("it is still O's turn").click()
    for _ in range(2):
        prediction.locator(".cm-content").click()
        press(page, "Shift+Enter")
        expect(page.locator(".jp-CodeCell .jp-InputPrompt", has_text="[*]")).to_have_count(0)
        expect(page.get_by_text("as last saved")).to_be_attached()
        expect(prediction.locator("details[open]")).to_contain_text("✓ Yes.")
        page.evaluate(f"{SESSION}.restartKernel()")


def test_a_cell_above_runs_once_and_one_that_fails_stops_the_run(lab):
    sources = ["runs = [1]", "runs.append(2)", "1 / 0", "print('ran', runs)", QUIZ]
    page = open_cells(lab, "notebooks/mine.ipynb", *sources)
    expect(run_cell(page, 1)).to_contain_text("[2]:")
    expect(run_cell(page, 2)).to_contain_text("ZeroDivisionError")
    last = run_cell(page, 3)
    expect(page.get_by_text("A cell above did not finish")).to_be_visible()
    expect(last).to_contain_text("[ ]:")
    page.get_by_role("button", name="Run it anyway").click()
    expect(last).to_contain_text("ran [1, 2]")


def test_run_all_runs_a_cell_that_has_no_parent(lab):
    page = open_cells(lab, "notebooks/long.ipynb", QUIZ, "hidden = 6", "print(hidden * 7)")
    page.evaluate("""() => {
          const cell = jupyterapp.shell.currentWidget.content.widgets[1];
          Object.defineProperty(cell, "parent", { get: () => null, set() {} });
        }""")
    lab.command("notebook:run-all-cells")
    expect(page.locator(".jp-OutputArea").get_by_text("42")).to_be_visible()


@pytest.mark.parametrize(
    ("path", "last"), [("exercises/mine.ipynb", QUIZ), ("notebooks/other.ipynb", "import os")]
)
def test_no_cell_runs_unasked_outside_a_lesson(lab, path, last):
    page = open_cells(lab, path, "above = 1", "above", last)
    expect(run_cell(page, 1)).to_contain_text("NameError")


@pytest.mark.parametrize("run", ["notebook:run-all-cells", "notebook:run-cell"])
def test_a_run_waits_for_a_slow_kernel_and_keeps_the_pictures_meanwhile(lab, run):
    startup = lab.folder.parent / "ipython/profile_default/startup"
    lay_out(startup, {"slow.py": "import time\ntime.sleep(4)"})
    name = f"notebooks/{run.partition(':')[2]}.ipynb"
    lay_out(lab.folder, {name: (lab.folder / START).read_bytes()})
    page = lab.open("exercises/03_board.ipynb")
    held, started = [], []
    page.route("**/checkpoints*", lambda route: held.append(route))  # The session waits for this.
    page.on("request", lambda sent: started.append((sent.method, sent.url.split("?")[0][-9:])))
    lab.command("docmanager:open", path=name)
    page.get_by_text("A still picture").first.click()
    page.evaluate("(name) => void jupyterapp.commands.execute(name)", run)

    expect(page.get_by_text("Python is loading")).to_be_visible()
    assert held
    page.unroute_all()  # That lets the held request go.
    expect(page.get_by_text("A still picture").first).to_be_visible()
    expect(page.locator(".ttt-clickable")).to_be_attached()
    expect(page.get_by_text("Python is loading")).to_have_count(0)
    assert started.count(("POST", "/sessions")) == 1
    (startup / "slow.py").unlink()


def test_a_click_made_while_the_computer_thinks_is_not_played(lab):
    source = """import time
from lldtictactoe import FirstFreeStrategy, Game, Player
from lldtictactoe.display.clickable import ClickableBoard

class Slow(FirstFreeStrategy):
    def choose(self, board, me):
        time.sleep(2)
        return super().choose(board, me)

ClickableBoard(lambda size, k: Game(o=Player(strategy=Slow())))"""
    page = open_cells(lab, "notebooks/slow.ipynb", source)
    lab.run_all()
    cell(page, 1, 1).click()
    cell(page, 2, 2).click()
    expect(cell(page, 0, 0)).to_have_text("O")
    cell(page, 2, 0).click()
    expect(cell(page, 0, 1)).to_have_text("O")
    expect(page.locator('.ttt-cell[data-mark="X"]')).to_have_count(2)
    expect(cell(page, 2, 0)).to_have_text("X")
