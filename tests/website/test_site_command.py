"""What a site publishes, and what the command refuses. Nothing here opens a browser."""

import json

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from lldtictactoe.website import build
from lldtictactoe.website.published import own_files
from tests.classroom.hand_in import notebook
from tests.support import cli, lay_out

SECRET = "a learner wrote this"
DEFINITION = """from lldtictactoe.practice.exercises import Definition
DEFINITION = Definition("corners", print, "09_interfaces", [], "")"""
STUB, CHECK = "def corners(board):\n    raise NotImplementedError", "exercise(50).check(corners)"


def lesson(prose):
    return nbformat.writes(
        new_notebook(cells=[new_markdown_cell(prose), new_code_cell("import tools")])
    )


@pytest.fixture
def course(tmp_path):
    cli("lab", tmp_path / "course", "--no-launch")
    own = {
        "notebooks/10_mine.ipynb": lesson("# Mine\n![](pictures/a.png)"),
        "notebooks/pictures/a.png": "picture",
        "notebooks/tools.py": "",
        "exercises/50_corners.ipynb": notebook(STUB, CHECK),
        "exercises/definitions/corners.py": DEFINITION,
    }
    learners = {
        "notebooks/Untitled.ipynb": notebook(SECRET),
        "notebooks/07_undo.ipynb": lesson(f"# {SECRET}"),
        "notebooks/copy.ipynb": lesson(f"# Design Tic-Tac-Toe\n{SECRET}"),
        "notebooks/10_mine.old-1.ipynb": lesson(f"# {SECRET}"),
        "exercises/03_board.ipynb": notebook(SECRET),
        "exercises/game.py": SECRET,
        "exercises/solutions/corners.py": SECRET,
        "exercises/interview-attempts/attempt-1.json": SECRET,
    }
    return lay_out(tmp_path / "course", own | learners)


@pytest.mark.slow
def test_a_site_has_the_courses_own_files_and_nothing_of_a_learners(course, tmp_path):
    out = lay_out(tmp_path / "site", {".git/HEAD": "kept"})
    assert cli("site", out, "--course", course).exit_code == 0
    wanted = ["notebooks/10_mine.ipynb", "notebooks/pictures/a.png", "exercises/50_corners.ipynb"]
    wanted.append("notebooks/tools.py")
    assert all((out / "files" / name).is_file() for name in wanted)
    assert not [path for path in out.glob("files/**/*.*") if SECRET in path.read_text("utf-8")]

    page = json.loads((out / "jupyter-lite.json").read_bytes())["jupyter-config-data"]
    [kernel] = page["litePluginSettings"].values()
    assert "pyodideUrl" not in kernel
    assert "matplotlib" in kernel["loadPyodideOptions"]["packages"]

    assert cli("site", out).exit_code == 0
    assert not (out / "files/notebooks/10_mine.ipynb").exists()
    assert (out / ".git/HEAD").read_text() == "kept"


@pytest.mark.parametrize(
    "cells",
    [
        ["def corners(board):\n    return True"],
        ["def corners(board):\n    size = board.size\n    raise NotImplementedError"],
        [STUB, "def draft(board):\n    return True"],
        [STUB, "corners = lambda board: True"],
        [STUB, "def corners(:"],
    ],
)
def test_an_own_exercise_with_any_work_in_it_is_left_out(course, cells):
    lay_out(course, {"exercises/50_corners.ipynb": notebook(*cells, CHECK)})
    found = own_files(course)
    assert "exercises/50_corners.ipynb" not in found.contents
    assert found.left_out[0].startswith("50_corners is left out")


def test_a_folder_that_holds_other_files_is_never_written_to(course):
    result = cli("site", course)
    assert (result.exit_code, "holds other files" in result.output) == (1, True)


def test_a_folder_that_is_no_pyodide_is_refused(tmp_path):
    result = cli("site", tmp_path / "site", "--pyodide", tmp_path)
    assert ("no unpacked Pyodide" in result.output, (tmp_path / "site").exists()) == (True, False)


def test_without_the_extra_the_command_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setattr(build, "find_spec", lambda name: None)
    assert 'pip install ".[site]"' in cli("site", tmp_path / "site").output
