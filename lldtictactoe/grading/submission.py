"""One thing that a student sent, and the files in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePosixPath
from typing import NamedTuple

from lldtictactoe.grading.download import Entry

UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
REPEAT = re.compile(rf"(?:-{UUID}|(?:-| ?\()(\d{{1,3}})\)?)(?=\.\w+$)")
"""What is added to a name that is taken: `board-1.py`, `board (1).py`, or in Canvas a UUID."""


@dataclass(frozen=True)
class Submission:
    """A file or a folder, and what its name says about it. `name` is "" if it names nobody."""

    entry: Entry
    name: str
    id: str = ""
    platform: str = ""
    file: str = ""
    """What the student called the file, before the platform renamed it."""
    when: datetime | None = None
    serial: int = 0
    late: bool = False
    email: str = ""
    student_number: str = ""
    section: str = ""

    def files(self) -> Iterator["File"]:
        if self.entry.children is not None:
            for entry in self.entry.files():
                yield File(entry, entry.shown.relative_to(self.entry.shown), self)
        elif not self.file.startswith("."):  # Blackboard's receipt is a bare ".txt".
            name = REPEAT.sub("", self.file or self.entry.shown.name)
            yield File(self.entry, PurePosixPath(name), self)

    @property
    def order(self) -> tuple[datetime, int, int]:
        """A key that is greater for a later submission, where the platform says which that is."""
        repeat = REPEAT.search(self.file) if self.serial else None
        return self.when or datetime.min, self.serial, int(repeat[1] or 999) if repeat else 0


class File(NamedTuple):
    entry: Entry
    name: PurePosixPath
    """The file's path as it was on the student's machine."""
    submission: Submission
