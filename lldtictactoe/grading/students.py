"""Joins submissions into students, by the roster if there is one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from lldtictactoe.grading.matching import Directory, Matcher
from lldtictactoe.grading.roster import Person
from lldtictactoe.grading.submission import Submission


@dataclass(eq=False)
class Student:
    name: str
    id: str = ""
    submissions: list[Submission] = field(default_factory=list)
    person: Person | None = None
    shares_id_with: Person | None = None
    """Who has this sender's id on the roster, under quite another name."""


def students_from(submissions: Sequence[Submission], directory: Directory) -> list[Student]:
    on_roster = {p: Student(p.name, p.ids[0] if p.ids else "", person=p) for p in directory.people}
    others: dict[tuple[str, str], Student] = {}
    matcher = Matcher(directory, submissions)
    for submission in submissions:
        if person := matcher.person_for(submission):
            student = on_roster[person]
        else:
            key = (submission.name, submission.id or submission.section)
            student = others.setdefault(key, Student(submission.name, submission.id))
            student.shares_id_with = matcher.misnamed(submission)
        student.submissions.append(submission)
    is_explained = any(student.shares_id_with for student in others.values())
    is_anyone_listed = any(student.submissions for student in on_roster.values())
    if on_roster and others and not (is_anyone_listed or is_explained):
        raise ValueError(f"nobody who sent work, such as {submissions[0].name}, is on the roster.")
    return _told_apart([*map(_with_one_id, on_roster.values()), *others.values()])


def _with_one_id(student: Student) -> Student:
    """Give the student the platform's id. Raise ValueError if their submissions have two."""
    ids = sorted({submission.id for submission in student.submissions if submission.id})
    if len(ids) > 1:
        raise ValueError(
            f"the download has {len(ids)} people called {student.name}, with the ids "
            f"{' and '.join(ids)}, and the roster has one. Add the other, with the ids."
        )
    student.id = ids[0] if ids else student.id
    return student


def _told_apart(students: list[Student]) -> list[Student]:
    """Return the students in order, with an id or a section added to a name that two share."""
    uses = Counter(student.name for student in students)
    for number, student in enumerate(students, start=1):
        if uses[student.name] > 1:
            section = student.submissions[0].section if student.submissions else ""
            student.name += f" ({student.id or section or number})"
    return sorted(students, key=lambda student: student.name.casefold())
