"""Grades as CSV files: two that Excel opens as they are."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from lldtictactoe.grading.grades import Graded
from lldtictactoe.grading.writing import GRADEBOOK, GRADES


def sheets(everyone: Sequence[Graded], worth: Mapping[str, float]) -> Iterator[tuple[str, bytes]]:
    yield GRADES, _grades(everyone)
    yield GRADEBOOK, _gradebook(everyone, worth)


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


def _for_excel(rows: Iterable[Sequence[str]]) -> bytes:
    """Return the rows as CSV with a byte order mark, without which Excel garbles accents."""
    return as_csv(map(_as_text, row) for row in rows).encode("utf-8-sig", errors="replace")


def as_csv(rows: Iterable[Iterable[str]], delimiter: str = ",") -> str:
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def _as_text(value: str) -> str:
    """Return the value on one line, with an apostrophe wherever Excel would see a formula."""
    line = re.sub(r"[\s\x00-\x1f]+", " ", value).strip()
    # Where Excel splits at semicolons, what follows one starts a cell too.
    return re.sub(r"(^|; ?)(?=\"*[=+@-])", r"\1'", line)
