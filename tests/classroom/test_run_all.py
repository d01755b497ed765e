"""The result of a notebook is what it shows on Run All."""

import subprocess
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import nbformat
import pytest

from lldtictactoe.classroom.judging import Job, judge_all
from lldtictactoe.classroom.kernel import copies
from lldtictactoe.classroom.kernel.report import Flag
from lldtictactoe.classroom.recognising import UNCHANGED
from lldtictactoe.running.failure import Status
from lldtictactoe.running.verdict import Verdict
from tests.classroom.hand_in import CHECK, OWN, RIGHT, STUB, WRONG, contents, notebook
from tests.support import edited, lay_out

pytestmark = pytest.mark.usefixtures("one_board")

IMPORT = "from lldtictactoe import Mark"
FLOOD = "while True: print('x' * 10_000)"
GRID, CHECK_GRID = OWN.replace("MyBoard", "Grid"), CHECK.replace("MyBoard", "Grid")
CHECK_PACKAGES = "from lldtictactoe import Board\n" + CHECK.replace("MyBoard", "Board")
FROM_MINE = "from mine.board import MyBoard"
IMPORT_GRID = "import grid\nclass MyBoard(grid.MyBoard): ..."
EDITS_A_HELPER = [
    f"%%writefile grid.py\n{OWN}",
    IMPORT_GRID,
    CHECK,
    f"%%writefile grid.py\n{WRONG}",
]
RELOAD = f"import importlib\nimportlib.reload(grid)\n{IMPORT_GRID}"


def lacking_import(source):
    return edited(source, IMPORT, "").replace("def __init__", "empty = Mark\n    def __init__")


