"""Tells a student's folder from a group: a folder of several students, such as a section."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from enum import Enum, auto

from lldtictactoe.grading.download import Entry
from lldtictactoe.grading.gradescope import METADATA
from lldtictactoe.grading.layouts import CANVAS, LAYOUTS
from lldtictactoe.grading.plain_names import SECTION, PlainNames, title_of

NOBODY = ""


class Holds(Enum):
    """Whose work a file or folder holds."""

    ONE = auto()
    SEVERAL = auto()
    UNCLEAR = auto()


class Groups:
    def __init__(
        self,
        names: PlainNames,
        work_in: Callable[[Entry], Sequence[str]],
        is_on_roster: Callable[[str], bool],
    ) -> None:
        self._names, self._work_in, self._is_on_roster = names, work_in, is_on_roster

    def among(self, entries: Sequence[Entry], alone: bool) -> list[Entry]:
        """Return the folders that hold several students. Raise ValueError if that is not clear.

        A folder of several names, such as `am/` with `ann/` and `bob/` in it, may be a section or
        one student's folder of parts. It is a section only if no student's work lies beside it,
        and either a sure group does, or two of its people answer the same exercise. `alone` says
        that no platform's student lies beside these entries.
        """
        holds = {entry: self._holds(entry) for entry in entries}
        groups = [entry for entry in entries if holds[entry] == Holds.SEVERAL]
        unclear = [entry for entry in entries if holds[entry] == Holds.UNCLEAR]
        if alone and (wrapper := self._wrapper(entries)):
            return [wrapper]
        is_beside_a_student = any(holds[e] == Holds.ONE and self._exercises(e) for e in entries)
        if not is_beside_a_student and (groups or any(map(self._has_rivals, unclear))):
            return groups + unclear
        for folder in unclear:
            self._refuse_if_doubtful(folder)
        return groups

    def _holds(self, entry: Entry) -> Holds:
        if not entry.children or self._is_on_roster(title_of(entry.shown)):
            return Holds.ONE
        if self._names_students(entry) or self._is_named_as_group(entry):
            return Holds.SEVERAL
        return Holds.UNCLEAR if self._is_crowded(entry) else Holds.ONE

    def _wrapper(self, entries: Sequence[Entry]) -> Entry | None:
        """Return the only folder, if all the work is in it and it names people, as a zip's may."""
        folders = [entry for entry in entries if entry.children]
        if len(folders) != 1 or list(filter(self._exercises, entries)) != folders:
            return None
        [folder] = folders
        names_people = self._is_crowded(folder) or self._canvas_names(folder)
        return folder if names_people and not self._is_on_roster(title_of(folder.shown)) else None

    def _names_students(self, folder: Entry) -> bool:
        """Return whether anything inside has a name from a platform or from the roster."""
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
        """Return whether it has a name like `section 2`, and all its work names a person."""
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
        """Return whether the folder, or one inside it, holds work under more than one name."""
        people = self._people(folder).keys() - {NOBODY}
        return len(people) > 1 or any(map(self._is_crowded, self._subfolders(folder)))

    def _has_rivals(self, folder: Entry) -> bool:
        """Return whether two people in the folder answer the same exercise."""
        answers = Counter(name for work in self._people(folder).values() for name in work)
        return max(answers.values(), default=0) > 1

    def _people(self, folder: Entry) -> dict[str, set[str]]:
        """Return the person whom each entry in the folder would name, with their exercises."""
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
