"""Grades as CSV files: two that Excel opens as they are, and the roster for its platform."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from lldtictactoe.grading.grades import Graded
from lldtictactoe.grading.roster import POINTS_POSSIBLE, Roster
from lldtictactoe.grading.writing import GRADEBOOK, GRADES, UPLOAD
from lldtictactoe.running.text import encode_like

NEW_COLUMN = "Tic-Tac-Toe points"


def sheets(
    everyone: Sequence[Graded],
    worth: Mapping[str, float],
    roster: Roster | None,
    column: str | None,
) -> Iterator[tuple[str, bytes]]:
    yield GRADES, _grades(everyone)
    yield GRADEBOOK, _gradebook(everyone, worth)
    if roster:
        yield UPLOAD, _upload(everyone, sum(worth.values()), roster, column)


def _grades(everyone: Sequence[Graded]) -> bytes:
    rows = [["student", "exercise", "status", "mistake", "detail"]]
    for student in everyone:
        for name, grade in student.grades.items():
            verdict, detail = grade.verdict, grade.verdict.message_without_board
            rows.append([student.name, name, verdict.status, verdict.mistake or "", detail])
    return _for_excel(rows)


def _gradebook(everyone: Sequence[Graded], worth: Mapping[str, float]) -> bytes:
    rows = [["student", "passed", "assigned", *worth, "id", "points", "possible", "late", "flags"]]
    for student in everyone:
        grades, answers = student.grades, student.answers
        flags = [f"{name}: {flag}" for name, grade in grades.items() for flag in grade.flags]
        rows.append(
            [
                *(student.name, str(student.passed), str(len(worth))),
                *(grade.verdict.status for grade in grades.values()),
                *(answers.student.id, f"{student.points:g}", f"{sum(worth.values()):g}"),
                *(" ".join(answers.late), " ".join(flags)),
            ]
        )
    return _for_excel(rows)


def _upload(
    everyone: Sequence[Graded], possible: float, roster: Roster, heading: str | None
) -> bytes:
    """Return the roster as it came, with the points in that heading's column or a new one."""
    width = len(roster.rows[0])
    rows = [row[:width] + [""] * (width - len(row)) for row in roster.rows]
    column = _points_column(roster, heading)
    if column is None:
        column = width
        rows = [[*row, f"{possible:g}" if _is_maximum(row) else ""] for row in rows]
        rows[0][column] = heading or NEW_COLUMN
    for student in everyone:
        if person := student.answers.student.person:
            for row in person.rows:
                rows[row][column] = f"{student.points:g}"
    return encode_like(_csv(rows, roster.delimiter), roster.content)


def _points_column(roster: Roster, heading: str | None) -> int | None:
    """Return the column to fill, or None to add one. Moodle's worksheet reads only its `Grade`."""
    is_worksheet = roster.column("Maximum grade") is not None
    return roster.column(heading or ("Grade" if is_worksheet else NEW_COLUMN))


def platforms_maximum(roster: Roster, heading: str | None) -> float | None:
    """Return what the platform takes the points to be out of, if the roster says."""
    column, beside = _points_column(roster, heading), roster.column("Maximum grade")
    cells = [row[column:] for row in roster.rows if column is not None and _is_maximum(row)]
    cells += [row[beside:] for row in roster.rows[1:] if beside is not None]
    try:
        return float(cells[0][0].replace(",", "."))
    except (IndexError, ValueError):
        return None


def _is_maximum(row: Sequence[str]) -> bool:
    return row[0].strip() == POINTS_POSSIBLE


def _for_excel(rows: Iterable[Sequence[str]]) -> bytes:
    """Return the rows as CSV with a byte order mark, without which Excel garbles accents."""
    return _csv(map(_as_text, row) for row in rows).encode("utf-8-sig", errors="replace")


def _csv(rows: Iterable[Iterable[str]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def _as_text(value: str) -> str:
    """Return the value on one line, with an apostrophe wherever Excel would see a formula."""
    line = re.sub(r"[\s\x00-\x1f]+", " ", value).strip()
    # Where Excel splits at semicolons, what follows one starts a cell too.
    return re.sub(r"(^|; ?)(?=\"*[=+@-])", r"\1'", line)