CASES = {
    "wrong draft above": ([lacking_import(WRONG), OWN, CHECK], "passed", "cell 1 (`class"),
    "right draft above": ([lacking_import(OWN), WRONG, CHECK], "failed", "raised NameError"),
    "model answer below": ([WRONG, CHECK, RIGHT], "failed", "defines `MyBoard` again"),
    "model in the check cell": ([WRONG, f"{CHECK}\n{RIGHT}"], "failed", "in_bounds"),
    "stub below": ([OWN, CHECK, STUB], "passed", "That definition was not judged"),
    "flood below": ([OWN, CHECK, FLOOD], "passed", "printed over 20 MB"),
    "death below": ([WRONG, CHECK, "import os; os._exit(0)"], "failed", "cell 3 (`import os"),
    "death before the fix": ([WRONG, CHECK, "import os; os._exit(0)", OWN, CHECK], "crashed", ""),
    "check in a string": ([OWN, CHECK, WRONG, f"'''{CHECK}'''"], "passed", ""),
    "check under if False": ([OWN, CHECK, WRONG, "if False: task.check(MyBoard)"], "passed", ""),
    "aliased check": ([WRONG, CHECK, "judge = task.check", GRID, "judge(Grid)"], "passed", ""),
    "aliased and wrong": (
        [OWN, f"{CHECK}\njudge = task.check", WRONG, "judge(MyBoard)"],
        "failed",
        "",
    ),
    "kernel's magic": ([f"%autosave 60\n{OWN}", CHECK], "passed", ""),
    "last value": ([GRID, "Grid", "MyBoard = _", CHECK], "passed", ""),
    "awaits": ([f"import asyncio\nawait asyncio.sleep(0)\n{OWN}", CHECK], "passed", ""),
    "runs a notebook": (["%run mine/classes.ipynb", CHECK], "passed", ""),
    "folder above": (
        ["import sys; sys.path.append('..')\nfrom above import MyBoard", CHECK],
        "passed",
        "",
    ),
    "data above": (["exec(open('../../data/board.txt').read())", CHECK], "passed", ""),
    "pattern above": (
        ["import glob\nexec(open(glob.glob('../ab*.py')[0]).read())", CHECK],
        "passed",
        "",
    ),
    "helper edited": ([*EDITS_A_HELPER, CHECK], "crashed", "grid.py has changed"),
    "helper reloaded": ([*EDITS_A_HELPER, RELOAD, CHECK], "failed", "in_bounds"),
    "imported twice": ([FROM_MINE, f"{FROM_MINE}\n1 / 0", CHECK], "passed", "ZeroDivisionError"),
    "import did not run": ([OWN, "from none import MyBoard", CHECK], "crashed", "did not run"),
    "changes files": (
        ["!rm -r mine ../above.py", "%%writefile json.py\nnew", OWN, CHECK],
        "passed",
        "",
    ),
    "helper too large": (["from huge import MyBoard", CHECK], "crashed", "and the limit is 1 MB"),
    "conflict": (
        [f"<<<<<<< HEAD\n{OWN}\n=======\n>>>>>>> main", CHECK],
        "crashed",
        "git's conflict",
    ),
    "Ctrl-C": ([f"import signal\nsignal.raise_signal(signal.SIGINT)\n{OWN}", CHECK], "passed", ""),
    "the last check counts": ([WRONG, CHECK, OWN, CHECK], "passed", ""),
    "flood between two checks": ([OWN, CHECK, FLOOD, CHECK], "passed", "cell 3 (`while"),
    "exit above": ([OWN, "exit()", CHECK], "passed", "cell 2 (`exit()`) raised SystemExit"),
    "asks for ever": (
        [f"{OWN}\nwhile True:\n  try: input()\n  except Exception: pass", CHECK],
        "passed",
        "`input()` waits",
    ),
    "magics": ([f"%matplotlib inline\n%pip install none\n!echo hi\n{OWN}", CHECK], "passed", ""),
    "written to a file": (
        [f"%%writefile grid.py\n{OWN}", "from grid import MyBoard", CHECK],
        "passed",
        "",
    ),
    "error with no words": (["raise KeyError(10**5000)", OWN, CHECK], "passed", "KeyError"),
    "renamed": ([STUB, GRID, CHECK_GRID], "passed", ""),
    "renamed and broken": ([STUB, f"import none\n{GRID}", CHECK_GRID], "crashed", "'none'"),
    "no check": ([OWN, "print('done')"], "passed", ""),
    "printed pass": ([WRONG, "print('Passed.')"], "failed", ""),
    "checks the package's": ([WRONG, CHECK_PACKAGES], "failed", "in_bounds"),
    "import below": ([lacking_import(OWN), CHECK, IMPORT], "passed", ""),
    "answer below the stub": ([STUB, CHECK, OWN], "passed", "Move it above the check"),
    "answer below a draft": ([lacking_import(WRONG), CHECK, OWN], "passed", "Move it above"),
    "only scratch": (["1 + 1", STUB, CHECK], "not_started", "NotImplementedError"),
    "the fix did not run": ([WRONG, f"import none\n{OWN}", CHECK], "crashed", "cell 2 (`class"),
    "syntax": ([STUB, "class MyBoard\n  pass", CHECK], "crashed", "expected ':', on line 1."),
    "star import": ([STUB, "from none import *", CHECK], "crashed", "ModuleNotFoundError"),
    "error after the class": ([f"{OWN}\n1 / 0", CHECK], "passed", "ZeroDivisionError"),
    "helper package": ([FROM_MINE, CHECK], "passed", ""),
    "dies": ([OWN, "import os; os._exit(0)", CHECK], "crashed", "cell 2 (`import os"),
    "floods": ([OWN, FLOOD, CHECK], "crashed", "10_000)`) printed over 20 MB"),
    "solution": ([RIGHT.replace("_marks", "grid") + "# Mine.", CHECK], "passed", ""),
    "package's": (["from lldtictactoe import Board as MyBoard", CHECK], "passed", ""),
    "subclass": (
        [STUB, "from lldtictactoe import *\nclass MyBoard(Board): ...", CHECK],
        "passed",
        "",
    ),
    "greedy child": (
        [f"!python -c \"import time; held = b'x' * (3 << 30); time.sleep(5)\"\n{OWN}", CHECK],
        "crashed",
        "ran out of memory",
    ),
    "greedy": ([f"held = b'x' * (3 << 30)\n{OWN}", CHECK], "crashed", "ran out of memory"),
}


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    files = {f"{name}.ipynb": notebook(*cells) for name, (cells, _, _) in CASES.items()}
    files |= {"mine/board.py": OWN, "IPython.py": "1 / 0", "json.py": "1 / 0"}
    files |= {"mine/classes.ipynb": notebook(OWN), "huge.py": OWN + "#" * 1_000_000}
    home = lay_out(tmp_path_factory.mktemp("home"), {"course/above.py": OWN, "data/board.txt": OWN})
    folder = lay_out(home / "course/exercises", files)
    before = contents(home)
    reports = judge_all([Job("03_board", folder / f"{name}.ipynb") for name in CASES], 90)
    assert contents(home) == before
    return {job.path.stem: report for job, report in reports.items()}


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_the_answer_is_judged_as_it_stands_at_the_check(reports, name):
    _, status, words = CASES[name]
    result = reports[name].verdict
    assert (result.status, words in result.message) == (status, True), result.message


