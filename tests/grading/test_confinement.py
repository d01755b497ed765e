"""Under `grade`, a student's code stays in its folder."""

import sys

import pytest

from lldtictactoe.classroom.kernel import confinement
from tests.classroom.hand_in import CHECK, OWN, contents, notebook, table
from tests.support import cli, lay_out

pytestmark = [
    pytest.mark.usefixtures("one_board"),
    pytest.mark.skipif(sys.platform != "linux", reason="only Linux confines"),
]


def graded(tmp_path, cells, *options):
    lay_out(tmp_path / "in", {"ann/3.ipynb": notebook(*cells, OWN, CHECK), "bob/mine.py": ""})
    result = cli("grade", tmp_path / "in", "--out", tmp_path / "out", *options)
    assert result.exit_code == 0, result.output
    return table(tmp_path / "out/grades.csv")[0]


def test_neither_a_notebook_nor_its_children_reach_anybodys_files(tmp_path):
    home = lay_out(tmp_path / "home", {"mine.py": "kept", "old/notes.txt": "kept"})
    before = contents(home)
    cells = [
        f"open('{tmp_path}/in/bob/mine.py').read()",
        f"%%writefile {home}/mine.py\nlost",
        f"import shutil\nshutil.rmtree('{home}/old')",
        f"!rm -r {home}/old; touch {home}/new",
    ]
    row = graded(tmp_path, cells)
    assert (row["status"], row["detail"].count("PermissionError")) == ("passed", 3)
    assert contents(home) == before


def test_ordinary_code_works_there_and_no_prompt_waits(tmp_path):
    cells = [
        "import multiprocessing, pathlib, tempfile\nmultiprocessing.Lock()",
        "tempfile.TemporaryFile().close()\n(pathlib.Path.home() / 'a').write_text('a')",
        "!python -c 'from lldtictactoe import Game' && touch ran",
        "open('ran').close()",
        "from getpass import getpass\ngetpass()",
    ]
    row = graded(tmp_path, cells)
    assert (row["status"], row["detail"].count(" raised ")) == ("passed", 1)
    assert "`getpass()` waits" in row["detail"]


def test_where_it_cannot_be_done_grade_stops_and_names_the_option(tmp_path, monkeypatch):
    lay_out(tmp_path / "in", {"ann/3.ipynb": notebook(OWN, CHECK)})
    with monkeypatch.context() as patch:
        patch.setattr(confinement, "sys", type("sys", (), {"platform": "darwin"}))
        result = cli("grade", tmp_path / "in", "--out", tmp_path / "out")
        assert (result.exit_code, "--unconfined" in result.output) == (1, True)
        graded(tmp_path, [f"open('{tmp_path}/made', 'w').close()"], "--unconfined")
    assert (tmp_path / "made").exists()


def test_submissions_that_students_could_read_are_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(confinement, "ROOTS", [tmp_path])
    lay_out(tmp_path, {"share/in/ann/3.ipynb": notebook(OWN, CHECK)})
    assert "Move it" in cli("grade", tmp_path / "share/in", "--out", tmp_path / "out").output
