"""The upload holds only marks that we are sure of."""

import pytest

from tests.classroom.hand_in import CHECK, OWN, STUB, WRONG, notebook, work_on
from tests.support import cli, lay_out

READY = "To import into your platform"
LABS = """Student,ID,Section,Lab 1.1 (1),Lab 11 (2),Quiz (3),Quiz (4)
"Müller, Zoë",11,A,0.50,,,
"""
WORKSHEET = """Identifier,Full name,Status,Grade,Maximum Grade
Participant 11,Zoë Müller,Submitted for grading - 2 hours late,,1.00
"""


CANVAS = """Student,ID,Section,Homework 1 (55)
    Points Possible,,,10.00
"Müller, Zoë",11,A,
"Li, Bo",12,A,3
"Ng, Cy",13,A,
"""
ZERO_FOR_ZOE = CANVAS.replace("11,A,", "11,A,0")
HOMEWORK = ("--column", "homework 1")


def upload(tmp_path, roster, *options, sender="mullerzoe_11_1_", more=None):
    files = {f"in/{sender}03_board.ipynb": notebook(STUB, CHECK), "roster.csv": roster}
    lay_out(tmp_path, files | {f"in/{name}": text for name, text in (more or {}).items()})
    paths = [tmp_path / "in", "--out", tmp_path / "out", "--roster", tmp_path / "roster.csv"]
    output, path = cli("grade", *paths, *options).output, tmp_path / "out/upload.csv"
    return path.read_text("utf-8") if path.exists() else None, output


def test_with_no_column_a_new_one_takes_the_place_of_the_assignments(tmp_path):
    text, _ = upload(tmp_path, CANVAS, "--points", "3=2.5")
    assert [line.rpartition(",")[2] for line in text.splitlines()] == [
        *("Tic-Tac-Toe points", "2.5", "0", "", "")
    ]
    assert "Homework" not in text


def test_no_other_assignment_is_carried_and_each_change_is_printed(tmp_path):
    text, output = upload(tmp_path, LABS, "--column", "Lab 11", "--points", "3=1")
    assert text == 'Student,ID,Section,Lab 11 (2)\n"Müller, Zoë",11,A,0\n'
    assert ["Müller,", "Zoë", "0"] in [line.split() for line in output.splitlines()]
    assert READY in output


def test_work_that_was_not_found_or_read_is_listed_and_gets_a_zero_only_when_asked(tmp_path):
    damaged = {"ngcy_13_2_03_board.ipynb": "{"}
    text, output = upload(tmp_path, CANVAS, *HOMEWORK, more=damaged)
    assert text == ZERO_FOR_ZOE
    kept = output.partition("Left as they are")[2]
    assert ("Li, Bo" in kept, "Ng, Cy" in kept, "Zoë" in kept) == (True, True, False)
    assert upload(tmp_path, CANVAS, *HOMEWORK, "--zeros")[0] == CANVAS.replace("A,\n", "A,0\n")


@pytest.mark.usefixtures("one_board")
def test_the_columns_maximum_is_shared_among_the_exercises_and_the_best_copy_counts(tmp_path):
    copies = {"03_board.ipynb": notebook(WRONG, CHECK), "copy.ipynb": notebook(OWN, CHECK)}
    more = {f"Cy Ng/{name}": text for name, text in copies.items()}
    text, _ = upload(tmp_path, CANVAS, *HOMEWORK, "--exercises", "3,4,5", more=more)
    assert text.endswith("13,A,3.33\n")


def test_the_maximum_is_not_shared_among_exercises_that_may_not_have_been_assigned(tmp_path):
    more = {"libo_12_2_a.ipynb": work_on(3), "ngcy_13_3_b.ipynb": work_on(5)}
    text, output = upload(tmp_path, CANVAS, *HOMEWORK, more=more)
    assert (text, "--exercises" in output) == (None, True)


def test_moodles_worksheet_gets_its_grade_and_says_who_was_late(tmp_path):
    text, output = upload(tmp_path, WORKSHEET)
    assert (text, "1 of 1, late" in output) == (WORKSHEET.replace("late,,", "late,0,"), True)


