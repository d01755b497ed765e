"""Judges a notebook as Run All shows it: the answer as it stands at the exercise's last check."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from lldtictactoe.classroom.judgement import Judgement
from lldtictactoe.classroom.kernel.likeness import PACKAGES_OWN, compare, is_the_packages, source_of
from lldtictactoe.classroom.kernel.shell import Notebook
from lldtictactoe.classroom.notebook_files import defines, read_cells
from lldtictactoe.classroom.recognising import is_stub, last_check
from lldtictactoe.practice.exercises import OWN_EXERCISES, Exercise
from lldtictactoe.running.failure import Status
from lldtictactoe.running.verdict import Verdict

MOST_ERRORS = 3
REAL_CHECK = Exercise.check


def run_all(
    name: str, own: str | None, cells: Sequence[str], judgement: Judgement, save: Callable[[], None]
) -> None:
    if own:
        os.environ[OWN_EXERCISES] = own
    RunAll(Exercise(name, Path(own) if own else None), cells, judgement, save).run()


class RunAll:
    """Runs the cells down to the exercise's last check, and then further only to find an answer."""

    def __init__(
        self,
        exercise: Exercise,
        cells: Sequence[str],
        judgement: Judgement,
        save: Callable[[], None],
    ) -> None:
        self._exercise, self._judgement, self._save = exercise, judgement, save
        self._check = last_check(cells, exercise)
        self._below = range(self._check.cell + 1, len(cells))
        self._asked = exercise.definition.answer
        self._given = self._check.argument or self._asked
        """What the notebook passes to the check, which may not be the name that was asked for."""
        names = _names(self._given) + _names(self._asked)
        self._notebook = Notebook(cells, names, self._announce)
        self._answered_in: int | None = None
        """The cell that was running when the latest verdict was given, if that judged an answer."""

    def run(self) -> None:
        setattr(Exercise, "check", lambda task, answer: self._on_check(task, answer))  # noqa: B010
        for index in range(self._check.cell + 1):
            self._notebook.run(index)
        if self._answered_in != self._check.cell:
            self._judge_by_name()
        self._look_again()
        for index in self._below:
            if self._answered_in is not None:
                break
            self._notebook.run(index)
            self._look_again()
        self._judgement.notes = self._errors() + self._definitions_below()

    def _look_again(self) -> None:
        """If there is no answer yet, run the cells that lacked a name, and judge again."""
        if self._answered_in is None:
            self._notebook.run_again_what_lacked_a_name()
            self._judge_by_name()

    def _definitions_below(self) -> list[str]:
        """Return a note for each definition of the answer that stands below the check."""
        notebook, below = self._notebook, self._below
        notes = []
        for name in _names(self._given):
            cell = notebook.defined_in.get(name, -1)
            if cell in below:
                notes.append(f"{notebook.label(cell)} defines `{name}`. Move it above the check.")
            elif again := [index for index in below if defines(notebook.cells[index], name)]:
                where = f"{notebook.label(again[0])} defines `{name}` again, below the check."
                notes.append(f"{where} That definition was not judged.")
        return notes

    def _announce(self, index: int) -> None:
        """Save which cell is about to run, so that it can be named if it kills the process."""
        self._judgement.running = self._notebook.label(index)
        self._judgement.notes = self._errors()
        self._save()

    def _on_check(self, task: Exercise, answer: Any) -> Verdict:
        """Stand in for `Exercise.check` when the notebook calls it."""
        if task.name != self._exercise.name:
            return Verdict.of(Status.PASSED, "This exercise is judged in a kernel of its own.")
        self._notebook.note_definitions()
        if is_the_packages(answer):  # Then judge the learner's own attempt, if they made one.
            with suppress(NameError):
                verdict = self._judge(self._value_of(self._asked), self._asked)
                if self._answered_in is not None:
                    return verdict
        return self._judge(answer, self._given)

    def _judge_by_name(self) -> None:
        """Judge whatever has the answer's name now, for a check that is missing or did not run."""
        for expression in (self._given, self._asked):
            try:
                answer = self._value_of(expression)
            except Exception:
                if self._notebook.stale.isdisjoint(_names(expression)):
                    continue
                answer = None
            self._judge(answer, expression)
            return
        self._record_no_answer(f"The notebook does not define `{self._asked}`.")

    def _judge(self, answer: Any, expression: str) -> Verdict:
        """Judge the answer and record its verdict. `expression` is how the notebook names it."""
        notebook, names = self._notebook, _names(expression)
        for name in sorted(notebook.stale.intersection(names)):
            error = notebook.error_in(notebook.defined_in[name])
            note = f"So the last definition of `{name}` did not run."
            return self._record(Verdict.of(Status.CRASHED, error).adding(note))
        places = sorted({index for name, index in notebook.defined_in.items() if name in names})
        verdict = self._really_check(answer, places)
        cells = [notebook.cells[index] for index in places]
        is_blank = all(is_stub(cell, self._exercise) for cell in cells)
        if verdict.status == Status.NOT_STARTED and cells and is_blank:
            return self._record_no_answer(verdict.reason)
        self._record(verdict, answered_in=notebook.running)
        if is_the_packages(answer):
            self._judgement.flags.append(PACKAGES_OWN)
        stub = read_cells(self._exercise.notebook).code[0]
        compare(self._judgement, source_of(answer, cells), [self._exercise.solution_file], stub)
        return verdict

    def _really_check(self, answer: Any, places: Sequence[int]) -> Verdict:
        judgement, running = self._judgement, self._judgement.running
        if places:
            judgement.running = f"{self._notebook.label(places[-1])} has an answer whose check"
        judgement.stands = False
        self._save()
        verdict = REAL_CHECK(self._exercise, answer)
        judgement.running = running
        return verdict

    def _record_no_answer(self, text: str) -> Verdict:
        """Report `crashed`, and not `not_started`, if one of the learner's cells raised."""
        status = Status.CRASHED if self._errors() else Status.NOT_STARTED
        return self._record(Verdict.of(status, text))

    def _record(self, verdict: Verdict, answered_in: int | None = None) -> Verdict:
        self._answered_in = answered_in
        self._judgement.verdicts, self._judgement.stands = [verdict], verdict.passed
        self._judgement.fingerprint, self._judgement.flags = "", []
        self._save()
        return verdict

    def _errors(self) -> list[str]:
        """Describe the errors in the learner's own cells that the verdict does not already give."""
        notebook = self._notebook
        cells = [
            index
            for index, error in notebook.errors.items()
            if not is_stub(notebook.cells[index], self._exercise)
            and not (index == self._check.cell and isinstance(error, NameError))
        ]
        told = [verdict.reason for verdict in self._judgement.verdicts]
        errors = [notebook.error_in(index) for index in sorted(cells)]
        return [error for error in errors if error not in told][:MOST_ERRORS]

    def _value_of(self, expression: str) -> Any:
        return eval(expression, self._notebook.namespace)


def _names(expression: str) -> list[str]:
    """Return the notebook's names that an expression uses. A lambda's parameters are left out."""
    local = re.findall(r"\w+", " ".join(re.findall(r"lambda[^:]*", expression)))
    return [name for name in dict.fromkeys(re.findall(r"\w+", expression)) if name not in local]
