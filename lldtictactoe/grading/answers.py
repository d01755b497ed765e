"""Chooses which of a student's files answers each exercise, and says why the others do not."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from pathlib import Path, PurePosixPath

from lldtictactoe.classroom.course import course_files
from lldtictactoe.classroom.judging import KITS, Job
from lldtictactoe.grading.download import WORTH_UNPACKING
from lldtictactoe.grading.reading import Reader, Work, sent_with
from lldtictactoe.grading.students import Student
from lldtictactoe.grading.submission import File, Submission
from lldtictactoe.interview.kit import kit_files
from lldtictactoe.running.failure import Status
from lldtictactoe.running.verdict import Verdict

OTHER_ARCHIVES = (".gz", ".tgz", ".tar", ".rar", ".7z")
MOST_LISTED = 5
KITS_OWN = {name for problem in KITS.values() for name in kit_files(problem)}


class Expected(StrEnum):
    """The reasons for not grading a file that call for no warning."""

    PART_OF_THE_COURSE = "It is part of the course, and no assigned exercise."
    NOT_ASSIGNED = "Its exercise was not assigned."


class Answers:
    """All that one student handed in."""

    def __init__(
        self, student: Student, assigned: Sequence[str], reader: Reader, due: datetime | None
    ) -> None:
        self.student, self._reader, self._due = student, reader, due
        self.files = [file for submission in student.submissions for file in submission.files()]
        self.jobs: dict[str, dict[PurePosixPath, Job]] = {}
        """For each exercise, the files to judge. Of several in no known order, the best counts."""
        self.attempted: set[str] = set()
        """The exercises that the student has worked on."""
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
            elif set(each.values()) == {Expected.PART_OF_THE_COURSE}:
                reasons[place] = Expected.PART_OF_THE_COURSE
            else:
                reasons[place] = "It is a folder that holds no answer to an exercise."
        return reasons

    def _choose(self, name: str) -> bool:
        """Choose the file that answers this exercise. Return False if there is none."""
        works = self._reader.answers_to(name, self.files)
        if not works:
            return False
        chosen = _contenders(works)
        if chosen[0].text or chosen[0].problem:
            self.attempted.add(name)
        if chosen[0].problem:
            self.unjudged[name] = Verdict.of(Status.UNREADABLE, chosen[0].problem)
        else:
            self.jobs[name] = {work.file.entry.shown: self._job(name, work) for work in chosen}
            self._note_lateness(name, chosen[0].file.submission)
        for work in works:
            self._set_aside(name, work, chosen)
        return True

    def _job(self, name: str, work: Work) -> Job:
        """Return the job of judging this work, beside the other files that the student sent."""
        file = work.file
        assert file.entry.path
        along = {
            str(place): other.entry.path
            for place, other in sent_with(file, self.files).items()
            if other.entry.path and place.suffix.lower() in WORTH_UNPACKING
        }
        if name in KITS:
            along[str(file.name.with_name(KITS[name].main_file))] = file.entry.path
        self.uses.setdefault(file.entry.shown, []).append(name)
        for helper in work.helpers:
            self.uses.setdefault(helper.entry.shown, []).append(f"helper for {name}")
        folder = str(file.name.parent)
        return Job(name, file.entry.path, tuple(along.items()), self._reader.own, folder)

    def _note_lateness(self, name: str, submission: Submission) -> None:
        person = self.student.person
        is_overdue = self._due and submission.when and submission.when > self._due
        if submission.late or is_overdue or (person and person.late):
            self.late.append(name)
            self.notes[name].append("It was handed in late.")

    def _set_aside(self, name: str, work: Work, chosen: Sequence[Work]) -> None:
        """Record why this work is not graded, unless it is."""
        best = next((each for each in chosen if each.content() == work.content()), chosen[0])
        if work.problem:
            reason = work.problem
            if work.file.submission.order > best.file.submission.order:
                self.notes[name].append(f"A later file could not be graded: {reason}")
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
            return Expected.NOT_ASSIGNED
        if file.name.name in (*KITS_OWN, *(Path(name).name for name in course_files())):
            return Expected.PART_OF_THE_COURSE
        if file.name.suffix.lower() in OTHER_ARCHIVES:
            return "Of archives, only a .zip is opened."
        return "It is not the answer to an exercise."

    def _missing(self, name: str) -> Verdict:
        for file in self.files:
            if file.entry.problem or file.name.suffix.lower() in OTHER_ARCHIVES:
                text = f"No answer was found, but it may be in {file.entry.shown.name}."
                return Verdict.of(Status.UNREADABLE, f"{text} {self._reason(file)}")
        wanted = "notebook for this exercise"
        if name in KITS:
            wanted = f"`{KITS[name].main_file}` with a `{KITS[name].signature}`"
        verdict = Verdict.of(Status.MISSING, f"No {wanted} was handed in.")
        answers = {file.entry.shown for file in self.files if self._reader.exercises(file.entry)}
        others = [
            place.name
            for place, reason in self.not_graded().items()
            if place not in answers and reason != Expected.PART_OF_THE_COURSE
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
