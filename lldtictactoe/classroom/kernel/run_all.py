"""Judges a notebook as Run All shows it: the last check of the exercise that runs is the result."""

import os
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import Any

from lldtictactoe.classroom.kernel.likeness import compare, is_the_packages, source_of
from lldtictactoe.classroom.kernel.notebook import Notebook, Shell
from lldtictactoe.classroom.kernel.report import Flag, KernelReport
from lldtictactoe.classroom.notebook_files import defines
from lldtictactoe.classroom.recognising import UNCHANGED, is_stub, last_check, originals, work_in
from lldtictactoe.practice.exercises import OWN_EXERCISES, Exercise, send_checks_to
from lldtictactoe.running.failure import Status
from lldtictactoe.running.verdict import Verdict

MOST_ERRORS = 3


class State(Enum):
    SEARCHING = auto()
    """No check has been given an answer."""
    JUDGED = auto()
    """An answer has its verdict, but the notebook's last check is still to come."""
    SETTLED = auto()
    """That check has run too, so the verdict stands whatever the cells below it do."""


class RunAll:
    """Runs the cells, and records each check. If none is given an answer, it looks for one."""

    def __init__(
        self,
        exercise: Exercise,
        cells: Sequence[str],
        shell: Shell,
        report: KernelReport,
        save: Callable[[], None],
    ) -> None:
        self._exercise, self._report, self._save = exercise, report, save
        self._notebook = Notebook(cells, shell, self._announce)
        self._written = last_check(cells, exercise)
        """The last check in the text. It says where to look, if no check judges an answer."""
        self._state = State.SEARCHING
        self._remarks: list[str] = []

    def run(self) -> None:
        if self._exercise.own:
            os.environ[OWN_EXERCISES] = str(self._exercise.own)
        send_checks_to(self._on_check)
        # The cells that we hand out below the check hold no other, so a run can end before them.
        cells = self._notebook.cells
        own = [index for index, cell in enumerate(cells) if not is_stub(cell, self._exercise)]
        for index in range(max([self._written.cell, *own]) + 1):
            self._notebook.run(index)
            if index >= self._written.cell and self._state == State.SEARCHING:
                self._look_for_the_answer()
                self._remarks += self._defined_too_late(index)
        self._report.notes = self._notes()

    def _announce(self) -> None:
        """Save which cell is about to run, so that it can be named if it kills the process."""
        report, index = self._report, self._notebook.running
        if self._state == State.JUDGED and index > self._written.cell:
            self._state = State.SETTLED
        has_passed = any(verdict.passed for verdict in report.verdicts)
        report.stands = has_passed or self._state == State.SETTLED
        report.running, report.notes = self._notebook.label(index), self._notes()
        self._save()

    def _on_check(self, task: Exercise, answer: Any) -> Verdict:
        """Take a check that the notebook has called."""
        if task.name != self._exercise.name:
            return Verdict.of(Status.PASSED, "This exercise is judged in a kernel of its own.")
        if is_the_packages(answer):  # Then judge the learner's own attempt, if they made one.
            with suppress(NameError):
                verdict = self._judge(self._value_of(self._exercise.definition.answer))
                if self._state != State.SEARCHING:
                    return verdict
        return self._judge(answer)

    def _look_for_the_answer(self) -> None:
        """Run the cells that lacked a name again, and then judge whatever has the answer's name."""
        notebook, asked = self._notebook, self._exercise.definition.answer
        given = self._written.argument or asked
        notebook.run_again_what_lacked_a_name(_names(f"{given} {asked}"))
        if self._state != State.SEARCHING:
            return
        for expression in (given, asked):
            if self._report_failed_definition(_names(expression)):
                return
            try:
                answer = self._value_of(expression)
            except Exception:
                continue
            self._judge(answer)
            return
        self._record_no_answer(f"The notebook does not define `{asked}`.")

    def _judge(self, answer: Any) -> Verdict:
        notebook, exercise = self._notebook, self._exercise
        names = notebook.names_of(answer) or exercise.definition.names
        if verdict := self._report_failed_definition(names):
            return verdict
        places = sorted({notebook.defined_in(name) for name in names} - {-1})
        cells = [notebook.cells[index] for index in places]
        is_as_handed_out = bool(cells) and all(is_stub(cell, exercise) for cell in cells)
        if is_as_handed_out and exercise.is_shipped and not work_in(notebook.cells, exercise):
            return self._record_no_answer(UNCHANGED)

        verdict = self._really_check(answer, places)
        if is_as_handed_out and verdict.status == Status.NOT_STARTED:
            return self._record_no_answer(verdict.reason)
        is_the_last = notebook.running >= self._written.cell
        self._record(verdict, State.SETTLED if is_the_last else State.JUDGED)
        self._remarks = self._misplaced_definitions(names)
        if is_the_packages(answer):
            self._report.flags.append(Flag.PACKAGES_OWN)
        handed_out, solution = originals(exercise)
        compare(self._report, source_of(answer, cells), [solution], handed_out.code[0])
        return verdict

    def _really_check(self, answer: Any, places: Sequence[int]) -> Verdict:
        report, running = self._report, self._report.running
        if places:
            report.running = f"{self._notebook.label(places[-1])} has an answer whose check"
        report.stands = False
        self._save()
        verdict = self._exercise.verdict_on(answer)
        report.running = running
        return verdict

    def _report_failed_definition(self, names: Sequence[str]) -> Verdict | None:
        """Record a crash if the last definition of a name did not run, so no draft is judged."""
        for name in names:
            if (index := self._notebook.failed_to_define(name)) is not None:
                verdict = Verdict.of(Status.CRASHED, self._notebook.error_in(index))
                return self._record(
                    verdict.adding(f"So the last definition of `{name}` did not run.")
                )
        return None

    def _record_no_answer(self, text: str) -> Verdict:
        """Report `crashed`, and not `not_started`, if one of the learner's cells raised."""
        return self._record(
            Verdict.of(Status.CRASHED if self._errors() else Status.NOT_STARTED, text)
        )

    def _record(self, verdict: Verdict, state: State = State.SEARCHING) -> Verdict:
        report = self._report
        self._state, self._remarks = state, []
        report.verdicts, report.stands = [verdict], verdict.passed or state == State.SETTLED
        report.fingerprint, report.flags = "", []
        self._save()
        return verdict

    def _misplaced_definitions(self, names: Sequence[str]) -> list[str]:
        """Return a note for each definition of the answer that stands below its check."""
        notebook, notes = self._notebook, []
        below = range(notebook.running + 1, len(notebook.cells))
        for name in names:
            if again := [index for index in below if defines(notebook.cells[index], name)]:
                where = f"{notebook.label(again[0])} defines `{name}` again, below the check."
                notes.append(f"{where} That definition was not judged.")
        return notes

    def _defined_too_late(self, index: int) -> list[str]:
        """Return a note if the answer could be judged only once this cell, below the check, ran."""
        if self._state == State.SEARCHING or index <= self._written.cell:
            return []
        return [f"{self._notebook.label(index)} is needed by the check. Move it above the check."]

    def _notes(self) -> list[str]:
        return self._errors() + self._remarks

    def _errors(self) -> list[str]:
        """Describe the errors in the learner's own cells that the verdict does not already give."""
        notebook = self._notebook
        cells = [
            index
            for index, error in notebook.errors.items()
            if not is_stub(notebook.cells[index], self._exercise)
            and not (index == self._written.cell and isinstance(error, NameError))
        ]
        told = [verdict.reason for verdict in self._report.verdicts]
        errors = [notebook.error_in(index) for index in sorted(cells)]
        return [error for error in errors if error not in told][:MOST_ERRORS]

    def _value_of(self, expression: str) -> Any:
        return eval(expression, self._notebook.namespace)


def _names(expression: str) -> list[str]:
    """Return the notebook's names that an expression uses. A lambda's parameters are left out."""
    local = re.findall(r"\w+", " ".join(re.findall(r"lambda[^:]*", expression)))
    return [name for name in dict.fromkeys(re.findall(r"\w+", expression)) if name not in local]
