"""Joins submissions into students, finding each sender on the roster if there is one."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches

from lldtictactoe.grading.roster import Person
from lldtictactoe.grading.submission import Submission


class Directory:
    """The people on a roster, by every spelling under which they may appear."""

    def __init__(self, people: Sequence[Person]) -> None:
        self.people = people
        self._by_name: dict[str, set[Person]] = defaultdict(set)
        self._by_id: dict[str, set[Person]] = defaultdict(set)
        for person in people:
            words = _words(person.name)
            for start in range(len(words)):  # "Lovelace, Ada" is "Ada Lovelace" too.
                self._by_name["".join(words[start:] + words[:start])].add(person)
            for text in (*person.ids, *(text.partition("@")[0] for text in person.ids)):
                self._by_id[_plain(text)].add(person)

    def called(self, name: str) -> set[Person]:
        exactly = {person for person in self.with_id(name) if name in person.ids}
        return exactly or self._by_name.get(_plain(name)) or self.with_id(name)

    def with_id(self, text: str) -> set[Person]:
        return self._by_id.get(_plain(text), set()) if text else set()


class Matcher:
    """Finds the sender of each part of one download on the roster."""

    def __init__(self, directory: Directory, submissions: Sequence[Submission]) -> None:
        self._directory = directory
        named = [submission for submission in submissions if self._named(submission)]
        self._ids_agree = not named or any(self._numbered(s) & self._named(s) for s in named)
        """Whether the roster numbers people as the download does. Moodle's gradebook does not."""

    def person_for(self, submission: Submission) -> Person | None:
        people = self._by_id(submission) if submission.id else self._named(submission)
        if len(people) > 1:
            listed = " or ".join(sorted(" ".join([p.name, *p.ids[:1]]) for p in people))
            raise ValueError(
                f"{submission.entry.shown} could be from {listed}. Put their id from the roster in "
                "place of the name, or use a roster with the platform's ids."
            )
        return next(iter(people), None)

    def misnamed(self, submission: Submission) -> Person | None:
        """Return who has the submission's id on the roster, if its name is plainly not theirs.

        That is how a group's work looks: Moodle gives the group's number, and Canvas one member's.
        """
        if not (submission.id and self._ids_agree):
            return None
        others = self._numbered(submission) - self._named(submission)
        others = {person for person in others if person.name not in person.ids}  # Or it has none.
        is_exact = submission.platform == "Moodle"  # It writes a person's name as its roster does.
        return next((p for p in others if is_exact or not _could_be(submission.name, p)), None)

    def _by_id(self, submission: Submission) -> set[Person]:
        named = self._named(submission)
        if self.misnamed(submission):
            return set()
        if self._ids_agree:
            return self._numbered(submission) or {p for p in named if not p.platforms_id}
        return named & self._directory.with_id(submission.id) or named

    def _named(self, submission: Submission) -> set[Person]:
        spellings = (submission.email, submission.name, submission.student_number)
        return next(filter(None, map(self._directory.called, spellings)), set())

    def _numbered(self, submission: Submission) -> set[Person]:
        return {
            p for p in self._directory.with_id(submission.id) if p.platforms_id == submission.id
        }


def _could_be(sender: str, person: Person) -> bool:
    """Return whether the sender's name has a part of the person's, or is spelled much like it.

    Canvas joins the parts, with the surname first. An initial, or the "de" in a name, is no part.
    """
    words, joined = _words(person.name), _plain(sender)
    long_words = [word for word in words if len(word) > 2]
    parts = {*long_words, *(word for word in words[:1] + words[-1:] if len(word) > 1)}
    surname = words[:1] if "," in person.name else []
    if parts.intersection(_words(sender)) or joined.startswith((*long_words, *surname)):
        return True
    spellings = ("".join(words[start:] + words[:start]) for start in range(len(words)))
    latin = [spelling.encode("ascii", "ignore").decode() for spelling in spellings]
    return joined.endswith(tuple(long_words)) or bool(get_close_matches(joined, latin, cutoff=0.7))


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return re.findall(r"[^\W_]+", "".join(c for c in letters if not unicodedata.combining(c)))


def _plain(text: str) -> str:
    return "".join(_words(text))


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
