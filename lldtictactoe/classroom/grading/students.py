"""Who is who: joining what was sent into students, by the roster if there is one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from lldtictactoe.classroom.grading.matching import Directory, Matcher
from lldtictactoe.classroom.grading.roster import Person
from lldtictactoe.classroom.grading.sending import Sending


@dataclass(eq=False)
class Student:
    name: str
    id: str = ""
    sendings: list[Sending] = field(default_factory=list)
    person: Person | None = None


def students_from(sendings: Sequence[Sending], directory: Directory) -> list[Student]:
    on_roster = {p: Student(p.name, p.ids[0] if p.ids else "", person=p) for p in directory.people}
    others: dict[tuple[str, str], Student] = {}
    matcher = Matcher(directory, sendings)
    for sending in sendings:
        if person := matcher.person_for(sending):
            student = on_roster[person]
        else:
            key = (sending.name, sending.id or sending.section)
            student = others.setdefault(key, Student(sending.name, sending.id))
        student.sendings.append(sending)
    if on_roster and others and not any(student.sendings for student in on_roster.values()):
        raise ValueError(f"nobody who sent work, such as {sendings[0].name}, is on the roster.")
    return _told_apart([*map(_with_one_id, on_roster.values()), *others.values()])


def _with_one_id(student: Student) -> Student:
    ids = sorted({sending.id for sending in student.sendings if sending.id})
    if len(ids) > 1:
        raise ValueError(
            f"the download has {len(ids)} people called {student.name}, with the ids "
            f"{' and '.join(ids)}, and the roster has one. Add the other, with the ids."
        )
    student.id = ids[0] if ids else student.id
    return student


def _told_apart(students: list[Student]) -> list[Student]:
    uses = Counter(student.name for student in students)
    for number, student in enumerate(students, start=1):
        if uses[student.name] > 1:
            section = student.sendings[0].section if student.sendings else ""
            student.name += f" ({student.id or section or number})"
    return sorted(students, key=lambda student: student.name.casefold())
