"""The upload changes only what was graded."""

import pytest

from tests.classroom.hand_in import CHECK, STUB, notebook
from tests.grading.test_roster import CANVAS
from tests.support import cli, lay_out

READY = "To import into your platform"
LABS = """Student,ID,Section,Lab 1.1 (1),Lab 11 (2),Quiz (3),Quiz (4)
"Müller, Zoë",11,A,0.50,,,
"""
WORKSHEET = """Identifier,Full name,Status,Grade,Maximum Grade
Participant 11,Zoë Müller,Submitted for grading - 2 hours late,,1.00
"""


def upload(tmp_path, roster, *options, sender="mullerzoe_11_1_"):
    lay_out(tmp_path, {f"in/{sender}03_board.ipynb": notebook(STUB, CHECK), "roster.csv": roster})
    paths = [tmp_path / "in", "--out", tmp_path / "out", "--roster", tmp_path / "roster.csv"]
    output, path = cli("grade", *paths, *options).output, tmp_path / "out/upload.csv"
    return path.read_text("utf-8") if path.exists() else None, output


def test_the_roster_comes_back_as_it_was_with_one_more_column(tmp_path):
    added = ["Tic-Tac-Toe points", "", "2.5", "0", "0"]
    lines = [f"{line},{cell}" for line, cell in zip(CANVAS.splitlines(), added, strict=True)]
    assert upload(tmp_path, CANVAS, "--points", "3=2.5")[0].splitlines() == lines


def test_a_column_that_is_there_is_filled_and_a_different_maximum_is_pointed_out(tmp_path):
    text, output = upload(tmp_path, CANVAS, "--column", "homework 1")
    assert text == CANVAS.replace("A,,", "A,0,")
    assert "out of 10, and --points add up to 1" in output


def test_moodles_worksheet_gets_its_grade_and_says_who_was_late(tmp_path):
    text, output = upload(tmp_path, WORKSHEET)
    assert text == WORKSHEET.replace("late,,", "late,0,")
    assert ("1 of 1, late" in output, "Warning" in output) == (True, False)


def test_a_title_is_matched_exactly_and_each_change_is_printed(tmp_path):
    text, output = upload(tmp_path, LABS, "--column", "Lab 11")
    assert text == LABS.replace("0.50,,", "0.50,0,")
    assert ["Müller,", "Zoë", "0"] in [line.split() for line in output.splitlines()]
    assert READY in output


def test_a_title_that_fits_nothing_is_told_the_columns(tmp_path):
    text, output = upload(tmp_path, LABS, "--column", "Lab 1 1")
    assert text.splitlines()[1].endswith("0.50,,,,0")
    assert "columns are: 'Section', 'Lab 1.1 (1)', 'Lab 11 (2)'" in output


@pytest.mark.parametrize(
    ("roster", "title", "words"),
    [
        (LABS, "Quiz", "fits 'Quiz (3)', 'Quiz (4)'"),
        (LABS, "ID", "not for marks"),
        (CANVAS, "Current Score", "not for marks"),
    ],
)
def test_a_title_that_could_harm_another_column_stops(tmp_path, roster, title, words):
    text, output = upload(tmp_path, roster, "--column", title)
    assert (text, words in output) == (None, True)


@pytest.mark.parametrize(
    "heading",
    [
        "HW 1 Points Grade <Numeric MaxPoints:10>",
        "HW 1 [Total Pts: 10 Score] |4711",
        "Assignment: HW 1 (Real)",
    ],
)
def test_a_platforms_own_column_is_filled_and_a_new_one_is_not_called_ready(tmp_path, heading):
    roster = f"Last Name,First Name,{heading},End\nMüller,Zoë,,#\n"
    text, output = upload(tmp_path, roster, "--column", "HW 1")
    assert (text, READY in output) == (roster.replace(",,#", ",0,#"), True)
    assert READY not in upload(tmp_path, roster)[1]


def test_moodles_worksheet_gets_its_grade_whatever_the_title(tmp_path):
    text, output = upload(tmp_path, WORKSHEET, "--column", "Homework 1")
    assert (text, "--column is not used" in output) == (
        WORKSHEET.replace("late,,", "late,0,"),
        True,
    )


def test_somebody_who_sent_nothing_keeps_an_excuse_or_a_mark(tmp_path):
    roster = f"{CANVAS}Cy,13,s3,cy,A,EX,\nDi,14,s4,di,A,,\n"
    text, _ = upload(tmp_path, roster, "--column", "Homework 1")
    assert text == roster.replace("A,,", "A,0,")


@pytest.mark.parametrize("sender", ["team1_11_1_", "Red team_12_assignsubmission_file/"])
def test_work_under_anothers_id_changes_no_mark(tmp_path, sender):
    text, output = upload(tmp_path, CANVAS, "--column", "Homework 1", sender=sender)
    assert (text, "may be a group's" in output, READY in output) == (CANVAS, True, False)


@pytest.mark.parametrize("sender", ["kingzoe_11_1_", "Z. Muller_11_assignsubmission_file/"])
def test_a_name_that_is_partly_the_rosters_is_credited(tmp_path, sender):
    text, _ = upload(tmp_path, CANVAS, "--column", "Homework 1", sender=sender)
    assert text == CANVAS.replace("A,,", "A,0,")


def test_an_excuse_stays_even_if_work_was_graded(tmp_path):
    roster = CANVAS.replace("A,,", "A,EX,")
    assert upload(tmp_path, roster, "--column", "Homework 1")[0] == roster
