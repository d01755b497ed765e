"""Telling a student's folder from one that holds several, such as a wrapper or a section."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from lldtictactoe.classroom.grading.download import Entry
from lldtictactoe.classroom.grading.gradescope import METADATA
from lldtictactoe.classroom.grading.layouts import CANVAS, LAYOUTS
from lldtictactoe.classroom.grading.plain_names import SECTION, PlainNames, title_of

NOBODY = ""


class Groups:
    def __init__(
        self,
        names: PlainNames,
        work_in: Callable[[Entry], Sequence[str]],
        is_on_roster: Callable[[str], bool],
    ) -> None:
        self._names, self._work_in, self._is_on_roster = names, work_in, is_on_roster

    def among(self, entries: Sequence[Entry], alone: bool) -> list[Entry]:
        """`alone` says that no platform's student lies beside these entries."""
        folders = [entry for entry in entries if entry.children]
        unknown = [folder for folder in folders if not self._is_on_roster(title_of(folder.shown))]
        sure = [f for f in unknown if self._names_students(f) or self._is_named_as_group(f)]
        crowded = [folder for folder in unknown if folder not in sure and self._is_crowded(folder)]
        at_work = [entry for entry in entries if self._exercises(entry) and entry not in sure]
        if alone and len(folders) == 1 and at_work == unknown:  # Perhaps a wrapper.
            return [folder for folder in unknown if crowded or self._canvas_names(folder)]
        if at_work == crowded and (sure or any(map(self._has_rivals, crowded))):
            return sure + crowded
        for folder in crowded:
            self._refuse_if_doubtful(folder)
        return sure

    def _names_students(self, folder: Entry) -> bool:
        """As a platform or the roster does, at any depth."""
        title, names = title_of(folder.shown), folder.children or {}
        distinct = [layout for layout in LAYOUTS if layout.is_distinct]
        return (
            METADATA in names
            or any(layout.match(title, name) for layout in distinct for name in names)
            or len(self._canvas_names(folder)) > 1
            or any(map(self._is_on_roster, self._people(folder)))
            or any(map(self._names_students, self._subfolders(folder)))
        )

    def _is_named_as_group(self, folder: Entry) -> bool:
        title, people = title_of(folder.shown), self._people(folder)
        is_no_person = SECTION.fullmatch(title) or not self._names.could_be_a_person(title)
        return bool(is_no_person and people and NOBODY not in people)

    def _refuse_if_doubtful(self, folder: Entry) -> None:
        inside = [child.shown.name for child in self._subfolders(folder)]
        if len(inside) > 1 and NOBODY not in self._people(folder):
            raise ValueError(
                f"cannot tell whether {folder.shown} is one student, or holds several "
                f"({', '.join(inside[:3])}). Give --roster, or one folder for each student."
            )

    def _canvas_names(self, folder: Entry) -> set[str]:
        matches = [CANVAS.match("", child.shown.name) for child in self._children(folder)]
        return {groups["name"] for groups in matches if groups}

    def _is_crowded(self, folder: Entry) -> bool:
        people = self._people(folder).keys() - {NOBODY}
        return len(people) > 1 or any(map(self._is_crowded, self._subfolders(folder)))

    def _has_rivals(self, folder: Entry) -> bool:
        """Do two people in it answer one exercise?"""
        answers = Counter(name for work in self._people(folder).values() for name in work)
        return max(answers.values(), default=0) > 1

    def _people(self, folder: Entry) -> dict[str, set[str]]:
        """Whom each entry in it would name if it were a group, with their exercises."""
        people: dict[str, set[str]] = defaultdict(set)
        for child in self._children(folder):
            people[self._names.person_in(child.shown.name)] |= self._exercises(child)
        return people

    def _subfolders(self, folder: Entry) -> list[Entry]:
        return [child for child in self._children(folder) if child.children]

    def _children(self, folder: Entry) -> list[Entry]:
        return [
            child for _, child in sorted((folder.children or {}).items()) if self._exercises(child)
        ]

    def _exercises(self, entry: Entry) -> set[str]:
        return {name for file in entry.files() for name in self._work_in(file)}