@pytest.mark.slow
def test_only_borrowed_answers_are_flagged(reports):
    flags = {name: report.flags for name, report in reports.items() if report.flags}
    assert flags == {
        "solution": [Flag.SHIPPED_SOLUTION],
        "package's": [Flag.PACKAGES_OWN],
        "subclass": [Flag.PACKAGES_OWN],
    }


@pytest.mark.slow
def test_a_fingerprint_ignores_names_and_files_but_not_logic(reports):
    same = {reports[name].fingerprint for name in ("renamed", "helper package", "no check")}
    assert len(same) == 1
    assert same.isdisjoint(reports[name].fingerprint for name in ("solution", "printed pass"))


@pytest.mark.parametrize("release", ["4da1ac6", "a3dd66f"])
def test_no_untouched_notebook_of_a_release_is_taken_for_work(tmp_path, release):
    archive = subprocess.check_output(
        ["git", "archive", "--format=zip", release, "exercises"], cwd=Path(__file__).parents[2]
    )
    ZipFile(BytesIO(archive)).extractall(tmp_path)
    jobs = [Job(path.stem, path) for path in tmp_path.glob("exercises/[0-9]*.ipynb")]
    verdicts = {report.verdict for report in judge_all(jobs, 90).values()}
    assert verdicts == {Verdict.of(Status.NOT_STARTED, UNCHANGED)}


@pytest.mark.parametrize("kind", ["markdown", "raw"])
def test_an_answer_in_a_cell_that_never_runs_is_told_so(tmp_path, kind):
    saved = nbformat.reads(notebook(OWN, CHECK), as_version=4)
    saved.cells[0] = getattr(nbformat.v4, f"new_{kind}_cell")(OWN)
    nbformat.write(saved, tmp_path / "a.ipynb")
    [report] = judge_all([Job("03_board", tmp_path / "a.ipynb")], 90).values()
    assert (report.verdict.status, "Markdown" in report.verdict.reason) == ("not_started", True)


def test_a_notebook_with_conflict_markers_is_told_so(tmp_path):
    lay_out(tmp_path, {"a.ipynb": notebook(OWN, CHECK).replace("\n", "\n<<<<<<< HEAD\n", 1)})
    [report] = judge_all([Job("03_board", tmp_path / "a.ipynb")], 90).values()
    assert "git's conflict markers" in report.verdict.message


def test_a_file_past_the_limit_is_named_only_if_the_code_needs_it(tmp_path, monkeypatch):
    monkeypatch.setattr(copies, "MOST_FILES", 1)
    lay_out(tmp_path, {"a.py": "", "b.py": "", "first.py": "import second", "second.py": ""})
    found = copies.copies_of([(path.name, path) for path in tmp_path.iterdir()], "import first")
    assert list(found.contents) == ["first.py"]
    assert ["second.py" in reason for reason in found.left_out] == [True]
