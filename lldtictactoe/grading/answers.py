"""Chooses which of a student's files answers each exercise, and says why the others do not."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path, PurePosixPath

from lldtictactoe.classroom.course import course_files
from lldtictactoe.classroom.judging import KITS, Job
from lldtictactoe.grading.download import WORTH_UNPACKING
from lldtictactoe.grading.reading import Reader, Work, sent_with
from lldtictactoe.grading.students import Student
from lldtictactoe.grading.submission import File
from lldtictactoe.running.failure import Status
from lldtictactoe.running.verdict import Verdict

PART_OF_THE_COURSE = "It is part of the course, and no assigned exercise."
NOT_ASSIGNED = "Its exercise was not assigned."
MOST_LISTED = 5
KITS_OWN = ("BRIEF.md", *(f"test_{problem.main_file}" for problem in KITS.values()))


class Answers:
    """All that one student handed in."""

    def __init__(
        self, student: Student, assigned: Sequence[str], reader: Reader, due: datetime | None
    ) -> None:
        self.student, self._reader, self._due = student, reader, due
        self.files = [file for submission in student.submissions for file in submission.files()]
        self.jobs: dict[str, Job] = {}
        self.unjudged: dict[str, Verdict] = {}
        self.notes: dict[str, list[str]] = {name: [] for name in assigned}
        self.late: list[str] = []
        self.uses: dict[PurePosixPath, list[str]] = {}
        """What each file that counts is used for."""
        self._reasons: dict[PurePosixPath, str] = {}
        unanswered = [name for name in assigned if not self._choose(name)]
        for name in unanswered:
            self.unjudged[name] = self._missing(name)

    def not_graded(self) -> dict[PurePosixPath, str]:
        """Return why each file does not count. A large folder with no answer is one entry."""
        in_use = {
            folder
            for file in self.files
            if file.entry.shown in self.uses or self._reader.exercises(file.entry)
            for folder in file.entry.shown.parents
        }
        groups: dict[PurePosixPath, list[File]] = defaultdict(list)
        for file in self.files:
            if (shown := file.entry.shown) not in self.uses:
                inside = shown.parents[: len(file.name.parts) - 1]
                idle = [folder for folder in inside if folder not in in_use]
                groups[idle[-1] if idle else shown].append(file)

        reasons: dict[PurePosixPath, str] = {}
        for place, files in groups.items():
            each = {file.entry.shown: self._reason(file) for file in files}
            if len(files) <= MOST_LISTED:
                reasons |= each
            elif set(each.values()) == {PART_OF_THE_COURSE}:
                reasons[place] = PART_OF_THE_COURSE
            else:
                reasons[place] = "It is a folder that holds no answer to an exercise."
        return reasons

    def _choose(self, name: str) -> bool:
        """Choose the file that answers this exercise. Return False if there is none."""
        works = self._reader.answers_to(name, self.files)
        if not works:
            return False
        best, *rivals = _contenders(works)
        if rivals:
            listed = ", ".join(str(work.file.entry.shown) for work in (best, *rivals))
            text = f"{len(rivals) + 1} different files could be the answer: {listed}. Keep one."
            self.unjudged[name] = Verdict.of(Status.UNREADABLE, text)
        elif best.problem:
            self.unjudged[name] = Verdict.of(Status.UNREADABLE, best.problem)
        else:
            self._take(name, best)
        for work in works:
            self._set_aside(name, work, None if rivals else best)
        return True

    def _take(self, name: str, work: Work) -> None:
        """Make this work the answer to grade, with the other files that the student sent."""
        file, submission, person = work.file, work.file.submission, self.student.person
        assert file.entry.path
        along = {
            str(place): other.entry.path
            for place, other in sent_with(file, self.files).items()
            if other.entry.path and place.suffix.lower() in WORTH_UNPACKING
        }
        if name in KITS:
            along[str(file.name.with_name(KITS[name].main_file))] = file.entry.path
        folder = str(file.name.parent)
        self.jobs[name] = Job(name, file.entry.path, tuple(along.items()), self._reader.own, folder)
        self.uses.setdefault(file.entry.shown, []).append(name)
        for helper in work.helpers:
            self.uses.setdefault(helper.entry.shown, []).append(f"helper for {name}")
        is_overdue = self._due and submission.when and submission.when > self._due
        if submission.late or is_overdue or (person and person.late):
            self.late.append(name)
            self.notes[name].append("It was handed in late.")

    def _set_aside(self, name: str, work: Work, best: Work | None) -> None:
        """Record why this work is not graded, unless it is the one that is."""
        if work.problem:
            reason = work.problem
            if best and work.file.submission.order > best.file.submission.order:
                self.notes[name].append(f"A later file could not be graded: {reason}")
        elif best is None:
            reason = f"It is one of several different answers to {name}."
        elif work is best:
            return
        elif work.content() == best.content():
            reason = f"It holds the same answer as {best.file.entry.shown}."
        elif not work.text:
            reason = f"It is an untouched copy of {name}."
        else:
            reason = f"A later submission of {name} counts."
            latest, earlier = best.file.entry.shown, work.file.entry.shown
            self.notes[name].append(f"The latest submission counts: {latest}, and not {earlier}.")
        self._reasons[work.file.entry.shown] = reason

    def _reason(self, file: File) -> str:
        if reason := self._reasons.get(file.entry.shown) or file.entry.problem:
            return reason
        if self._reader.exercises(file.entry):
            return NOT_ASSIGNED
        if file.name.name in (*KITS_OWN, *(Path(name).name for name in course_files())):
            return PART_OF_THE_COURSE
        if file.name.suffix.lower() in (".gz", ".tgz", ".tar", ".rar", ".7z"):
            return "Of archives, only a .zip is opened."
        return "It is not the answer to an exercise."

    def _missing(self, name: str) -> Verdict:
        wanted = "notebook for this exercise"
        if name in KITS:
            wanted = f"`{KITS[name].main_file}` with a `{KITS[name].factory}`"
        verdict = Verdict.of(Status.MISSING, f"No {wanted} was handed in.")
        answers = {file.entry.shown for file in self.files if self._reader.exercises(file.entry)}
        others = [
            place.name
            for place, reason in self.not_graded().items()
            if place not in answers and reason != PART_OF_THE_COURSE
        ]
        return (
            verdict.adding(f"Not graded: {', '.join(others[:MOST_LISTED])}.") if others else verdict
        )


def _contenders(works: Sequence[Work]) -> list[Work]:
    """Return the different answers in the latest submission that has any.

    If no file holds an answer that can be read, return the one whose error best explains why.
    """
    answered = [work for work in works if work.text]
    if not answered:
        return [max(works, key=lambda work: (bool(work.problem), work.file.submission.order))]
    latest = max(work.file.submission.order for work in answered)
    different = {w.content(): w for w in reversed(answered) if w.file.submission.order == latest}
    return sorted(different.values(), key=lambda work: work.file.entry.shown)
