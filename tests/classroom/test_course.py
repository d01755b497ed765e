import json
import os

import pytest

from lldtictactoe.practice.exercises import exercise, exercise_names
from tests.support import answered, cli, code_cells, edited, run_pytest, save, solution


@pytest.fixture
def course(tmp_path):
    cli("lab", tmp_path / "my course", "--no-launch")
    return tmp_path / "my course"


def test_lab_copies_the_course_without_the_solutions(course):
    assert (course / "notebooks/follow_ups/two_phones.ipynb").is_file()
    assert [path.name for path in course.rglob("*.py")] == ["game.py"]


def test_pytest_on_the_folder_collects_the_lessons_and_no_exercise(course):
    collected = run_pytest(course.parent, course.name, "--collect-only").stdout
    assert "notebooks/follow_ups/two_phones.ipynb" in collected
    assert "exercises/" not in collected


def test_lab_again_adds_what_is_missing_and_keeps_every_file(course):
    (course / "exercises/03_board.ipynb").write_text("my work")
    (course / "exercises/04_game.ipynb").unlink()
    output = cli("lab", course, "--no-launch").output
    assert "Added 1 file to" in output
    assert "Kept the" in output
    assert (course / "exercises/03_board.ipynb").read_text() == "my work"


@pytest.mark.parametrize("command", [["lab", "--no-launch"], ["interview"]])
@pytest.mark.parametrize("inside", ["", "deeper"])
def test_a_path_that_is_a_file_gets_one_line(tmp_path, command, inside):
    (tmp_path / "file").write_text("mine")
    result = cli(*command, tmp_path / "file" / inside)
    assert (result.exit_code, result.output.count("\n")) == (1, 1)
    assert "is a file" in result.output


def test_an_unwritable_folder_gets_one_line(tmp_path, monkeypatch):
    def refuse(path, *_):
        raise PermissionError(13, "Permission denied", str(path))

    monkeypatch.setattr(os, "mkdir", refuse)  # Permissions would not stop a root user.
    output = cli("lab", tmp_path / "locked", "--no-launch").output
    assert output == f"Error: cannot use {tmp_path / 'locked/notebooks'}: Permission denied.\n"


def test_reset_keeps_every_old_version(course):
    path = course / "exercises/03_board.ipynb"
    for work in ("first", "second"):
        path.write_text(work)
        assert "is kept as" in cli("reset", path).output
    assert [old.read_text() for old in sorted(path.parent.glob("*.old-*"))] == ["first", "second"]
    assert path.read_bytes() == exercise("board").notebook.read_bytes()


def test_reset_leaves_alone_a_file_that_is_not_the_courses(tmp_path):
    (tmp_path / "mine.ipynb").write_text("mine")
    assert cli("reset", tmp_path / "mine.ipynb").exit_code == 1
    assert (tmp_path / "mine.ipynb").read_text() == "mine"


def test_check_shows_progress_and_what_to_do_next(course):
    save(answered("who_owns_this_rule"), course / "exercises/02_who_owns_this_rule.ipynb")
    wrong = answered("board", edited(solution("board"), "0 <= row", "row"))
    code_cells(wrong)[1].metadata = {}
    save(wrong, course / "exercises/03_board.ipynb")
    (course / "exercises/04_game.ipynb").unlink()
    result = cli("check", course)
    assert result.exit_code == 1
    assert f"1 of {len(exercise_names())} passed.\nNext: 03_board" in result.output
    rows = [line.split() for line in result.output.splitlines()]
    assert ["03_board", "failed", "negative-index"] in rows
    assert ["04_game", "missing"] in rows


def test_check_exits_with_0_when_all_pass(tmp_path):
    result = cli("check", save(answered("board"), tmp_path / "mine.IPYNB"), "--json")
    [row] = json.loads(result.output)
    assert (result.exit_code, row["exercise"], row["status"]) == (0, "03_board", "passed")


def test_check_never_passes_a_folder_with_nothing_to_judge(tmp_path):
    result = cli("check", tmp_path)
    assert (result.exit_code, "holds no exercises" in result.output) == (1, True)
