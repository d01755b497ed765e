import pytest

from lldtictactoe.grading.roster import read_roster
from tests.support import lay_out

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Homework 1 (55),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Müller, Zoë",11,s1,zm,A,,-1
"Li, Bo",12,s2,bl,A,3,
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
