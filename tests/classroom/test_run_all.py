"""The result of a notebook is what it shows on Run All."""

import subprocess
import sys
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from lldtictactoe.classroom.judging import Job, judge_all
from lldtictactoe.classroom.kernel.likeness import PACKAGES_OWN, SHIPPED_SOLUTION
from tests.classroom.hand_in import CHECK, OWN, RIGHT, STUB, WRONG, notebook
from tests.support import edited, lay_out

pytestmark = pytest.mark.usefixtures("one_board")

IMPORT = "from lldtictactoe import Mark"
LOOP = "while True: pass"
FLOOD = "while True: print('x' * 10_000)"
GRID, CHECK_GRID = OWN.replace("MyBoard", "Grid"), CHECK.replace("MyBoard", "Grid")
CHECK_PACKAGES = "from lldtictactoe import Board\n" + CHECK.replace("MyBoard", "Board")


def lacking_import(source):
    return edited(source, IMPORT, "").replace("def __init__", "empty = Mark\n    def __init__")


CASES = {
    "wrong draft above": ([lacking_import(WRONG), OWN, CHECK], "passed", "cell 1 (`class"),
    "right draft above": ([lacking_import(OWN), WRONG, CHECK], "failed", "raised NameError"),
    "model answer below": ([WRONG, CHECK, RIGHT], "failed", "defines `MyBoard` again"),
    "model in the check cell": ([WRONG, f"{CHECK}\n{RIGHT}"], "failed", "in_bounds"),
    "stub below": ([OWN, CHECK, STUB], "passed", "That definition was not judged"),
    "scratch below": ([OWN, CHECK, LOOP, FLOOD, "import os; os._exit(0)"], "passed", ""),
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
    "import below": ([lacking_import(OWN), CHECK, IMPORT, LOOP], "passed", ""),
    "answer below the stub": ([STUB, CHECK, OWN, LOOP], "passed", "Move it above the check"),
    "answer below a draft": ([lacking_import(WRONG), CHECK, OWN], "passed", "Move it above"),
    "only scratch": (["1 + 1", STUB, CHECK], "not_started", "NotImplementedError"),
    "the fix did not run": ([WRONG, f"import none\n{OWN}", CHECK], "crashed", "cell 2 (`class"),
    "syntax": ([STUB, "class MyBoard\n  pass", CHECK], "crashed", "expected ':', on line 1."),
    "star import": ([STUB, "from none import *", CHECK], "crashed", "ModuleNotFoundError"),
    "error after the class": ([f"{OWN}\n1 / 0", CHECK], "passed", "ZeroDivisionError"),
    "helper package": (["from mine.board import MyBoard", CHECK], "passed", ""),
    "dies": ([OWN, "import os; os._exit(0)", CHECK], "crashed", "cell 2 (`import os"),
    "floods": ([OWN, FLOOD, CHECK], "crashed", "10_000)`) printed over 20 MB"),
    "solution": ([RIGHT.replace("_marks", "grid") + "# Mine.", CHECK], "passed", ""),
    "package's": (["from lldtictactoe import Board as MyBoard", CHECK], "passed", ""),
    "subclass": (
        [STUB, "from lldtictactoe import *\nclass MyBoard(Board): ...", CHECK],
        "passed",
        "",
    ),
}
if sys.platform == "linux":
    CASES["greedy"] = ([f"bytearray(3 << 30)\n{OWN}", CHECK], "crashed", "`) raised MemoryError")


@pytest.fixture(scope="module")
def judgements(tmp_path_factory):
    files = {f"{name}.ipynb": notebook(*cells) for name, (cells, _, _) in CASES.items()}
    files |= {"mine/board.py": OWN, "IPython.py": "1 / 0", "json.py": "1 / 0"}
    folder = lay_out(tmp_path_factory.mktemp("notebooks"), files)
    jobs = [Job("03_board", folder / f"{name}.ipynb") for name in CASES]
    return {job.path.stem: judgement for job, judgement in judge_all(jobs, 90).items()}


@pytest.mark.slow
@pytest.mark.parametrize("name", CASES)
def test_the_answer_is_judged_as_it_stands_at_the_check(judgements, name):
    _, status, words = CASES[name]
    result = judgements[name].verdict
    assert (result.status, words in result.message) == (status, True), result.message
    assert judgements[name].finished or name == "dies"


@pytest.mark.slow
def test_only_borrowed_answers_are_flagged(judgements):
    flags = {name: judgement.flags for name, judgement in judgements.items() if judgement.flags}
    assert flags == {
        "solution": [SHIPPED_SOLUTION],
        "package's": [PACKAGES_OWN],
        "subclass": [PACKAGES_OWN],
    }


@pytest.mark.slow
def test_a_fingerprint_ignores_names_and_files_but_not_logic(judgements):
    same = {judgements[name].fingerprint for name in ("renamed", "helper package", "no check")}
    assert len(same) == 1
    assert same.isdisjoint(judgements[name].fingerprint for name in ("solution", "printed pass"))


@pytest.mark.parametrize("release", ["4da1ac6", "a3dd66f"])
def test_no_untouched_notebook_of_a_release_is_taken_for_work(tmp_path, release):
    archive = subprocess.check_output(
        ["git", "archive", "--format=zip", release, "exercises"], cwd=Path(__file__).parents[2]
    )
    ZipFile(BytesIO(archive)).extractall(tmp_path)
    jobs = [Job(path.stem, path) for path in tmp_path.glob("exercises/[0-9]*.ipynb")]
    details = {judgement.verdict.message for judgement in judge_all(jobs, 90).values()}
    assert details == {"Not started. The code of the answer has not been changed."}
