"""Tells from a download's names who sent each file."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from pathlib import Path

from lldtictactoe.grading.download import Entry
from lldtictactoe.grading.gradescope import METADATA, listed_submissions
from lldtictactoe.grading.groups import Groups
from lldtictactoe.grading.layouts import BLACKBOARD, CANVAS, LAYOUTS, Layout
from lldtictactoe.grading.plain_names import PlainNames, title_of
from lldtictactoe.grading.submission import Submission

PLATFORMS_OWN = (METADATA, "index.html")
NEVER_WORK = (".csv", ".xlsx", ".md", ".txt", ".yml", ".json", ".ini")


class Senders:
    def __init__(
        self,
        own: Path | None,
        work_in: Callable[[Entry], Sequence[str]],
        is_on_roster: Callable[[str], bool],
    ) -> None:
        self._names, self._work_in = PlainNames(own), work_in
        self._groups = Groups(self._names, work_in, is_on_roster)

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
        groups = self._groups.among(rest, alone=not named)
        for group in groups:
            yield from self._submissions_in(group, title_of(group.shown))
        section = folder.shown.name if self._names.could_be_a_person(title) else ""
        for submission in self._named_plainly([entry for entry in rest if entry not in groups]):
            yield replace(submission, section=section)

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
