"""Each way in which plain nbval passes a broken lesson, tried in a real course folder."""

import re
import shutil
from xml.etree import ElementTree

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from lldtictactoe.display.facts import facts
from tests.support import cli, code_cells, edited, run_pytest, save

pytestmark = pytest.mark.slow

BROKEN_BUTTON = "import ipywidgets\nb = ipywidgets.Button()\nb.on_click(lambda _: 1 / 0)"
BROKEN_BOARD = """from lldtictactoe import Game
from lldtictactoe.display.clickable import ClickableBoard
Game.play = lambda *_: 1 / 0
board = ClickableBoard()"""
PLAIN_CHART = "import matplotlib.pyplot as plt\nplt.plot([1])\nplt.show()"

FONTS = """import logging
logging.getLogger("matplotlib.font_manager").warning(
    "Matplotlib is building the font cache; this may take a moment."
)"""
VERDICT = """from lldtictactoe.practice import check_game
from lldtictactoe.referee import faulty_games
check_game(faulty_games.DrawBeforeWin, "classic")"""
TAKES_THE_FIRST_PORT = """import socket
from jupyter_client.provisioning import LocalProvisioner

launch, squatter = LocalProvisioner.launch_kernel, socket.socket()

async def launch_late(self, *arguments, **options):
    if not squatter.getsockname()[1]:
        squatter.bind(("127.0.0.1", self.connection_info["shell_port"]))
        squatter.listen()
        open("taken", "w").close()
    return await launch(self, *arguments, **options)

LocalProvisioner.launch_kernel = launch_late
"""


def stored_verdict(status, mistake):
    data = {"text/plain": "Other words.", **facts("verdict", status=status, mistake=mistake)}
    return ran(VERDICT, new_output("execute_result", data))


def ran(source, *outputs, **options):
    return new_code_cell(source, execution_count=1, outputs=list(outputs), **options)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("course")
    cli("lab", folder, "--no-launch")
    lessons = folder / "notebooks"
    lesson = nbformat.read(lessons / "04_finding_a_win.ipynb", as_version=4)
    shutil.rmtree(lessons)

    lesson.cells = [
        cell for cell in lesson.cells if not re.search('1000|predict|heat_maps."', cell.source)
    ]
    cells = code_cells(lesson)
    chart = next(cell for cell in cells if "line_chart(" in cell.source)
    chart.source = edited(chart.source, "range(3, 20, 2)", "range(3, 22, 2)")
    stepper = next(cell for cell in cells if "step_counters(" in cell.source)
    stepper.source = edited(stepper.source, "00 01 11 02 22", "11 01 00 02 22")  # The same ending.
    save(lesson, lessons / "edited.ipynb")

    complaint = new_output(
        "stream", name="stderr", text="UsageError: Cell magic `%%nope` not found.\n"
    )
    ignored = {"metadata": {"tags": ["nbval-ignore-output"]}}
    holes = [new_code_cell("1 + 1"), ran("%%nope\n1 / 0", complaint), ran(BROKEN_BUTTON)]
    holes += [ran(PLAIN_CHART, **ignored), ran("b", **ignored)]
    save(new_notebook(cells=holes), lessons / "holes.ipynb")
    save(new_notebook(cells=[ran(BROKEN_BOARD)]), lessons / "board.ipynb")

    save(new_notebook(cells=[ran("1 / 0")]), lessons / "board.old-1.ipynb")
    stored = [("failed", "draw-before-win"), ("failed", None), ("crashed", "draw-before-win")]
    sound = [stored_verdict(*each) for each in stored]
    sound += [ran(FONTS), ran("1 + 1;  # Jupyter shows nothing.")]
    save(new_notebook(cells=sound), lessons / "sound.ipynb")
    (folder / "conftest.py").write_text(TAKES_THE_FIRST_PORT)

    output = run_pytest(folder, "--junitxml=report.xml").stdout
    cases = ElementTree.parse(folder / "report.xml").iter("testcase")
    failures = {
        (case.get("classname").split(".")[1], case.get("name")): case.find("failure").text
        for case in cases
        if case.find("failure") is not None
    }
    return {
        "output": output,
        "port taken": (folder / "taken").exists(),
        "chart": cells.index(chart),
        "stepper": cells.index(stepper),
    } | failures


def test_a_cell_that_was_never_run_fails(run):
    assert "no stored run" in run["holes", "Cell 0"]


def test_a_cell_with_an_unknown_magic_fails(run):
    assert "did not run" in run["holes", "Cell 1"]


def test_a_chart_whose_data_changed_fails(run):
    assert "outputs differ" in run["edited", f"Cell {run['chart']}"]


def test_a_change_deep_inside_a_widget_fails(run):
    assert "outputs differ" in run["edited", f"Cell {run['stepper']}"]


def test_a_broken_callback_that_no_cell_clicks_fails(run):
    assert "ZeroDivisionError" in run["holes", "Widgets"]
    assert "ZeroDivisionError" in run["board", "Widgets"]


def test_an_output_that_nbval_cannot_compare_gets_a_warning(run):
    assert "Cell 3: nbval ignores pixels" in run["output"]
    assert "Cell 4: nbval sees only the start" in run["output"]


def test_a_verdict_is_compared_by_its_status_and_its_mistake_alone(run):
    assert [("sound", f"Cell {n}") in run for n in range(3)] == [False, True, True]


def test_matplotlib_may_build_its_font_cache(run):
    assert ("sound", "Cell 3") not in run


def test_a_cell_may_hide_its_value_with_a_semicolon(run):
    assert ("sound", "Cell 4") not in run


def test_a_kernel_whose_port_was_taken_is_started_again(run):
    assert run["port taken"]
    assert "error" not in run["output"].splitlines()[-1]


def test_only_the_broken_cells_fail_and_each_names_its_notebook(run):
    assert "8 failed" in run["output"]
    assert "FAILED notebooks/holes.ipynb::Cell 0" in run["output"]
