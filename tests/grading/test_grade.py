"""The `grade` command, from a download to its outputs."""

import errno
import re
import shutil
from pathlib import Path

import pytest

from lldtictactoe.classroom.kernel.report import Flag
from lldtictactoe.problems.problem import EXERCISES
from tests.classroom.hand_in import (
    CHECK,
    OWN,
    STUB,
    WRONG,
    contents,
    notebook,
    table,
    work_on,
    zipped,
)
from tests.support import cli, edited, lay_out, solution

pytestmark = pytest.mark.usefixtures("one_board")

COUNTERS = [solution("counters"), "exercise(5).check(MyCounters)"]
CLASS = {
    "ann_1_11_homework.ipynb": notebook(OWN, CHECK, *COUNTERS),
    "bob_LATE_2_12_03_board.ipynb": notebook("from mine import MyBoard", CHECK),
    "bob_LATE_2_13_mine.py": OWN.replace("_marks", "_cells"),
    "=Zoë <b>_3_14_03_board.ipynb": notebook(WRONG, CHECK),
    "con_4_15_03_board.ipynb": work_on("board", edited(OWN, "self.size = size", "{}['<script>']")),
    "cut_5_16_03_board.ipynb": '{"cells": [',
    "pdf_6_17_essay.pdf": "",
}
ROSTER = "Student,ID,Section\n" + "".join(
    f"{name},{number},A\n"
    for number, name in enumerate(["Ann", "Bob", "=Zoë <b>", "Con", "Cut", "Pdf", "Nil"], start=1)
)


@pytest.fixture(scope="module")
def graded(tmp_path_factory):
    root = lay_out(tmp_path_factory.mktemp("class"), {"in.zip": zipped(CLASS), "r.csv": ROSTER})
    options = ["--roster", root / "r.csv", "--points", "3=2,counters=0.5"]
    result = cli("grade", root / "in.zip", "--out", root / "out", *options)
    assert result.output.index("Students: 7.") < result.output.index("3 of 14 passed")
    return root / "out"


@pytest.fixture(scope="module")
def pages(graded):
    return {path.stem: path.read_text("utf-8") for path in graded.rglob("*.html")}


def test_every_student_has_a_row_for_every_exercise(graded):
    rows = table(graded / "grades.csv")
    assert {row["student"]: row["status"] for row in rows[::2]} == {
        "'=Zoë <b>": "failed",
        "Ann": "passed",
        "Bob": "passed",
        "Con": "crashed",
        "Cut": "unreadable",
        "Nil": "missing",
        "Pdf": "missing",
    }
    assert [row["student"] for row in rows[1::2] if row["status"] != "missing"] == ["Ann"]


def test_the_released_columns_stay_and_excel_reads_the_accents(graded):
    start = b"\xef\xbb\xbfstudent,exercise,status,mistake,detail\r\n"
    assert (graded / "grades.csv").read_bytes().startswith(start)
    row = table(graded / "gradebook.csv")[0]
    assert list(row.values())[:6] == ["'=Zoë <b>", "0", "2", "failed", "missing", "3"]


def test_the_points_go_back_to_the_platform_whatever_is_late_or_flagged(graded):
    points = [row["Tic-Tac-Toe points"] for row in table(graded / "upload.csv")]
    assert points == ["2.5", "2", "0", "0", "", "", ""]
    _, ann, bob, *_ = table(graded / "gradebook.csv")
    assert (ann["late"], bob["late"]) == ("", "03_board")
    assert bob["flags"].startswith("03_board") and "Ann" in bob["flags"]
    assert f"05_counters: {Flag.SHIPPED_SOLUTION}" in ann["flags"]


def test_only_the_instructor_sees_a_flag(pages):
    assert "same as the answer of Ann" in pages["report"]
    assert "Ann" not in pages["Bob"]


def test_a_students_page_stands_alone(pages):
    assert "notebooks/03_board_and_game.ipynb" in pages["Zoë_b"]
    assert "<table" in pages["Zoë_b"]
    assert "href" not in pages["Zoë_b"]


def test_a_file_that_was_not_graded_is_named_to_both(pages):
    assert all("pdf_6_17_essay.pdf" in pages[name] for name in ("report", "Pdf"))


def test_students_text_stays_text_and_no_page_has_a_name_that_windows_reserves(pages):
    assert "&lt;script&gt;" in pages["Con_"]
    assert "<b>" not in pages["report"] + pages["Zoë_b"]


def test_a_dry_run_shows_every_file_and_writes_nothing(tmp_path):
    before = contents(lay_out(tmp_path / "in", CLASS).parent)
    output = cli("grade", tmp_path / "in", "--out", tmp_path / "out", "--dry-run").output
    rows = [line.split() for line in output.splitlines()]
    assert ["ann", "ann_1_11_homework.ipynb", "03_board,", "05_counters"] in rows
    assert all(name in output for name in CLASS)
    assert contents(tmp_path) == before


