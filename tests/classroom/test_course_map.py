import pytest
from nbformat.v4 import new_output

from lldtictactoe.classroom.course_map import CourseMap, next_exercise, saved_exercises
from lldtictactoe.practice.exercises import exercise_names
from tests.support import answered, cli, code_cells, save


@pytest.fixture
def course(tmp_path):
    cli("lab", tmp_path, "--no-launch")
    return tmp_path


def save_verdicts(course, name, *texts, suffix=""):
    notebook = answered(name)
    code_cells(notebook)[1].outputs = [new_output("display_data", {"text/plain": t}) for t in texts]
    save(notebook, course / f"exercises/{name}{suffix}.ipynb")


def test_next_is_the_first_core_exercise_not_passed_unless_another_is_begun(course):
    assert next_exercise(saved_exercises(course)).file == "01_break_the_naive_class.ipynb"
    save_verdicts(course, "01_break_the_naive_class", "Not yet.", "Passed.")
    save_verdicts(course, "13_constant_time", "Not yet.")
    assert next_exercise(saved_exercises(course)).file == "02_who_owns_this_rule.ipynb"
    save_verdicts(course, "07_line_scan", "Crashed.")
    assert next_exercise(saved_exercises(course)).file == "07_line_scan.ipynb"


def test_a_copy_counts_once_a_backup_not_at_all_and_a_damaged_file_is_named(course):
    save_verdicts(course, "03_board", "Passed.", suffix="-Copy1")
    save_verdicts(course, "04_game", "Passed.", suffix=".old-1")
    (course / "exercises/05_counters.ipynb").write_text("{")
    html = CourseMap(course).page.outputs[0]["data"]["text/html"]
    assert f"1 of {len(exercise_names())} exercises passed" in html
    assert "05_counters (cannot be read)" in html


def test_the_still_is_the_same_whatever_has_been_solved(course):
    before = CourseMap(course).still_outputs()
    save_verdicts(course, "03_board", "Passed.")
    assert CourseMap(course).still_outputs() == before
