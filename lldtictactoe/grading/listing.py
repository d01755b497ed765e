"""What `grade` prints in the terminal: who and what was found, and any warnings."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path

from lldtictactoe.display.table import Table
from lldtictactoe.grading.answers import Expected
from lldtictactoe.grading.grades import Graded
from lldtictactoe.grading.handed_in import HandedIn
from lldtictactoe.grading.upload import GradebookCell, Upload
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


def warnings(found: HandedIn, due: datetime | None) -> Iterator[str]:
    if found.strangers:
        yield f"not on the roster, and so not in {UPLOAD}: {', '.join(found.strangers)}."
    students = [answers.student for answers in found.answers]
    for student in students:
        if other := student.shares_id_with:
            yield (
                f"{student.name} sent work under the id {student.id}, which the roster gives to "
                f"{other.name}. It may be a group's, so {UPLOAD} credits it to nobody."
            )
    undated = [s.name for s in students if any(sent.when is None for sent in s.submissions)]
    if due and undated:
        yield f"--due is not applied to work whose file name gives no time, such as {undated[0]}'s."


def upload_summary(upload: Upload, marks: Sequence[GradebookCell], out: Path) -> str:
    changes = [[mark.student, mark.old, mark.new] for mark in marks if not mark.why_kept]
    kept = [[mark.student, mark.old, mark.why_kept] for mark in marks if mark.why_kept]
    lines = [f"Marks that {UPLOAD} changes, in the column {upload.heading!r}: {len(changes)}."]
    if changes:
        lines += [Table(["Student", "Now", "Becomes"], changes).text(), ""]
    if kept:
        lines.append("Left as they are (--zeros fills blanks, where work was not found or read):")
        lines += [Table(["Student", "Now", "Why"], kept).text(), ""]
    if not upload.is_ready:
        lines.append(
            f"{out / UPLOAD} has a new column, which a platform may not import. Make the "
            "assignment there, export its gradebook again, and give the title as --column."
        )
    elif changes:
        lines.append(f"To import into your platform: {out / UPLOAD}")
    return "\n".join(lines)


def conclusion(everyone: Sequence[Graded], out: Path) -> str:
    grades = [grade for student in everyone for grade in student.grades.values()]
    lines = []
    if flagged := sum(bool(grade.flags) for grade in grades):
        lines.append(f"Answers flagged for you to look at: {flagged}.")
    passed = sum(grade.verdict.passed for grade in grades)
    return "\n".join([*lines, f"{passed} of {len(grades)} passed. Open {out / REPORT}."])


def not_graded(found: HandedIn) -> Iterator[str]:
    for file in found.unowned:
        yield f"Not graded: {file}. {NAMES_NOBODY}"
    for answers in found.answers:
        for file, reason in answers.not_graded().items():
            if not isinstance(reason, Expected):
                yield f"Not graded: {file}. {reason}"
