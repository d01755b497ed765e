"""Grades as CSV files that Excel opens as they are."""

import csv
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from lldtictactoe.classroom.grading import Grades
from lldtictactoe.practice.feedback.message import without_sketch


def write_spreadsheets(grades: Grades, assigned: Sequence[str], out: Path) -> None:
    _write(
        out / "grades.csv",
        ["student", "exercise", "status", "mistake", "detail"],
        (
            [student, name, result.status, result.mistake or "", without_sketch(result.detail)]
            for student, results in grades.items()
            for name, result in results.items()
        ),
    )
    statuses = {
        student: [r.status for r in results.values()] for student, results in grades.items()
    }
    _write(
        out / "gradebook.csv",
        ["student", "passed", "assigned", *assigned],
        ([student, row.count("passed"), len(row), *row] for student, row in statuses.items()),
    )


def _write(path: Path, headings: list[str], rows: Iterable[Sequence[object]]) -> None:
    # Without the BOM, Excel garbles every accent.
    with path.open("w", encoding="utf-8-sig", errors="replace", newline="") as file:
        writer = csv.writer(file)
        writer.writerow(headings)
        writer.writerows([_as_text(v) if isinstance(v, str) else v for v in row] for row in rows)


def _as_text(value: str) -> str:
    """On one line, and never a formula."""
    line = re.sub(r"[\s\x00-\x1f]+", " ", value).strip()
    # Where Excel splits at semicolons, what follows one starts a cell too.
    return re.sub(r"(^|; ?)(?=\"*[=+@-])", r"\1'", line)
