"""What `grade` prints in the terminal: who and what was found, and any warnings."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from lldtictactoe.display.table import Table
from lldtictactoe.grading.answers import NOT_ASSIGNED, PART_OF_THE_COURSE
from lldtictactoe.grading.grades import Graded
from lldtictactoe.grading.handed_in import HandedIn
from lldtictactoe.grading.roster import Roster
from lldtictactoe.grading.spreadsheets import platforms_maximum
from lldtictactoe.grading.writing import REPORT, UPLOAD

NAMES_NOBODY = "Its name does not say whose it is."


def students_table(found: HandedIn) -> str:
    rows = [
        [
            answers.student.name,
            answers.student.id,
            ", ".join(sorted({s.platform or "plain names" for s in answers.student.submissions})),
            len(answers.files),
            f"{len(answers.jobs)} of {len(found.assigned)}{', late' if answers.late else ''}",
        ]
        for answers in found.answers
    ]
    table = Table(["Student", "ID", "Layout", "Files", "Exercises"], rows).text()
    return f"{table}\n\nStudents: {len(rows)}. Assigned: {', '.join(found.assigned)}."


def files_table(found: HandedIn) -> str:
    rows = [["", file, f"not graded. {NAMES_NOBODY}"] for file in found.unowned]
    for answers in found.answers:
        name = answers.student.name
        rows += [[name, file, ", ".join(uses)] for file, uses in answers.uses.items()]
        rows += [[name, file, f"not graded. {why}"] for file, why in answers.not_graded().items()]
    return Table(["Student", "File", "Exercise"], rows).text()


def warnings(
    found: HandedIn, possible: float, roster: Roster | None, column: str | None
) -> Iterator[str]:
    if found.strangers:
        yield f"not on the roster, and so not in {UPLOAD}: {', '.join(found.strangers)}."
    maximum = platforms_maximum(roster, column) if roster else None
    if maximum is not None and maximum != round(possible, 2):
        yield f"the roster's column is out of {maximum:g}, and --points add up to {possible:g}."


def conclusion(everyone: Sequence[Graded], out: Path, has_upload: bool) -> str:
    grades = [grade for student in everyone for grade in student.grades.values()]
    lines = []
    if flagged := sum(bool(grade.flags) for grade in grades):
        lines.append(f"Answers flagged for you to look at: {flagged}.")
    if has_upload:
        lines.append(f"To import into your platform: {out / UPLOAD}")
    passed = sum(grade.verdict.passed for grade in grades)
    return "\n".join([*lines, f"{passed} of {len(grades)} passed. Open {out / REPORT}."])


def not_graded(found: HandedIn) -> Iterator[str]:
    for file in found.unowned:
        yield f"Not graded: {file}. {NAMES_NOBODY}"
    for answers in found.answers:
        for file, reason in answers.not_graded().items():
            if reason not in (PART_OF_THE_COURSE, NOT_ASSIGNED):
                yield f"Not graded: {file}. {reason}"
