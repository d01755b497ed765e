"""How each platform names what a student sent, and the names that people choose themselves."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from pathlib import Path, PurePosixPath
from typing import Any, NamedTuple

import yaml

from lldtictactoe.grading.download import Entry
from lldtictactoe.grading.submission import Submission
from lldtictactoe.practice.exercises import exercise_names
from lldtictactoe.problems.catalog import PROBLEMS
from lldtictactoe.running.text import decode

WORK_WORDS = (
    "answer|assignment|attempt|backup|code|copy|course|download|draft|ex|exercise|final|fixed|"
    "homework|hw|interview|kit|lab|latest|new|note|notebook|of|old|part|readme|solution|solved|"
    "src|submission|test|tic.?tac.?toe|lldtictactoe|try|untitled|v|version|week|work"
)
GAP = r"[\W_]"
METADATA = "submission_metadata.yml"


class PlainNames:
    def __init__(self, own: Path | None) -> None:
        names = exercise_names(own)
        self._exercise = re.compile(rf"(?i)(?<!\d)(?:{_any_of(names)})(?:-\d\b)?")
        problems = [name.replace("-", "_") for name in PROBLEMS]
        problems += [problem.noun for problem in PROBLEMS.values()]
        words = f"{WORK_WORDS}|{_any_of([*problems, *(name[3:] for name in names)])}"
        self._work_word = rf"(?i:(?:{words})s?(?:{GAP}?\d{{1,2}})?)"

    def names_an_exercise(self, name: str) -> bool:
        return bool(self._exercise.search(name))

    def person_in(self, name: str) -> str:
        """Return the part that may name a person: "bob" for `03_board_bob_final.ipynb`."""
        text = re.sub(r"(\.(ipynb|tar))?\.[^\W\d]\w{0,4}$", "", name[:255], flags=re.IGNORECASE)
        text = re.sub(r" ?\(\d\)$", "", text)
        parts = [self._trimmed(part) for part in self._exercise.split(text)]
        return "_".join(filter(None, parts))

    def could_be_a_person(self, folder_name: str) -> bool:
        return bool(self.person_in(f"{folder_name}.zip"))

    def _trimmed(self, text: str) -> str:
        word = self._work_word
        text = re.sub(rf"^{GAP}*({word}({GAP}+|$))*", "", text)
        return re.sub(rf"({GAP}+{word})*[\s_.-]*$", "", text)


def title_of(shown: PurePosixPath) -> str:
    return shown.stem if shown.suffix.lower() == ".zip" else shown.name


def _any_of(names: list[str]) -> str:
    return "|".join(re.escape(name).replace("_", "[ _+-]") for name in names)


class Layout(NamedTuple):
    """One platform's names, as a pattern that is matched against "parent/entry".

    Only the group `name` is required. `id` is the platform's for the student, and `file` (with
    `suffix`) is what they called the file. `when` is the time of sending, `serial` is a number that
    rises with it, and `late` is the platform's mark for late work.
    """

    platform: str
    pattern: str
    time_format: str = ""
    is_distinct: bool = True
    """Whether only the platform would make such a name. A student might type Canvas's by chance."""

    def match(self, parent: str, entry: str) -> dict[str, str]:
        match = re.fullmatch(self.pattern, f"{parent}/{entry[:255]}")
        return {group: text for group, text in match.groupdict().items() if text} if match else {}

    def read(self, parent: str, entry: str, names: PlainNames) -> dict[str, str]:
        """Return the groups of the match, unless the name only looks like the platform's."""
        groups = self.match(parent, entry)
        if not groups or self.is_distinct:
            return groups
        file = groups.get("file", "") + groups.get("suffix", "")
        cuts_a_name = names.names_an_exercise(entry) != names.names_an_exercise(file)
        is_no_id = "id" not in groups and not names.could_be_a_person(groups["name"])
        return {} if cuts_a_name or is_no_id else groups

    def time(self, text: str) -> datetime | None:
        # Without its zero, the 115 of "115 PM" would be read as 11:05.
        padded = re.sub(r" (?=\d{3} )", " 0", text)
        try:
            return datetime.strptime(padded, self.time_format) if text else None
        except ValueError:
            return None


BLACKBOARD = Layout(
    "Blackboard",
    r".*/(?P<name>.+?)_attempt_(?P<when>\d{4}(-\d\d){5})_?(?P<file>.*)",
    "%Y-%m-%d-%H-%M-%S",
)
CANVAS = Layout(
    "Canvas",
    r".*/(?P<name>.+?)(?P<late>_(?i:late))?_(?P<id>\d+)"
    r"_((?P<serial>[1-9]\d*)_(?P<file>.+)|(text|link)\.html)",
    is_distinct=False,
)

LAYOUTS = [
    Layout("Moodle", r".*/(?P<name>.+?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<file>.*)"),
    BLACKBOARD,
    Layout(
        "Brightspace",
        r".*/(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<when>[^-]+?)( - (?P<file>.+))?",
        "%b %d, %Y %I%M %p",
    ),
    Layout("GitHub Classroom", r"(?P<title>.+)-submissions/(?P=title)-(?P<name>.+)"),
    Layout(
        "Canvas, anonymous",
        r".*/(?P<late>LATE_)?(?P<name>anon_[^\W_]{5})_(?P<serial>[1-9]\d*)_(?P<file>.+)",
    ),
    CANVAS,
    Layout(
        "Google Classroom",
        r".*/(?P<file>.+) - (?P<name>\D+?)( ?\(\d+\))?(?P<suffix>\.\w+)",
        is_distinct=False,
    ),
]


def own_name(name: str, names: PlainNames) -> str:
    """Return a file's name without what a platform has put in front of it."""
    for layout in LAYOUTS:
        if (groups := layout.read("", name, names)) and "suffix" not in groups:
            return groups.get("file", name)
    return name


def listed_submissions(entries: dict[str, Entry]) -> list[Submission]:
    if METADATA not in entries:
        return []
    path = entries[METADATA].path
    try:
        # Ruby writes `...` after text that ends in blank lines. YAML reads it as the file's end.
        records = yaml.safe_load(
            re.sub(r"(?m)^\.\.\.\s*$", "", decode(path.read_bytes() if path else b""))
        )
        listed = [(entries[name], record) for name, record in records.items() if name in entries]
        return [
            submission for entry, record in listed for submission in _submissions(entry, record)
        ]
    except (yaml.YAMLError, AttributeError, TypeError, ValueError):
        shown = entries[METADATA].shown
        raise ValueError(f"{shown} is damaged. Export the submissions again.") from None


def _submissions(entry: Entry, record: Any) -> Iterator[Submission]:
    """Yield the submission once for each member of the team that sent it."""
    time = record.get(":created_at")
    when = time.astimezone().replace(tzinfo=None) if isinstance(time, datetime) else None
    for person in record.get(":submitters") or []:
        name, sid, email = (str(person.get(key) or "") for key in (":name", ":sid", ":email"))
        submission = Submission(entry, name or email, sid or email, "Gradescope", when=when)
        yield replace(submission, email=email, student_number=sid)
