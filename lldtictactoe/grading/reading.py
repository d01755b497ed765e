"""Works out what each file that was handed in holds."""

import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from lldtictactoe.classroom.judging import KITS
from lldtictactoe.classroom.kernel.copies import LARGEST_MODULE
from lldtictactoe.classroom.notebook_files import (
    LARGEST_FILE,
    UnreadableNotebook,
    read_cells,
    too_large,
)
from lldtictactoe.classroom.recognising import (
    exercises_exported,
    exercises_in,
    exercises_named,
    is_named_for_another,
    work_in,
)
from lldtictactoe.grading.download import Entry
from lldtictactoe.grading.layouts import PlainNames, own_name
from lldtictactoe.grading.submission import REPEAT, File
from lldtictactoe.practice.exercises import Exercise
from lldtictactoe.problems.catalog import problem_marked_by
from lldtictactoe.problems.problem import PROBLEM_FILE, Problem
from lldtictactoe.running.imports import follow_imports
from lldtictactoe.running.text import decode

NOTEBOOK_SUFFIXES = (".ipynb", ".txt", ".json", "")
NOT_A_KIT = {"solutions", "tests", "lldtictactoe"}
"""Folders whose `game.py` is not the student's. A clone of the course has one under each."""


class Work(NamedTuple):
    """A file's answer to one exercise. It has no text if it is untouched or has a problem."""

    file: File
    text: str = ""
    helpers: tuple[File, ...] = ()
    problem: str = ""

    def content(self) -> tuple[str, ...]:
        return self.text, *(_text(helper.entry) for helper in self.helpers)


class Reader:
    def __init__(self, own: Path | None, assigned: Sequence[str]) -> None:
        self.own, self._names, self._assigned = own, PlainNames(own), assigned
        self._exercises: dict[Entry, list[str]] = {}

    def exercises(self, entry: Entry) -> list[str]:
        """Return the exercises that the file answers or was meant to, as `03_board.pdf` was."""
        if entry not in self._exercises:
            self._exercises[entry] = [] if entry.children is not None else self._recognise(entry)
        return self._exercises[entry]

    def answers_to(self, name: str, files: Sequence[File]) -> list[Work]:
        works = [
            self._work(f, name, files) for f in files if name in self.exercises_among(f, files)
        ]
        if name not in KITS:
            own = [w for w in works if not is_named_for_another(w.file.name.name, name, self.own)]
            return own if any(work.text for work in own) else works
        imported = {helper for work in works for helper in work.helpers}  # Such as ttt/game.py.
        return [work for work in works if work.file not in imported] or works

    def _problem(self, main: File, files: Sequence[File]) -> Problem:
        """Return the one problem that a kit's main file answers. Several have a `game.py`.

        Its factory's parameters tell, or else the `problem.txt` beside it, which is often left
        behind. With neither, it is the first of those problems that was assigned.
        """
        main_file = KITS[self.exercises(main.entry)[0]].main_file
        rivals = [problem for problem in KITS.values() if problem.main_file == main_file]
        if written := [each for each in rivals if _has_signature(_text(main.entry), each)]:
            return written[0]
        if markers := _markers(main, files):
            return problem_marked_by(_text(markers[0].entry))
        return next((each for each in rivals if each.assignment in self._assigned), rivals[0])

    def exercises_among(self, file: File, files: Sequence[File]) -> list[str]:
        """Do as `exercises` does, but tell apart the kits whose main files have one name."""
        names = self.exercises(file.entry)
        return [self._problem(file, files).assignment if name in KITS else name for name in names]

    def _work(self, file: File, exercise: str, files: Sequence[File]) -> Work:
        entry = file.entry
        if entry.problem:
            return Work(file, problem=f"{entry.shown.name}: {entry.problem}")
        if exercise in KITS:
            text = _text(entry)
            if text.strip() == "" or _is_blank_kit(text):
                return Work(file)
            if len(text) > LARGEST_MODULE:
                return Work(file, problem=too_large(entry.shown.name, len(text), LARGEST_MODULE))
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
        name = own_name(entry.shown.name, self._names)
        if entry.path and _may_be_a_notebook(entry):
            return exercises_in(entry.path, self.own, name) or exercises_named(name, self.own)
        if entry.shown.suffix.lower() != ".py":
            return exercises_named(name, self.own)
        if not NOT_A_KIT.isdisjoint(entry.shown.parts):
            return []
        text = _text(entry)
        exported = exercises_exported(text, self.own) or exercises_named(name, self.own)
        return exported or _kits_in(name, text)


def _kits_in(name: str, text: str) -> list[str]:
    """Return the first kit whose main file has this name, and whose factory is in the text."""
    for problem in KITS.values():
        is_named_so = re.search(rf"(?i)(^|[\W_]){problem.noun}( - .+)?\.py$", REPEAT.sub("", name))
        if is_named_so and problem.factory in text and not name.startswith("test_"):
            return [problem.assignment]
    return []


def _may_be_a_notebook(entry: Entry) -> bool:
    return entry.shown.suffix.lower() in NOTEBOOK_SUFFIXES


def _markers(game: File, files: Sequence[File]) -> list[File]:
    """Return the `problem.txt` that is beside a game, if there is one."""
    return [file for file in files if file.name == game.name.with_name(PROBLEM_FILE)]


def _has_signature(source: str, problem: Problem) -> bool:
    """Return whether it defines the factory with the problem's own names for the parameters."""
    parameters = r"\b[^,)]*,\s*".join(problem.parameters)
    return bool(re.search(rf"(?m)^def {problem.factory}\(\s*{parameters}\b", source))


def _is_blank_kit(text: str) -> bool:
    """Return whether it is the kit's file as handed out, with any release's docstring."""
    code = re.sub(r'(?s)""".*?"""|\bfrom [\w.]+ import \w+', "", text).strip()
    return bool(re.fullmatch(r"def new_\w+\(.*:\s+raise NotImplementedError", code))


def sent_with(answer: File, files: Sequence[File]) -> dict[PurePosixPath, File]:
    """Return the student's other files, by their names.

    Of two with one name, the one that was sent with the answer wins, and then the later.
    """
    ordered = sorted(files, key=lambda f: (f.submission is answer.submission, f.submission.order))
    return {file.name: file for file in ordered if file.name != answer.name}


def _helpers(answer: File, text: str, files: Sequence[File]) -> tuple[File, ...]:
    """Return the files that the answer names in full, or imports from its folder or one above."""
    others = sent_with(answer, files)
    no_modules = {name: file for name, file in others.items() if name.suffix not in ("", ".py")}
    helpers = [file for name, file in no_modules.items() if name.name in text]
    for folder in answer.name.parents:
        modules = {
            name.relative_to(folder).as_posix(): file
            for name, file in others.items()
            if name.suffix == ".py" and folder in name.parents
        }
        imported = follow_imports(text, modules, lambda path: _text(modules[path].entry))  # noqa: B023
        helpers += [modules[path] for path in imported]
    return tuple(dict.fromkeys(helpers))


def _text(entry: Entry) -> str:
    with suppress(OSError):
        if entry.path and entry.path.stat().st_size <= LARGEST_FILE:
            return decode(entry.path.read_bytes())
    return ""
