"""What each file that was handed in holds."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from lldtictactoe.classroom.grading.download import Entry
from lldtictactoe.classroom.grading.sending import REPEAT, File
from lldtictactoe.classroom.judging import KIT, KITS, LARGEST_HELPER
from lldtictactoe.classroom.notebook_files import UnreadableNotebook, read_cells
from lldtictactoe.classroom.recognising import (
    exercises_exported,
    exercises_in,
    exercises_named,
    work_in,
)
from lldtictactoe.practice.exercises import Exercise
from lldtictactoe.practice.interview.encoding import decoded
from lldtictactoe.practice.interview.problem import PROBLEM_FILE

NOTEBOOK_SUFFIXES = (".ipynb", ".txt", ".json", "")
NOT_A_KIT = {"solutions", "tests", "lldtictactoe"}
"""A clone of the course has a `game.py` under each of these."""


class Work(NamedTuple):
    """A file's answer to one exercise. It has no text if it is untouched or has a problem."""

    file: File
    text: str = ""
    helpers: tuple[File, ...] = ()
    problem: str = ""

    def content(self) -> tuple[str, ...]:
        return self.text, *(_text(helper.entry) for helper in self.helpers)


class Reader:
    def __init__(self, own: Path | None) -> None:
        self.own = own
        self._exercises: dict[Entry, list[str]] = {}

    def exercises(self, entry: Entry) -> list[str]:
        """Those that the file answers, or was meant to: `03_board.pdf` counts."""
        if entry not in self._exercises:
            self._exercises[entry] = [] if entry.children is not None else self._recognise(entry)
        return self._exercises[entry]

    def answers_to(self, name: str, files: Sequence[File]) -> list[Work]:
        kind = KIT if name in KITS else name
        works = [self._work(f, kind, files) for f in files if kind in self.exercises(f.entry)]
        if name not in KITS:
            return works
        # A course folder has a game.py for each problem, and only Connect Four's is marked.
        return [
            work for work in works if bool(_markers(work.file, files)) == (name != KIT)
        ] or works

    def _work(self, file: File, exercise: str, files: Sequence[File]) -> Work:
        entry = file.entry
        if entry.problem:
            return Work(file, problem=f"{entry.shown.name}: {entry.problem}")
        if exercise == KIT:
            text = _text(entry)
            if text.strip() == "" or _is_blank_kit(text):
                return Work(file)
            return Work(file, text, (*_helpers(file, text, files), *_markers(file, files)))
        if not (entry.path and _may_be_a_notebook(entry)):
            return Work(file, problem=f"{entry.shown.name} is not a notebook. Hand in the .ipynb.")
        try:
            cells = read_cells(entry.path).code
        except UnreadableNotebook as error:
            return Work(file, problem=str(error))
        text = "\n\n".join(work_in(cells, Exercise(exercise, self.own)))
        return Work(file, text, _helpers(file, "\n".join(cells), files))

    def _recognise(self, entry: Entry) -> list[str]:
        name = entry.shown.name
        if entry.path and _may_be_a_notebook(entry):
            return exercises_in(entry.path, self.own) or exercises_named(name, self.own)
        if entry.shown.suffix.lower() != ".py":
            return exercises_named(name, self.own)
        if not NOT_A_KIT.isdisjoint(entry.shown.parts):
            return []
        text = _text(entry)
        exported = exercises_exported(text, self.own) or exercises_named(name, self.own)
        is_game = re.search(r"(?i)(^|[\W_])game( - .+)?\.py$", REPEAT.sub("", name))
        is_kit = is_game and "new_game" in text and not name.startswith("test_")
        return [KIT] if is_kit and not exported else exported


def _may_be_a_notebook(entry: Entry) -> bool:
    return entry.shown.suffix.lower() in NOTEBOOK_SUFFIXES


def _markers(game: File, files: Sequence[File]) -> list[File]:
    return [file for file in files if file.name == game.name.with_name(PROBLEM_FILE)]


def _is_blank_kit(text: str) -> bool:
    """Whatever its docstring, which differs between releases."""
    code = re.sub(r'(?s)""".*?"""', "", text).strip()
    return bool(re.fullmatch(r"def new_game\(.*:\s+raise NotImplementedError", code))


def _helpers(answer: File, text: str, files: Sequence[File]) -> tuple[File, ...]:
    """The modules and packages beside the answer that it names, or that those name in turn."""
    folder = answer.name.parent
    # Of two with one name, the one sent with the answer wins, and then the later.
    ordered = sorted(files, key=lambda f: (f.sending is answer.sending, f.sending.order))
    unused = {f.name: f for f in ordered if f.name.suffix == ".py" and folder in f.name.parents}
    unused.pop(answer.name, None)
    found, texts = [], [text]
    while texts:
        imports = re.findall(r"(?m)^.*(?:import|%run|%load).*$", texts.pop())
        words = set(re.findall(r"[^\W\d]\w*", " ".join(imports)))
        for name in list(unused):
            if name.relative_to(folder).parts[0].removesuffix(".py") in words:
                found.append(unused.pop(name))
                texts.append(_text(found[-1].entry))
    return tuple(found)


def _text(entry: Entry) -> str:
    with suppress(OSError):
        if entry.path and entry.path.stat().st_size <= LARGEST_HELPER:
            return decoded(entry.path.read_bytes())
    return ""
