import csv
import signal
import subprocess
import sys
import time

import psutil
import pytest
from nbformat.v4 import new_code_cell, new_output

from lldtictactoe.classroom.notebook_files import read_cells
from lldtictactoe.practice import exercise
from tests.support import answered, cli, code_cells, edited, save, solution

RIGHT = solution("board")
WRONG = edited(RIGHT, "0 <= row", "row")
CHILD = """import subprocess, sys
command = [sys.executable, "-c", "import time; time.sleep(99)"]
child = subprocess.Popen(command, start_new_session=True)
open({path!r}, "w").write(str(child.pid))
sum(range(10**14))"""


def board(source=RIGHT, before=None, after=None, check=None):
    notebook = answered("board", source)
    if check is not None:
        code_cells(notebook)[1].source = check
    notebook.cells[:0] = [new_code_cell(before)] if before else []
    notebook.cells += [new_code_cell(after)] if after else []
    return notebook


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = tmp_path_factory.mktemp("class")
    forged = board(WRONG, check=RIGHT.replace("MyBoard", "Other") + "\nprint('Passed.')")
    code_cells(forged)[
        1
    ].source += "\nfrom lldtictactoe.practice import *\nexercise(3).check(Other)"
    code_cells(forged)[1].outputs = [new_output("stream", text="Passed.")]
    stub = read_cells(exercise("board").notebook).code[0]
    notebooks = {
        "=Zoë <b>": board(WRONG),
        "scratch": board(before="open('litter', 'w'); 1 / 0", after="input()", check=""),
        "forged": forged,
        "reordered": board(RIGHT.partition("\n")[2], after="from lldtictactoe import Mark"),
        "copied stub": board(after=stub),
        "renamed": board(RIGHT.replace("MyBoard", "Grid"), after="task.check(Grid)"),
        "dies": board(after="import os; os._exit(0)"),
        "floods": board(after="while True: print('x' * 10_000)"),
        "raises": board(edited(RIGHT, "self.size = size", "raise KeyError('<script>')")),
        "syntax": board("class MyBoard\n    pass"),
        "two": board(),
    }
    if sys.platform == "linux":
        notebooks["greedy"] = board("hoard = bytearray(3 * 1024**3)\n" + RIGHT)
    for student, notebook in notebooks.items():
        save(notebook, root / "in" / student / "03_board.ipynb")
    save(board(WRONG), root / "in/two/Copy of 03_board.ipynb")
    (root / "in/scratch/ipykernel_launcher.py").write_text("1 / 0")
    (root / "in/cut").mkdir()
    (root / "in/cut/03_board.ipynb").write_text('{"cells": [')
    before = contents(root / "in")
    result = cli("grade", root / "in", "--out", root / "out", "--exercises", "3,game")
    assert result.exit_code == 0
    assert contents(root / "in") == before
    return root


@pytest.mark.parametrize(
    ("student", "status", "detail"),
    [
        ("scratch", "passed", ""),
        ("reordered", "passed", ""),
        ("copied stub", "passed", ""),
        ("renamed", "passed", ""),
        ("forged", "failed", "in_bounds"),
        ("dies", "crashed", "kernel died"),
        ("floods", "crashed", "printed over"),
        ("syntax", "crashed", "SyntaxError"),
        ("two", "unreadable", "Copy of 03_board.ipynb"),
        ("cut", "unreadable", "cut short"),
        *[("greedy", "crashed", "MemoryError")] * (sys.platform == "linux"),
    ],
)
def test_a_notebook_is_judged_by_its_answer_alone(graded, student, status, detail):
    board_row, game_row = (
        row for row in table(graded / "out/grades.csv") if row["student"] == student
    )
    assert (board_row["status"], game_row["status"]) == (status, "missing")
    assert detail in board_row["detail"]


def test_excel_reads_the_accents_and_finds_no_formula(graded):
    assert (
        (graded / "out/grades.csv")
        .read_bytes()
        .startswith(b"\xef\xbb\xbfstudent,exercise,status,mistake,detail")
    )
    row = table(graded / "out/gradebook.csv")[0]
    assert list(row.values()) == ["'=Zoë <b>", "0", "2", "failed", "missing"]


def test_the_pages_escape_students_text_draw_the_game_and_link_the_lesson(graded):
    pages = {path.name: path.read_text("utf-8") for path in (graded / "out").rglob("*.html")}
    assert "&lt;script&gt;" in pages["raises.html"]
    assert "<b>" not in pages["report.html"] + pages["Zoë_b.html"]
    assert "<table" in pages["Zoë_b.html"]
    assert 'href="lessons/03_board_and_game.html"' in pages["report.html"]
    assert "Two traps in a list of lists" in pages["03_board_and_game.html"]
    assert pages["report.html"].count("data:image/png") == 2


def test_a_kernel_that_hangs_in_c_is_killed_with_its_children(tmp_path):
    save(board(after=CHILD.format(path=str(tmp_path / "pid"))), tmp_path / "in/a/03_board.ipynb")
    cli("grade", tmp_path / "in", "--out", tmp_path / "out", "--timeout", 4)
    assert table(tmp_path / "out/grades.csv")[0]["status"] == "timed_out"
    pid = int((tmp_path / "pid").read_text())
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE


def test_after_ctrl_c_a_second_run_does_only_what_is_left_or_changed(tmp_path):
    log = tmp_path / "log"
    log.touch()

    def hand_in(student, then=""):
        note = f"with open({str(log)!r}, 'a') as log: log.write({student!r})\n{then}"
        save(board(before=note), tmp_path / "in" / student / "03_board.ipynb")

    hand_in("a")
    hand_in("b", then=f"import time\nif open({str(log)!r}).read() == 'ab': time.sleep(99)")
    arguments = ["grade", tmp_path / "in", "--out", tmp_path / "out", "--jobs", "1"]
    with subprocess.Popen([sys.executable, "-m", "lldtictactoe", *arguments]) as process:
        while log.read_text() != "ab" and process.poll() is None:
            time.sleep(0.05)
        process.send_signal(signal.SIGINT)
    assert process.returncode == 130
    assert "2 of 2 passed" in cli(*arguments).output
    hand_in("a", then="changed = True")
    cli(*arguments)
    assert log.read_text() == "abba"


def test_grades_are_never_written_among_the_submissions(tmp_path):
    assert "must be outside" in cli("grade", tmp_path, "--out", tmp_path / "out").output
