"""Judging a notebook as Run All shows it: the answer as it stands at the exercise's last check."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from lldtictactoe.classroom.kernel.likeness import PACKAGES_OWN, compare, is_the_packages, source_of
from lldtictactoe.classroom.kernel.shell import Notebook
from lldtictactoe.classroom.notebook_files import defines, read_cells
from lldtictactoe.classroom.recognising import is_stub, last_check
from lldtictactoe.classroom.result import Outcome, Result
from lldtictactoe.practice.exercises import OWN_EXERCISES, Exercise
from lldtictactoe.practice.verdict import Status, Verdict

MOST_ERRORS = 3
REAL_CHECK = Exercise.check


def run_all(
    name: str, own: str | None, cells: Sequence[str], outcome: Outcome, save: Callable[[], None]
) -> None:
    if own:
        os.environ[OWN_EXERCISES] = own
    RunAll(Exercise(name, Path(own) if own else None), cells, outcome, save).run()


class RunAll:
    def __init__(
        self, exercise: Exercise, cells: Sequence[str], outcome: Outcome, save: Callable[[], None]
    ) -> None:
        self._exercise, self._outcome, self._save = exercise, outcome, save
        self._check = last_check(cells, exercise)
        self._below = range(self._check.cell + 1, len(cells))
        self._asked = exercise.definition.answer
        self._given = self._check.argument or self._asked
        """What the notebook passes to the check, which may not be the name that was asked for."""
        names = _names(self._given) + _names(self._asked)
        self._notebook = Notebook(cells, names, self._announce)
        self._has_answer = False
        self._has_checked = False

    def run(self) -> None:
        setattr(Exercise, "check", lambda task, answer: self._on_check(task, answer))  # noqa: B010
        for index in range(self._check.cell + 1):
            self._has_checked = False
            self._notebook.run(index)
        if not self._has_checked:
            self._judge_by_name()
        self._mend_the_order()
        for index in self._below:
            if self._has_answer:
                break
            self._notebook.run(index)
            self._mend_the_order()
        self._outcome.notes = self._errors() + self._definitions_below()

    def _mend_the_order(self) -> None:
        if not self._has_answer:
            self._notebook.run_again_what_lacked_a_name()
            self._judge_by_name()

    def _definitions_below(self) -> list[str]:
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
        self._outcome.running = self._notebook.label(index)
        self._outcome.notes = self._errors()
        self._save()

    def _on_check(self, task: Exercise, answer: Any) -> Verdict:
        if task.name != self._exercise.name:
            return Verdict.of(Status.PASSED, "This exercise is judged in a kernel of its own.")
        self._notebook.note_definitions()
        verdict = None
        if is_the_packages(answer):  # It does not stand in for an attempt of their own.
            with suppress(NameError):
                verdict = self._judge(self._value_of(self._asked), self._asked)
        if verdict is None or not self._has_answer:
            verdict = self._judge(answer, self._given)
        self._has_checked = True
        return verdict

    def _judge_by_name(self) -> None:
        """For a check that is lost, that did not run, or that came before the answer."""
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
        notebook, names = self._notebook, _names(expression)
        for name in sorted(notebook.stale.intersection(names)):
            error = notebook.error_in(notebook.defined_in[name])
            text = f"{error}\nSo the last definition of `{name}` did not run."
            return self._record(Verdict.of(Status.CRASHED, text), has_answer=False)
        places = sorted({index for name, index in notebook.defined_in.items() if name in names})
        verdict = self._really_check(answer, places)
        cells = [notebook.cells[index] for index in places]
        is_blank = all(is_stub(cell, self._exercise) for cell in cells)
        if verdict.status == Status.NOT_STARTED and cells and is_blank:
            return self._record_no_answer(verdict.message.partition(". ")[2])
        self._record(verdict, has_answer=True)
        if is_the_packages(answer):
            self._outcome.flags.append(PACKAGES_OWN)
        stub = read_cells(self._exercise.notebook).code[0]
        compare(self._outcome, source_of(answer, cells), [self._exercise.solution_file], stub)
        return verdict

    def _really_check(self, answer: Any, places: Sequence[int]) -> Verdict:
        outcome, running = self._outcome, self._outcome.running
        if places:
            outcome.running = f"{self._notebook.label(places[-1])} has an answer whose check"
        outcome.stands = False
        self._save()
        verdict = REAL_CHECK(self._exercise, answer)
        outcome.running = running
        return verdict

    def _record_no_answer(self, text: str) -> Verdict:
        """Where a cell of the learner's raised, work was started, and the error is the news."""
        status = Status.CRASHED if self._errors() else Status.NOT_STARTED
        return self._record(Verdict.of(status, text), has_answer=False)

    def _record(self, verdict: Verdict, has_answer: bool) -> Verdict:
        self._has_answer = has_answer
        self._outcome.results, self._outcome.stands = [Result.of(verdict)], verdict.passed
        self._outcome.fingerprint, self._outcome.flags = "", []
        self._save()
        return verdict

    def _errors(self) -> list[str]:
        """Those in the learner's own cells that the verdict does not already give."""
        notebook = self._notebook
        cells = [
            index
            for index, error in notebook.errors.items()
            if not is_stub(notebook.cells[index], self._exercise)
            and not (index == self._check.cell and isinstance(error, NameError))
        ]
        told = "".join(result.detail for result in self._outcome.results)
        errors = [notebook.error_in(index) for index in sorted(cells)]
        return [error for error in errors if error not in told][:MOST_ERRORS]

    def _value_of(self, expression: str) -> Any:
        return eval(expression, self._notebook.namespace)


def _names(expression: str) -> list[str]:
    """Those of the notebook, and so not a lambda's parameters."""
    local = re.findall(r"\w+", " ".join(re.findall(r"lambda[^:]*", expression)))
    return [name for name in dict.fromkeys(re.findall(r"\w+", expression)) if name not in local]
