"""One thing that a student sent, and the files in it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from pathlib import PurePosixPath
from typing import NamedTuple

from lldtictactoe.classroom.grading.download import Entry

REPEAT = re.compile(r"(?:-| ?\()(\d{1,3})\)?(?=\.\w+$)")
"""What a platform or a browser adds to a name that is taken: `board-1.py`, `board (1).py`."""


@dataclass(frozen=True)
class Sending:
    """A file or a folder, and what its name says. With no `name`, it names nobody."""

    entry: Entry
    name: str
    id: str = ""
    platform: str = ""
    file: str = ""
    """What the student called it."""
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
        """It is greater for a later sending, where the platform says which that is."""
        repeat = REPEAT.search(self.file) if self.serial else None
        return self.when or datetime.min, self.serial, int(repeat[1]) if repeat else 0


class File(NamedTuple):
    entry: Entry
    name: PurePosixPath
    """As it was on the student's machine."""
    sending: Sending
