import pytest

from lldtictactoe.grading.roster import read_roster
from tests.classroom.hand_in import CHECK, STUB, notebook
from tests.support import cli, lay_out

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (55),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Müller, Zoë",11,s1,zm,A,,-1
"Li, Bo",12,s2,bl,A,3,
"""
WORKSHEET = """Identifier,Full name,Status,Grade,Maximum Grade
Participant 11,Zoë Müller,Submitted for grading - 2 hours late,,1.00
"""


def people(tmp_path, content):
    roster = read_roster(lay_out(tmp_path, {"roster.csv": content}) / "roster.csv")
    return [(person.name, *person.ids[:1]) for person in roster.people]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("delimiter", ",;\t")
def test_a_roster_reads_the_same_however_it_was_saved(tmp_path, encoding, delimiter):
    text = CANVAS.replace(", ", "~").replace(",", delimiter).replace("~", ", ")
    text = f"Autumn term\n\n{text}{delimiter * 6}\n".replace("\n", "\r\n")
    assert people(tmp_path, text.encode(encoding)) == [("Müller, Zoë", "11"), ("Li, Bo", "12")]


def test_a_bare_list_of_names_is_a_roster(tmp_path):
    assert people(tmp_path, "Ann Ito\n\nBo Li\n---\n") == [("Ann Ito",), ("Bo Li",)]


def test_an_id_that_a_spreadsheet_made_a_decimal_is_the_same_id(tmp_path):
    assert people(tmp_path, "Name,ID\nBo Li,12.0") == [("Bo Li", "12")]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "no row of headings"),
        ("Ann,1\nBob,2", "no row of headings"),
        ("Name,ID\n", "lists nobody"),
        ("Name,ID\nLi, Bo,12", "Put quotes round"),
        (b"PK\3\4", "Save it as CSV"),
    ],
)
def test_a_bad_roster_names_the_cause(tmp_path, content, words):
    with pytest.raises(ValueError, match=words):
        people(tmp_path, content)


def upload(tmp_path, roster, *options):
    files = {"in/mullerzoe_11_1_03_board.ipynb": notebook(STUB, CHECK), "roster.csv": roster}
    lay_out(tmp_path, files)
    paths = [tmp_path / "in", "--out", tmp_path / "out", "--roster", tmp_path / "roster.csv"]
    output = cli("grade", *paths, *options).output
    return (tmp_path / "out/upload.csv").read_text("utf-8"), output


def test_the_roster_comes_back_as_it_was_with_one_more_column(tmp_path):
    added = ["Tic-Tac-Toe points", "", "2.5", "0", "0"]
    lines = [f"{line},{cell}" for line, cell in zip(CANVAS.splitlines(), added, strict=True)]
    assert upload(tmp_path, CANVAS, "--points", "3=2.5")[0].splitlines() == lines


def test_a_column_that_is_there_is_filled_and_a_different_maximum_is_pointed_out(tmp_path):
    text, output = upload(tmp_path, CANVAS, "--column", "homework 1")
    assert text == CANVAS.replace("A,,", "A,0,").replace("A,3,", "A,0,")
    assert "out of 10, and --points add up to 1" in output


def test_moodles_worksheet_gets_its_grade_and_says_who_was_late(tmp_path):
    text, output = upload(tmp_path, WORKSHEET)
    assert text == WORKSHEET.replace("late,,", "late,0,")
    assert ("1 of 1, late" in output, "Warning" in output) == (True, False)
