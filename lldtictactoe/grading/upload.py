"""The file to import into a platform: who each student is, and the marks that we are sure of."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from lldtictactoe.classroom.kernel.report import Flag
from lldtictactoe.grading.grades import Graded
from lldtictactoe.grading.roster import POINTS_POSSIBLE, Person, Roster
from lldtictactoe.grading.writing import as_csv
from lldtictactoe.running.failure import Status
from lldtictactoe.running.text import encode_like

NEW_COLUMN = "Tic-Tac-Toe points"
HEADINGS = [
    r"(?P<title>.+) \(\d+\)",  # Canvas
    r"(?P<title>.+) Points Grade( <.*>)?",  # Brightspace
    r"(?P<title>.+) \[Total Pts:.*\] ?\|\d+",  # Blackboard
    r"(Assignment: )?(?P<title>.+) \(Real\)",  # Moodle's gradebook
]
"""How each platform writes an assignment's title as a heading."""
TOTAL = re.compile(r"(?i)(current|final|override) (score|points|grade|status)|total$")
"""The titles of totals. Canvas drops any column with such words, even an assignment's."""
ALSO_NEEDED = ("Section", "Integration ID", "Root Account", "End-of-Line Indicator")
"""Columns that an import looks for, besides names and ids."""
NOTHING = ("", "-")


class GradebookCell(NamedTuple):
    student: str
    rows: tuple[int, ...]
    old: str
    new: str
    why_kept: str
    """Why the old mark stays whatever the grade, or ""."""


class Upload:
    """Chooses the column for the points. Raises ValueError unless there is just one."""

    def __init__(self, roster: Roster, title: str | None) -> None:
        self._roster, self._headings = roster, roster.rows[0]
        # Moodle's worksheet is for one assignment, and is imported only from `Grade`.
        self._is_worksheet = None not in (roster.column("Identifier"), roster.column("Grade"))
        self._column = self._find(title)
        self.is_new = self._column is None
        self.heading = NEW_COLUMN if self._column is None else self._headings[self._column]

    @property
    def is_ready(self) -> bool:
        """Whether the platform will import it. Only Canvas is known to take a new column."""
        return not self.is_new or (self._headings[0] == "Student" and "Section" in self._headings)

    @property
    def maximum(self) -> float | None:
        """What the platform takes the points to be out of, if the roster says."""
        if self._is_worksheet:
            return _number(self._cell(1, self._roster.column("Maximum grade")))
        in_heading = re.search(r"(?:MaxPoints|Total Pts): ?([\d.,]+)", self.heading)
        return _number(in_heading[1] if in_heading else self._points_possible(self._column))

    def marks(self, everyone: Sequence[Graded], zeros: bool) -> list[GradebookCell]:
        """Return each mark that is to change, or that is kept for a reason."""
        marks, in_groups = [], {student.answers.student.shares_id_with for student in everyone}
        for student in everyone:
            if person := student.answers.student.person:
                old = self._cell(person.rows[0], self._column)
                why = self._why_fixed(person)
                if person in in_groups and not student.answers.jobs:
                    why = why or "Work under their id has another name. Enter this mark yourself."
                if not (why or (zeros and old in NOTHING)):
                    why = _doubt_about(student)
                if why or _number(old) != student.points:
                    new = old if why else f"{student.points:g}"
                    marks.append(GradebookCell(student.name, person.rows, old, new, why))
        return marks

    def content(self, marks: Sequence[GradebookCell], possible: float) -> bytes:
        """Return the file. It has no other assignment's marks, which an import would put back."""
        width, column = len(self._headings), self._column
        rows = [row[:width] + [""] * (width - len(row)) for row in self._roster.rows]
        if column is None:
            column = width
            rows = [[*row, f"{possible:g}" if _is_maximum(row) else ""] for row in rows]
            rows[0][column] = self.heading
        for mark in marks:
            for row in () if mark.why_kept else mark.rows:
                rows[row][column] = mark.new
        kept = [i for i in range(len(rows[0])) if i == column or self._is_needed(i)]
        table = [[row[index] for index in kept] for row in rows]
        return encode_like(as_csv(table, self._roster.delimiter), self._roster.content)

    def _why_fixed(self, person: Person) -> str:
        for row in person.rows:
            if self._cell(row, self._column).lower().startswith("ex"):
                return "Excused."
            if self._cell(row, self._roster.column("Grade can be changed")).lower() == "no":
                return "The platform does not let this grade be changed."
        return ""

    def _find(self, title: str | None) -> int | None:
        """Return the column with this heading or title. With no title, None means a new one."""
        wanted = (title or ("Grade" if self._is_worksheet else NEW_COLUMN)).strip()
        names = [(heading.strip(), _title_in(heading)) for heading in self._headings]
        exact = [column for column, pair in enumerate(names) if wanted in pair]
        any_case = [i for i, pair in enumerate(names) if wanted.lower() in map(str.lower, pair)]
        fitting, choices = exact or any_case, self._columns_for_marks()
        if not (fitting or title):
            return None
        if len(fitting) == 1 and (fitting[0] in choices or not title):
            return fitting[0]
        if len(fitting) > 1:
            problem, choices = "fits several columns, so give its heading in full", fitting
        elif fitting:
            problem = "is a total, holds no marks, or has a title that the platform does not import"
        else:
            problem = "fits no column"
        listed = ", ".join(repr(self._headings[column]) for column in choices) or "none"
        raise ValueError(f"--column {wanted!r} {problem}. The choices are: {listed}.")

    def _columns_for_marks(self) -> list[int]:
        titles = dict(enumerate(map(_title_in, self._headings)))
        if self._is_worksheet:
            return [column for column in titles if column == self._roster.column("Grade")]
        assignments = [
            column for column in titles if titles[column] != self._headings[column].strip()
        ]
        return [
            column
            for column in assignments or titles
            if not (self._is_needed(column) or TOTAL.search(titles[column]))
            and self._points_possible(column) != "(read only)"
        ]

    def _is_needed(self, column: int) -> bool:
        is_asked_for = column in map(self._roster.column, ALSO_NEEDED)
        return self._is_worksheet or is_asked_for or self._roster.describes_people(column)

    def _points_possible(self, column: int | None) -> str:
        rows = [index for index, row in enumerate(self._roster.rows) if _is_maximum(row)]
        return self._cell(rows[0], column) if rows else ""

    def _cell(self, row: int, column: int | None) -> str:
        cells = self._roster.rows[row]
        return cells[column].strip() if column is not None and column < len(cells) else ""


def _doubt_about(student: Graded) -> str:
    """Return why the student's points may be less than they earned, or ""."""
    if any(grade.verdict.status == Status.UNREADABLE for grade in student.grades.values()):
        return "A file of theirs could not be read."
    if any(Flag.KEPT_OUT in grade.flags for grade in student.grades.values()):
        return "An answer failed, and was kept from a file outside its folder."
    return "" if student.answers.jobs else "No work of theirs was found."


def _title_in(heading: str) -> str:
    matches = (re.fullmatch(pattern, heading.strip()) for pattern in HEADINGS)
    return next((match["title"].strip() for match in matches if match), heading.strip())


def _is_maximum(row: Sequence[str]) -> bool:
    return POINTS_POSSIBLE in map(str.strip, row)


def _number(text: str) -> float | None:
    """Return the number, whose decimal sign may be a comma. "1,000.00" is a thousand."""
    try:
        return float(text.replace(",", "" if "." in text else "."))
    except ValueError:
        return None
