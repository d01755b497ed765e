"""Reads names that people chose themselves: `ann/`, `03_board_bob.ipynb`, `section 2/`."""

import re
from pathlib import Path, PurePosixPath

from lldtictactoe.practice.exercises import exercise_names
from lldtictactoe.problems.catalog import PROBLEMS

WORK_WORDS = (
    "answer|assignment|attempt|backup|code|copy|course|download|draft|ex|exercise|final|fixed|"
    "homework|hw|interview|kit|lab|latest|new|note|notebook|of|old|part|readme|solution|solved|"
    "src|submission|test|tic.?tac.?toe|lldtictactoe|try|untitled|v|version|week|work"
)
GAP = r"[\W_]"


class PlainNames:
    def __init__(self, own: Path | None) -> None:
        names = exercise_names(own)
        self._exercise = re.compile(rf"(?i)(?<!\d)(?:{_any_of(names)})(?:-\d\b)?")
        problems = [name.replace("-", "_") for name in PROBLEMS]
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
