"""An instructor's own exercise, exactly as the instructors' page shows it."""

import json
import re
from pathlib import Path

import pytest

from lldtictactoe.practice import exercise
from tests.classroom.hand_in import notebook, table
from tests.support import cli, edited, lay_out

PAGE = (Path(__file__).parents[2] / "docs/instructors.md").read_text("utf-8")
DEFINITION, STUB, CHECK, RIGHT = re.findall(r"(?s)```python\n(.*?)```", PAGE)
WRONG = edited(RIGHT, "board.size - 1", "2")


@pytest.fixture
def course(tmp_path):
    cli("lab", tmp_path / "course", "--no-launch")
    files = {"definitions/corners.py": DEFINITION, "50_corners.ipynb": notebook(STUB, CHECK)}
    return lay_out(tmp_path / "course/exercises", files).parent


def test_its_notebook_finds_it_with_hints_and_no_solution(course, monkeypatch):
    monkeypatch.chdir(course / "exercises")
    task = exercise("50_corners")
    assert "The last row" in task.hint().text
    assert "without its solution" in task.solution().text


@pytest.mark.parametrize(("original", "copy"), [(RIGHT, STUB), (STUB, RIGHT)], ids=["own", "copy"])
def test_check_judges_it_with_the_rest_wherever_it_was_solved(course, original, copy):
    files = {"50_corners.ipynb": original, "50_corners-Copy1.ipynb": copy}
    lay_out(course / "exercises", {name: notebook(cell, CHECK) for name, cell in files.items()})
    rows = json.loads(cli("check", course, "--json").output)
    assert [row["exercise"] for row in rows if row["status"] == "passed"] == ["50_corners"]


def test_grade_uses_the_instructors_definition_and_never_a_students(course, tmp_path):
    files = {"ann/hw.ipynb": notebook(RIGHT, CHECK)}
    files["bob/hw.ipynb"] = notebook("import definitions", WRONG, CHECK)
    files["bob/definitions/corners.py"] = edited(DEFINITION, "    guarded(try_boards)\n", "")
    cli("grade", lay_out(tmp_path / "in", files), "--course", course, "--out", tmp_path / "out")
    assert [row["status"] for row in table(tmp_path / "out/grades.csv")] == ["passed", "failed"]


def test_a_student_cannot_read_its_solution_and_is_flagged_for_matching_it(course, tmp_path):
    solution = lay_out(course, {"exercises/solutions/corners.py": RIGHT}) / "exercises/solutions"
    files = {"ann/hw.ipynb": notebook(f"open('{solution}/corners.py')", RIGHT, CHECK)}
    cli("grade", lay_out(tmp_path / "in", files), "--course", course, "--out", tmp_path / "out")
    assert "PermissionError" in table(tmp_path / "out/grades.csv")[0]["detail"]
    assert "solution" in table(tmp_path / "out/gradebook.csv")[0]["flags"]


@pytest.mark.parametrize(("source", "words"), [("1 / 0", "ZeroDivision"), ("", "must set")])
def test_a_broken_definition_is_named(course, source, words):
    lay_out(course, {"exercises/definitions/corners.py": source})
    output = cli("check", course / "exercises/50_corners.ipynb").output
    assert "corners.py" in output
    assert words in output
