"""Works out who handed in what, from a download."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path, PurePosixPath

from lldtictactoe.classroom.judging import KITS
from lldtictactoe.grading.answers import Answers
from lldtictactoe.grading.download import read_download
from lldtictactoe.grading.layouts import title_of
from lldtictactoe.grading.reading import Reader
from lldtictactoe.grading.roster import Roster
from lldtictactoe.grading.senders import Senders
from lldtictactoe.grading.students import Directory, Student, students_from
from lldtictactoe.grading.submission import File


@dataclass
class HandedIn:
    assigned: list[str]
    answers: list[Answers]
    """The answers of each student."""
    unowned: list[PurePosixPath]
    """The files whose names do not say whose they are."""
    strangers: list[str]
    """Those who sent work, and are not on the roster."""
    own: Path | None
    is_assignment_certain: bool
    """Whether the exercises were named, or are those on which every sender worked."""


def find_submissions(
    source: Path,
    scratch: Path,
    assigned: Sequence[str] = (),
    roster: Roster | None = None,
    own: Path | None = None,
    due: datetime | None = None,
    sections: Sequence[str] = (),
    students: Sequence[str] = (),
) -> HandedIn:
    """Read the download, unpacking zips into the scratch folder.

    If nothing is assigned, every exercise that anybody handed in counts as assigned. `sections`
    and `students` name folders that could be taken for either.
    """
    reader, directory = Reader(own, assigned), Directory(roster.people if roster else [])
    told = dict.fromkeys(sections, True) | dict.fromkeys(students, False)
    # A name comes before a pattern that also fits it.
    told = {text.rstrip("/"): told[text] for text in sorted(told, key=lambda text: "*" in text)}
    senders = Senders(own, reader.exercises, lambda name: bool(directory.called(name)), told)
    title = title_of(PurePosixPath(source.resolve().name))
    submissions = senders.find(read_download(source, scratch), title)
    unowned = [
        file for submission in submissions if not submission.name for file in submission.files()
    ]
    _refuse_work_of_nobody(unowned, reader)
    everyone = students_from([each for each in submissions if each.name], directory)
    names = list(assigned) or _handed_in(everyone, reader)
    if not (names and any(student.submissions for student in everyone)):
        raise ValueError(f"{source} holds no student's exercise notebook, or file of a kit.")
    answers = [Answers(student, names, reader, due) for student in everyone]
    return HandedIn(
        names,
        answers,
        [file.entry.shown for file in unowned],
        [s.name for s in everyone if roster and not (s.person or s.shares_id_with)],
        own,
        bool(assigned) or len(names) == 1 or all(a.attempted in (set(), {*names}) for a in answers),
    )


def _refuse_work_of_nobody(files: Sequence[File], reader: Reader) -> None:
    for file in files:
        names = reader.exercises_among(file, [file])
        works = [work for name in names for work in reader.answers_to(name, [file])]
        if any(work.text for work in works):
            raise ValueError(
                f"{file.entry.shown} holds an answer, but its name does not say whose. Put it in "
                "a folder named for its student, or take it out."
            )


def _handed_in(students: Sequence[Student], reader: Reader) -> list[str]:
    """Return the exercises that anybody handed in.

    A kit's file that comes with notebooks does not count, since every course folder has one.
    """
    names = set()
    for student in students:
        files = [file for submission in student.submissions for file in submission.files()]
        theirs = {name for file in files for name in reader.exercises_among(file, files)}
        names |= theirs - KITS.keys() or theirs
    return sorted(names)
