"""Tells from a download's names who sent each file."""

import re
import shlex
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase
from itertools import takewhile
from pathlib import Path

from lldtictactoe.grading.download import Entry
from lldtictactoe.grading.layouts import (
    BLACKBOARD,
    CANVAS,
    LAYOUTS,
    METADATA,
    Layout,
    PlainNames,
    listed_submissions,
    title_of,
)
from lldtictactoe.grading.submission import Submission

PLATFORMS_OWN = (METADATA, "index.html")
NEVER_WORK = (".csv", ".xlsx", ".md", ".txt", ".yml", ".json", ".ini")
SECTION = re.compile(r"(?i)(sec|section|group|class|cohort|tutorial)[\W_]*(\d+\w?|[a-z]\d*)")


class Senders:
    """`told` maps a folder's path, or a pattern, to whether the instructor calls it a section."""

    def __init__(
        self,
        own: Path | None,
        work_in: Callable[[Entry], Sequence[str]],
        is_on_roster: Callable[[str], bool],
        told: Mapping[str, bool],
    ) -> None:
        self._names, self._work_in = PlainNames(own), work_in
        self._is_on_roster, self._told = is_on_roster, told

    def find(self, root: Entry, title: str) -> list[Submission]:
        if {"exercises", "notebooks"} <= (root.children or {}).keys():  # One course folder.
            return [Submission(root, title)]
        return _without_blackboards_title(list(self._submissions_in(root, title)))

    def _submissions_in(self, folder: Entry, title: str) -> Iterator[Submission]:
        entries = dict(sorted((folder.children or {}).items()))
        named = listed_submissions(entries) or self._named_by_layouts(title, entries)
        yield from named
        taken = {submission.entry for submission in named}
        rest = [e for name, e in entries.items() if e not in taken and name not in PLATFORMS_OWN]
        is_alone = not named and len(self._with_work(folder)) == 1
        sections = [entry for entry in rest if entry.children and self._is_section(entry, is_alone)]
        for inner in sections:
            yield from self._submissions_in(inner, title_of(inner.shown))
        section = folder.shown.name if self._names.could_be_a_person(title) else ""
        for submission in self._named_plainly([entry for entry in rest if entry not in sections]):
            yield replace(submission, section=section)

    def _is_section(self, folder: Entry, is_alone: bool) -> bool:
        """Return whether the folder holds students, and is not one. If that is unclear, ask."""
        path, title = str(folder.shown), title_of(folder.shown)
        for pattern, is_section in self._told.items():
            if path == pattern or fnmatchcase(path, pattern):
                return is_section
        if self._is_on_roster(title):
            return False
        if self._names_students(folder) or (SECTION.fullmatch(title) and self._people(folder)):
            return True
        crowd = self._crowd(folder)
        if is_alone:  # Such as the folder that was zipped.
            return bool(crowd or self._canvas_names(folder))
        if crowd:
            raise ValueError(
                f"cannot tell whether {path} is one student, or holds several "
                f"({', '.join(sorted(crowd)[:3])}). Add --student {shlex.quote(path)}, or "
                f"--section {shlex.quote(path)}. Either also takes a pattern, such as '*'."
            )
        return False

    def _names_students(self, folder: Entry) -> bool:
        """Return whether anything inside has a name from a platform or from the roster."""
        title, names = title_of(folder.shown), folder.children or {}
        distinct = [layout for layout in LAYOUTS if layout.is_distinct]
        return (
            METADATA in names
            or any(layout.match(title, name) for layout in distinct for name in names)
            or len(self._canvas_names(folder)) > 1
            or any(map(self._is_on_roster, self._people(folder)))
            or any(map(self._names_students, self._with_work(folder)))
        )

    def _canvas_names(self, folder: Entry) -> set[str]:
        matches = [CANVAS.match("", child.shown.name) for child in self._with_work(folder)]
        return {groups["name"] for groups in matches if groups}

    def _crowd(self, folder: Entry) -> set[str]:
        """Return the people in the folder, or in one inside it, if there are several."""
        people = self._people(folder)
        inner = (self._crowd(child) for child in self._with_work(folder))
        return people if len(people) > 1 else next(filter(None, inner), set())

    def _people(self, folder: Entry) -> set[str]:
        return {self._names.person_in(child.shown.name) for child in self._with_work(folder)} - {""}

    def _with_work(self, folder: Entry) -> list[Entry]:
        children = (folder.children or {}).values()
        return [child for child in children if any(map(self._work_in, child.files()))]

    def _named_by_layouts(self, title: str, entries: dict[str, Entry]) -> list[Submission]:
        layouts = [it for it in LAYOUTS if it != CANVAS or self._could_be_canvas(list(entries))]
        found = [
            next(filter(None, (self._read(layout, title, entry) for layout in layouts)), None)
            for entry in entries.values()
        ]
        return [submission for submission in found if submission]

    def _could_be_canvas(self, names: Sequence[str]) -> bool:
        """Return False if two people's files share one number, which Canvas never allows.

        `cs_101_2026_dan_…` and `cs_101_2026_eve_…` look like Canvas's names, but are not.
        """
        numbered = {
            (groups["name"], groups["id"], groups.get("serial"), self._names.person_in(name))
            for name in names
            if (groups := CANVAS.match("", name)) and name.lower().endswith(".ipynb")
        }
        return max(Counter(item[:3] for item in numbered).values(), default=1) == 1

    def _read(self, layout: Layout, title: str, entry: Entry) -> Submission | None:
        groups = layout.read(title, entry.shown.name, self._names)
        if not groups:
            return None
        return Submission(
            entry,
            groups["name"].strip(),
            groups.get("id", ""),
            layout.platform,
            groups.get("file", "") + groups.get("suffix", ""),
            layout.time(groups.get("when", "")),
            serial=int(groups.get("serial", 0)),
            late="late" in groups,
        )

    def _named_plainly(self, entries: Sequence[Entry]) -> Iterator[Submission]:
        """Yield submissions for entries that no platform named.

        A folder or an answer gives the name of its sender. Any other file goes to the sender whose
        name is in its own.
        """
        senders: dict[str, str] = {}
        for entry in sorted(entries, key=lambda e: (e.children is None, not self._work_in(e))):
            name, file = self._names.person_in(entry.shown.name), entry.shown.name
            if entry.children is not None:
                is_zip = entry.shown.suffix.lower() == ".zip"
                name = name if is_zip and name else title_of(entry.shown)
            elif self._work_in(entry):
                name = senders.get(name.casefold(), name)
            elif owners := [sender for sender in senders.values() if _mention(sender, file)]:
                name = max(owners, key=len)
            elif entry.shown.suffix.lower() in NEVER_WORK:
                name = ""
            if name:
                senders[name.casefold()] = name
                file = _mention(name, file) or file
            yield Submission(entry, name, file=file)


def _mention(sender: str, file: str) -> str:
    """Return the file's name without the sender's at either end, or "" if that is absent."""
    name = re.escape(sender)
    rest, found = re.subn(rf"(?i)^{name}[ _-]+|[ _-]+{name}(?=\.\w+$)", "", file, count=1)
    return rest if found else ""


def _without_blackboards_title(submissions: list[Submission]) -> list[Submission]:
    """Take the assignment's title off the front of each of Blackboard's user names.

    Both may contain `_`, so the title is found as the part that all the names share.
    """
    names = [
        submission.name for submission in submissions if submission.platform == BLACKBOARD.platform
    ]
    columns = zip(*(name.split("_")[:-1] for name in names), strict=False)
    title = "_".join(words[0] for words in takewhile(lambda words: len(set(words)) == 1, columns))

    def user(name: str) -> str:
        return name.removeprefix(f"{title}_") if title else name.rpartition("_")[2]

    return [
        replace(submission, name=user(submission.name)) if submission.name in names else submission
        for submission in submissions
    ]
