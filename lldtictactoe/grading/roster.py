"""A class list, such as the gradebook that Canvas or Moodle exports."""

import csv
import io
import re
from dataclasses import dataclass, replace
from pathlib import Path

from lldtictactoe.running.text import decode

# Headings, without case, spaces or punctuation.
FULL_NAME = ("student", "fullname", "name", "studentname")
FIRST_NAME = ("firstname", "givenname")
LAST_NAME = ("lastname", "surname", "familyname")
PLATFORMS_ID = ("id", "identifier", "userid")
IDS = (
    *(*PLATFORMS_ID, "sid", "studentid", "idnumber", "orgdefinedid", "sisuserid", "sisloginid"),
    *("username", "login", "githubusername", "email", "emailaddress"),
)
POINTS_POSSIBLE = "Points Possible"

Row = list[str]


@dataclass(frozen=True)
class Person:
    rows: tuple[int, ...]
    """The person's rows in the roster. There are several if they are listed more than once."""
    name: str
    ids: tuple[str, ...]
    platforms_id: str
    late: bool


@dataclass(frozen=True)
class Roster:
    rows: list[Row]
    """The whole file, from its headings down."""
    people: list[Person]
    delimiter: str
    content: bytes
    """The file itself, whose encoding the upload keeps."""

    def column(self, heading: str) -> int | None:
        """Return the column with one of a platform's own headings, however spelled, or None."""
        return next((i for i, text in enumerate(self.rows[0]) if _key(text) == _key(heading)), None)

    def describes_people(self, column: int) -> bool:
        return bool(_known_headings([[self.rows[0][column]]]))


def read_roster(path: Path) -> Roster:
    data = path.read_bytes()
    if data.startswith((b"PK\3\4", b"\xd0\xcf")):
        raise ValueError(f"{path} is a workbook. Save it as CSV.")
    text = decode(data)
    if text.strip() and not (re.search(r"[,;\t|]", text) or _known_headings([text.splitlines()])):
        text = f"Name\n{text}"  # A bare list, one name to a line.
    try:
        tables = {delimiter: _table(text, delimiter) for delimiter in ",;\t|"}
    except csv.Error as error:
        raise ValueError(f"{path} cannot be read as CSV: {error}.") from None
    delimiter = max(tables, key=lambda delimiter: _known_headings(tables[delimiter][:1]))
    rows = tables[delimiter]
    if not rows:
        raise ValueError(
            f"{path} has no row of headings. A roster needs a column called Student, Name, "
            "Full name, ID, Username or Email, or First name and Last name."
        )
    people = [person for index in range(1, len(rows)) if (person := _person(rows, index, path))]
    if not people:
        raise ValueError(f"{path} lists nobody.")
    return Roster(rows, _once_each(people), delimiter, data)


def _table(text: str, delimiter: str) -> list[Row]:
    """Return the rows from the headings down, without any title above them or any empty row."""
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
    rows = [row for row in reader if any(map(_key, row))]
    start = max(range(len(rows[:20])), key=lambda i: _known_headings([rows[i]]), default=0)
    return rows[start:] if _known_headings(rows[start : start + 1]) else []


def _known_headings(rows: list[Row]) -> int:
    known = (*FULL_NAME, *FIRST_NAME, *LAST_NAME, *IDS)
    return sum(_key(cell) in known for row in rows for cell in row)


def _person(rows: list[Row], index: int, path: Path) -> Person | None:
    headings, row = rows[0], rows[index]
    if any(map(str.strip, row[len(headings) :])):
        raise ValueError(
            f"{path}: the row that starts {row[0]!r} has more cells than there are headings. "
            "Put quotes round a name that holds a comma."
        )
    cells = {
        _key(heading): " ".join(cell.split()) for heading, cell in zip(headings, row, strict=False)
    }

    def values(keys: tuple[str, ...]) -> list[str]:
        return [cells[key] for key in keys if cells.get(key)]

    name = " ".join(values(FULL_NAME)[:1] or values(FIRST_NAME)[:1] + values(LAST_NAME)[:1])
    ids = tuple(map(_plain_id, values(IDS)))
    if row == headings or _key(name) == _key(POINTS_POSSIBLE) or not (name or ids):
        return None
    # Moodle's grading worksheet says "Submitted for grading - 2 hours late".
    late = bool(re.search(r"\blate\b", cells.get("status", "")))
    platforms_id = ids[0] if values(PLATFORMS_ID) or not name else ""
    return Person((index,), name or ids[0], ids, platforms_id, late)


def _plain_id(text: str) -> str:
    """Return "11" for Moodle's "Participant 11", Brightspace's "#11" or a spreadsheet's "11.0"."""
    return re.sub(r"^(Participant |#)|(?<=\d)\.0$", "", text)


def _once_each(people: list[Person]) -> list[Person]:
    """Merge the rows of each person.

    Two rows with one name and no ids may be two people, and stay apart.
    """
    found: dict[object, Person] = {}
    for person in people:
        key = (person.name, person.ids or person.rows)
        earlier = found[key].rows if key in found else ()
        found[key] = replace(person, rows=earlier + person.rows)
    return list(found.values())


def _key(heading: str) -> str:
    return re.sub(r"[\W_]", "", heading).casefold()