def test_a_grade_that_cannot_be_changed_is_named_and_not_counted_as_a_change(tmp_path):
    roster = "Identifier,Full name,Grade,Maximum Grade,Grade can be changed\n11,Zoë Müller,1,1,No\n"
    text, output = upload(tmp_path, roster)
    assert (text, "does not let" in output, READY in output) == (roster, True, False)


@pytest.mark.parametrize(
    ("roster", "options", "words"),
    [
        (LABS, ["--column", "Quiz"], "choices are: 'Quiz (3)', 'Quiz (4)'"),
        (LABS, ["--column", "Lab 1 1"], "choices are: 'Lab 1.1 (1)', 'Lab 11 (2)'"),
        (LABS, ["--column", "ID"], "holds no marks"),
        (LABS, ["--column", "Section"], "holds no marks"),
        (LABS, ["--column", "Lab 11"], "does not say what"),
        (LABS.replace("Lab 11", "My final grade"), ["--column", "My final grade"], "not import"),
        ("Name,Course total (Real)\nZoë Müller,8", ["--column", "Course total"], "is a total"),
        (WORKSHEET, HOMEWORK, "choices are: 'Grade'"),
        (CANVAS, [*HOMEWORK, "--points", "3=9"], "out of 10, and --points add up to 9"),
    ],
)
def test_a_doubt_about_the_column_stops_before_any_grading(tmp_path, roster, options, words):
    _, output = upload(tmp_path, roster, *options)
    assert (words in output, (tmp_path / "out").exists()) == (True, False)


@pytest.mark.parametrize(
    "heading",
    [
        "HW 1 Points Grade <Numeric MaxPoints:10>",
        "HW 1 [Total Pts: 10 Score] |4711",
        "Assignment: HW 1 (Real)",
    ],
)
def test_a_platforms_own_column_is_filled_and_a_new_one_is_not_called_ready(tmp_path, heading):
    roster = f"Last Name,First Name,{heading},End-of-Line Indicator\nMüller,Zoë,,#\n"
    text, output = upload(tmp_path, roster, "--column", "HW 1", "--points", "3=10")
    assert (text, READY in output) == (roster.replace(",,#", ",0,#"), True)
    assert READY not in upload(tmp_path, roster)[1]


@pytest.mark.parametrize("sender", ["team1_11_1_", "Team Li_12_assignsubmission_file/"])
def test_work_under_anothers_id_changes_no_mark(tmp_path, sender):
    text, output = upload(tmp_path, CANVAS, *HOMEWORK, sender=sender)
    assert (text, "may be a group's" in output, READY in output) == (CANVAS, True, False)


def test_an_id_with_part_of_the_name_is_credited(tmp_path):
    assert upload(tmp_path, CANVAS, *HOMEWORK, sender="kingzoe_11_1_")[0] == ZERO_FOR_ZOE


@pytest.mark.parametrize("archive", ["zip", "7z"])
def test_a_mark_is_not_lowered_for_what_may_be_in_an_unread_archive(tmp_path, archive):
    more = {f"mullerzoe_11_2_rest.{archive}": "cut short"}
    assert upload(tmp_path, CANVAS, *HOMEWORK, "--exercises", "3,4", more=more)[0] == CANVAS


@pytest.mark.usefixtures("one_board")
def test_an_answer_that_fails_for_being_confined_gets_no_mark(tmp_path):
    more = {"libo_12_2_a.ipynb": notebook(f"open('{tmp_path}/log', 'w')\n{OWN}", CHECK)}
    text, output = upload(tmp_path, CANVAS, *HOMEWORK, more=more)
    assert (text, "outside its folder" in output) == (ZERO_FOR_ZOE, True)


@pytest.mark.parametrize("excuse", ["EX", "ex", "Excused"])
def test_an_excuse_stays_even_if_work_was_graded(tmp_path, excuse):
    roster = CANVAS.replace("A,\n", f"A,{excuse}\n")
    assert upload(tmp_path, roster, *HOMEWORK, "--zeros")[0] == roster
