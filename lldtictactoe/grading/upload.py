"""The roster with the points filled in. Nothing else in it changes."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from lldtictactoe.grading.grades import Graded
from lldtictactoe.grading.roster import POINTS_POSSIBLE, Roster
from lldtictactoe.grading.spreadsheets import as_csv
from lldtictactoe.running.text import encode_like

NEW_COLUMN = "Tic-Tac-Toe points"
EXCUSED = "EX"
HEADINGS = [
    r"(?P<title>.+) \(\d+\)",  # Canvas
    r"(?P<title>.+) Points Grade( <.*>)?",  # Brightspace
    r"(?P<title>.+) \[Total Pts:.*\] ?\|\d+",  # Blackboard
    r"Assignment: (?P<title>.+) \(Real\)",  # Moodle's gradebook
]
"""How each platform writes an assignment's title as a heading."""


class MarkChange(NamedTuple):
    student: str
    rows: tuple[int, ...]
    old: str
    new: str


class Upload:
    """Chooses the column for the points. Raises ValueError if that could harm another."""

    def __init__(self, roster: Roster, title: str | None, possible: float) -> None:
        self._roster, self._title, self._possible = roster, title, possible
        self._headings = roster.rows[0]
        # Moodle's worksheet is for one assignment, and is imported only from `Grade`.
        self._is_worksheet = roster.column("Maximum grade") is not None
        self._column = roster.column("Grade") if self._is_worksheet else self._find()

    @property
    def heading(self) -> str:
        return (self._title or NEW_COLUMN) if self._column is None else self._headings[self._column]

    @property
    def is_ready(self) -> bool:
        """Whether the platform will import it. Only Canvas is known to take a new column."""
        is_canvas = self._headings[0] == "Student" and "Section" in self._headings
        return self._column is not None or is_canvas

    def warnings(self) -> Iterator[str]:
        if self._column is None and self._title:
            yield f"no column has the title {self._title!r}, so one is added. {self._choices()}"
        elif self._is_worksheet and self._title not in (None, self.heading):
            yield f"Moodle imports only the column {self.heading!r}, so --column is not used."
        maximum, total = self._maximum(), round(self._possible, 2)
        if maximum is not None and maximum != total:
            yield f"the roster's column is out of {maximum:g}, and --points add up to {total:g}."

    def changes(self, everyone: Sequence[Graded]) -> list[MarkChange]:
        """Return each mark that is to change.

        An excuse always stays. Somebody with no graded answer keeps any mark that is there, and
        gets no 0 if they may be in a group whose work could not be credited.
        """
        is_in_doubt = any(student.answers.student.shares_id_with for student in everyone)
        changes = []
        for student in everyone:
            if person := student.answers.student.person:
                old = self._cell(person.rows[0], self._column)
                is_left_alone = old == EXCUSED or (
                    not student.answers.jobs and (old or is_in_doubt)
                )
                if not is_left_alone and _number(old) != student.points:
                    changes.append(
                        MarkChange(student.name, person.rows, old, f"{student.points:g}")
                    )
        return changes

    def content(self, changes: Sequence[MarkChange]) -> bytes:
        """Return the roster as it came, with these changes."""
        width, column = len(self._headings), self._column
        rows = [row[:width] + [""] * (width - len(row)) for row in self._roster.rows]
        if column is None:
            column = width
            rows = [[*row, f"{self._possible:g}" if _is_maximum(row) else ""] for row in rows]
            rows[0][column] = self.heading
        for change in changes:
            for row in change.rows:
                rows[row][column] = change.new
        return encode_like(as_csv(rows, self._roster.delimiter), self._roster.content)

    def _find(self) -> int | None:
        """Return the column whose heading or title is the one asked for, or None to add one."""
        wanted = (self._title or NEW_COLUMN).strip()
        names = [(heading.strip(), _title_in(heading)) for heading in self._headings]
        exact = [column for column, pair in enumerate(names) if wanted in pair]
        any_case = [
            i for i, pair in enumerate(names) if wanted.casefold() in map(str.casefold, pair)
        ]
        fitting = exact or any_case
        if len(fitting) > 1:
            listed = ", ".join(repr(self._headings[column]) for column in fitting)
            raise ValueError(f"--column {wanted!r} fits {listed}. Give one of those in full.")
        if fitting and not self._may_hold_marks(fitting[0]):
            raise ValueError(f"the column {wanted!r} is not for marks. {self._choices()}")
        return fitting[0] if fitting else None

    def _choices(self) -> str:
        columns = filter(self._may_hold_marks, range(len(self._headings)))
        listed = ", ".join(repr(self._headings[column]) for column in columns)
        return f"The roster's other columns are: {listed or 'none'}."

    def _may_hold_marks(self, column: int) -> bool:
        is_read_only = self._points_possible(column) == "(read only)"
        return not (is_read_only or self._roster.describes_people(column))

    def _maximum(self) -> float | None:
        """Return what the platform takes the points to be out of, if the roster says."""
        if self._is_worksheet:
            return _number(self._cell(1, self._roster.column("Maximum grade")))
        in_heading = re.search(r"(?:MaxPoints|Total Pts): ?([\d.,]+)", self.heading)
        return _number(in_heading[1] if in_heading else self._points_possible(self._column))

    def _points_possible(self, column: int | None) -> str:
        rows = [index for index, row in enumerate(self._roster.rows) if _is_maximum(row)]
        return self._cell(rows[0], column) if rows else ""

    def _cell(self, row: int, column: int | None) -> str:
        cells = self._roster.rows[row]
        return cells[column].strip() if column is not None and column < len(cells) else ""


def _title_in(heading: str) -> str:
    matches = (re.fullmatch(pattern, heading.strip()) for pattern in HEADINGS)
    return next((match["title"].strip() for match in matches if match), heading.strip())


def _is_maximum(row: Sequence[str]) -> bool:
    return row[0].strip() == POINTS_POSSIBLE


def _number(text: str) -> float | None:
    try:
        return float(text.replace(",", "."))
    except ValueError:
        return None
