"""What `check` makes of copies, exports and files of classes."""

import json
import os

import pytest

from tests.classroom.hand_in import CHECK, OWN, STUB, WRONG, notebook
from tests.support import cli, lay_out

pytestmark = pytest.mark.usefixtures("one_board")


@pytest.mark.parametrize(("original", "age"), [(STUB, 0), (WRONG, 60)], ids=["untouched", "older"])
def test_of_two_copies_the_latest_work_is_judged_and_named(tmp_path, original, age):
    lay_out(tmp_path, {"03_board-Copy1.ipynb": notebook(OWN, CHECK)})
    path = lay_out(tmp_path, {"03_board.ipynb": notebook(original, CHECK)}) / "03_board.ipynb"
    os.utime(path, (0, path.stat().st_mtime - age))
    output = cli("check", tmp_path).output
    assert "1 of 1 passed" in output
    assert "03_board-Copy1.ipynb was judged" in output


def test_an_export_of_a_notebook_is_told_what_to_hand_in(tmp_path):
    result = cli("check", lay_out(tmp_path, {"hw.py": OWN + CHECK}) / "hw.py")
    assert (result.exit_code, "hand in, the .ipynb" in result.output) == (1, True)


def test_a_file_of_classes_gets_an_adapter_to_fill_in(tmp_path):
    source = "class Match:\n    def move(self, row, col):\n        pass"
    result = cli("check", lay_out(tmp_path, {"mygame.py": source}) / "mygame.py", "--json")
    [row] = json.loads(result.output)
    assert (row["status"], "def new_game" in row["message"]) == ("not_started", True)


def test_a_kit_that_has_been_started_points_to_the_review(tmp_path):
    lay_out(tmp_path, {"game.py": "def new_game(size, k): return 1"})
    assert "lldtictactoe review" in cli("check", tmp_path).output


def test_a_file_of_classes_is_not_taken_for_a_console_program_for_being_utf_16(tmp_path):
    source = "class Match:\n    def move(self, row, col):\n        pass".encode("utf-16")
    result = cli("check", lay_out(tmp_path, {"mygame.py": source}) / "mygame.py", "--json")
    assert "def new_game" in json.loads(result.output)[0]["message"]
