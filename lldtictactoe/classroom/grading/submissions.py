"""From a download to who handed in what."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path, PurePosixPath

from lldtictactoe.classroom.grading.answers import Answers
from lldtictactoe.classroom.grading.download import read_download
from lldtictactoe.classroom.grading.matching import Directory
from lldtictactoe.classroom.grading.plain_names import title_of
from lldtictactoe.classroom.grading.reading import Reader
from lldtictactoe.classroom.grading.roster import Roster
from lldtictactoe.classroom.grading.senders import Senders
from lldtictactoe.classroom.grading.sending import File
from lldtictactoe.classroom.grading.students import Student, students_from
from lldtictactoe.classroom.judging import KIT


@dataclass
class Submissions:
    assigned: list[str]
    answers: list[Answers]
    """One for each student."""
    unowned: list[PurePosixPath]
    strangers: list[str]
    """Those who sent work, and are not on the roster."""
    own: Path | None


def find_submissions(
    source: Path,
    scratch: Path,
    assigned: Sequence[str] = (),
    roster: Roster | None = None,
    own: Path | None = None,
    due: datetime | None = None,
) -> Submissions:
    """Zips are unpacked into the scratch folder. By default, all handed in is assigned."""
    reader, directory = Reader(own), Directory(roster.people if roster else [])
    senders = Senders(own, reader.exercises, lambda name: bool(directory.called(name)))
    title = title_of(PurePosixPath(source.resolve().name))
    sendings = senders.find(read_download(source, scratch), title)
    unowned = [file for sending in sendings if not sending.name for file in sending.files()]
    _refuse_work_of_nobody(unowned, reader)
    students = students_from([sending for sending in sendings if sending.name], directory)
    names = list(assigned) or _handed_in(students, reader)
    if not (names and any(student.sendings for student in students)):
        raise ValueError(f"{source} holds no student's exercise notebook or game.py.")
    return Submissions(
        names,
        [Answers(student, names, reader, due) for student in students],
        [file.entry.shown for file in unowned],
        [student.name for student in students if roster and not student.person],
        own,
    )


def _refuse_work_of_nobody(files: Sequence[File], reader: Reader) -> None:
    for file in files:
        works = [
            w for name in reader.exercises(file.entry) for w in reader.answers_to(name, [file])
        ]
        if any(work.text for work in works):
            raise ValueError(
                f"{file.entry.shown} holds an answer, but its name does not say whose. Put it in "
                "a folder named for its student, or take it out."
            )


def _handed_in(students: Sequence[Student], reader: Reader) -> list[str]:
    """A `game.py` that comes with notebooks is only part of a course folder, or a helper."""
    names = set()
    for student in students:
        files = [file for sending in student.sendings for file in sending.files()]
        theirs = {name for file in files for name in reader.exercises(file.entry)}
        names |= theirs - {KIT} or theirs
    return sorted(names)