@pytest.fixture
def last_run(tmp_path):
    lay_out(tmp_path / "in", {f"{name}/3.ipynb": notebook(STUB, CHECK) for name in ("ann", "bob")})
    cli("grade", tmp_path / "in", "--out", tmp_path / "out")
    shutil.rmtree(tmp_path / "in/bob")
    return tmp_path / "out"


def test_our_stale_pages_go_and_no_other_file(last_run):
    shutil.copy(last_run / "feedback/bob.html", last_run / "feedback/kept.html")
    cli("grade", last_run.parent / "in", "--out", last_run)
    assert {path.name for path in last_run.glob("feedback/*")} == {"ann.html", "kept.html"}


def test_a_full_disk_gets_one_line_and_leaves_the_last_run_whole(last_run, monkeypatch):
    before, write = contents(last_run), Path.write_bytes

    def fill(path, data):
        if "report" in path.name:
            write(path, data[:10])
            raise OSError(errno.ENOSPC, "No space left on device")
        write(path, data)

    monkeypatch.setattr(Path, "write_bytes", fill)
    result = cli("grade", last_run.parent / "in", "--out", last_run)
    assert result.output.endswith("report.html: No space left on device.\n")
    assert (result.exit_code, contents(last_run)) == (1, before)


def test_a_file_that_is_open_in_excel_leaves_the_last_run_whole(last_run, monkeypatch):
    before, replace = contents(last_run), Path.replace

    def as_on_windows(draft, path):
        if Path(path).name == "gradebook.csv":
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(draft, path)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    result = cli("grade", last_run.parent / "in", "--out", last_run)
    assert "gradebook.csv: Access is denied. Is it open" in result.output
    assert (result.exit_code, contents(last_run)) == (1, before)


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--out", "in/out"], "must be outside"),
        (["--out", ".", "--roster", "gradebook.csv"], "would be overwritten"),
        (["--out", "."], "not from an earlier run"),
        (["--out", "gradebook.csv/out"], "cannot use"),
        (["--dry-run", "--points", "3=lots"], "such as 3=2"),
        (["--dry-run", "--points", "4=1"], "not assigned"),
        (["--dry-run", "--course", "in"], "no exercises of its own"),
    ],
)
def test_a_bad_option_is_refused_before_any_grading(tmp_path, monkeypatch, options, words):
    monkeypatch.chdir(lay_out(tmp_path, {"in/a/3.ipynb": work_on(3), "gradebook.csv": ROSTER}))
    result = cli("grade", "in", *options)
    assert (result.exit_code, words in result.output) == (1, True)


def test_connect_four_is_judged_as_such_without_its_folder(tmp_path):
    model = (EXERCISES / "solutions/interview/connect_four/classic.py").read_text("utf-8")
    lay_out(tmp_path, {"in/ann/game.py": model})
    cli("grade", tmp_path / "in", "--out", tmp_path / "out", "--exercises", "connect-four")
    [row] = table(tmp_path / "out/gradebook.csv")
    assert float(row["points"]) >= 0.2


def test_a_kit_earns_its_points_stage_by_stage_and_is_reviewed(tmp_path):
    model = (EXERCISES / "solutions/interview/classic.py").read_text("utf-8")
    lay_out(tmp_path, {"in/ann_1_2_game-1.py": model})
    cli("grade", tmp_path / "in", "--out", tmp_path / "out", "--points", "interview=10")
    [row] = table(tmp_path / "out/gradebook.csv")
    assert (row["points"], row["flags"]) == ("6", f"interview: {Flag.SHIPPED_SOLUTION}")
    page = (tmp_path / "out/feedback/ann.html").read_text("utf-8")
    wanted = ["Design review", "<p>Points: 6 of 10.", "stage that failed is <code", "07_undo.ipynb"]
    assert [words for words in wanted if words not in page] == []
    assert re.search(r'"sign [^>]*>6<', (tmp_path / "out/report.html").read_text("utf-8"))


def test_all_that_a_student_sent_is_there_for_their_notebook_and_their_kit(tmp_path):
    model = (EXERCISES / "solutions/interview/classic.py").read_text("utf-8")
    files = {"ex/03.ipynb": notebook("%run ../mine.ipynb", CHECK), "mine.ipynb": notebook(OWN)}
    files |= {"ttt/game.py": "from ttt.rules import new_game", "ttt/rules.py": model}
    lay_out(tmp_path, {"in/ann.zip": zipped(files | {"ttt/__init__.py": ""})})
    result = cli("grade", tmp_path / "in", "--out", tmp_path / "out", "--exercises", "3,interview")
    assert table(tmp_path / "out/gradebook.csv")[0]["points"] == "1.6"
    assert "Not graded" not in result.output
