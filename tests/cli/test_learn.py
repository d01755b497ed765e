import json
import os
import shlex
import subprocess
import sys

import nbformat
import pytest

from lldtictactoe.classroom.course import add_missing, course_files
from lldtictactoe.practice.exercises import exercise, exercise_names
from tests.support import answered, cli, code_cells, edited, run_pytest, save, solution

pytestmark = pytest.mark.usefixtures("one_board")


@pytest.fixture
def course(tmp_path):
    cli("lab", tmp_path / "my course", "--no-launch")
    return tmp_path / "my course"


def test_lab_copies_the_course_without_the_solutions(course):
    assert (course / "notebooks/follow_ups/two_phones.ipynb").is_file()
    assert not list(course.rglob("solutions"))


@pytest.mark.slow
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
    assert output == f"Error: cannot use {tmp_path / 'locked/exercises'}: Permission denied.\n"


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


@pytest.fixture
def clone(tmp_path):
    """A clone, with the course folder that `lab` makes in it."""
    for folder in (tmp_path, tmp_path / "tictactoe-course"):
        add_missing(folder, course_files())
    (tmp_path / "exercises/solutions").mkdir()
    (tmp_path / "lldtictactoe").mkdir()
    return tmp_path


def files_in(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


PLACES = ["", "exercises", "tictactoe-course", "tictactoe-course/notebooks/follow_ups"]


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("name", ["03_board", "03_board.ipynb", "exercises/03_board.ipynb"])
def test_reset_finds_the_courses_file_from_anywhere_inside(clone, monkeypatch, place, name):
    (clone / "tictactoe-course/exercises/03_board.ipynb").write_text("mine")
    before = files_in(clone)
    monkeypatch.chdir(clone / place)
    assert f"exercises{os.sep}03_board.ipynb is fresh" in cli("reset", name).output
    assert files_in(clone) - before == {"tictactoe-course/exercises/03_board.old-1.ipynb"}


@pytest.mark.parametrize("name", ["exercise/03_board.ipynb", "notebooks/03_board", "03_bord"])
def test_a_mistyped_name_writes_nothing_and_gets_a_suggestion(course, monkeypatch, name):
    before = files_in(course)
    monkeypatch.chdir(course)
    result = cli("reset", name)
    assert (result.exit_code, files_in(course)) == (1, before)
    assert "Did you mean exercises/03_board.ipynb?" in result.output


def test_reset_brings_back_a_deleted_file_and_says_when_it_did_nothing(course):
    path = course / "exercises/03_board.ipynb"
    path.unlink()
    assert "was missing" in cli("reset", path).output
    assert "was already fresh" in cli("reset", path).output


@pytest.mark.parametrize("place", PLACES)
def test_lab_inside_a_course_nests_no_other(clone, monkeypatch, place):
    before = files_in(clone)
    monkeypatch.chdir(clone / place)
    assert "Added 0 files" in cli("lab", "--no-launch").output
    assert "Added 0 files" in cli("lab", clone / "tictactoe-course/new", "--no-launch").output
    assert files_in(clone) == before


@pytest.mark.parametrize("place", PLACES)
@pytest.mark.parametrize("names", [[], ["03_board"], ["exercises/03_board.ipynb"]])
def test_check_judges_the_course_from_anywhere_inside(clone, monkeypatch, place, names):
    (clone / "tictactoe-course/exercises/03_board.ipynb").write_text("")
    monkeypatch.chdir(clone / place)
    assert "03_board.ipynb is cut short" in cli("check", *names).output


def test_lab_names_the_lessons_that_differ_and_one_reset_fetches_them_all(course):
    run, old, older = (next(course.rglob(f"{name}*")) for name in ("01_the", "07_undo", "two_"))
    for path in (run, old, older):
        notebook = nbformat.read(path, as_version=4)
        code_cells(notebook)[0].update({"execution_count": 99} if path == run else {"source": "1"})
        save(notebook, path)
    _, news, advice = cli("lab", course, "--no-launch").output.splitlines()
    assert news.endswith(": 07_undo, two_phones.")

    cli(*shlex.split(advice.partition(": lldtictactoe ")[2]))
    assert sorted(path.stem for path in course.rglob("*.old-*")) == [
        "07_undo.old-1",
        "two_phones.old-1",
    ]
    assert len(cli("lab", course, "--no-launch").output.splitlines()) == 1


def test_piped_output_survives_a_code_page_without_a_times_sign(tmp_path):
    wrong = answered("board", edited(solution("board"), "0 <= row", "row"))
    command = [sys.executable, "-m", "lldtictactoe", "check", save(wrong, tmp_path / "a.ipynb")]
    environment = os.environ | {"PYTHONIOENCODING": "cp437"}
    assert b"Not yet. On a " in subprocess.run(command, env=environment, capture_output=True).stdout


@pytest.mark.parametrize("name", ["4", "04"])
def test_reset_and_check_take_an_exercise_by_its_number(course, monkeypatch, name):
    monkeypatch.chdir(course)
    assert "04_game.ipynb was already fresh" in cli("reset", name).output
    assert "Next: 04_game" in cli("check", name).output
    assert "there is no 99" in cli("check", "99").output
