"""The rules of the interview. All of its state is in the saved record, so it survives a restart."""

import random
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from lldtictactoe.interview.attempt import Attempt, Awaiting, Phase, StageCheck
from lldtictactoe.interview.changes import fingerprints
from lldtictactoe.interview.design_questions import questions_about
from lldtictactoe.interview.kept_code import (
    AS_LEFT,
    ATTEMPTS,
    clearing,
    design_folder,
    noting_files,
    read_copy,
    removable,
    review_copy,
)
from lldtictactoe.interview.record import Records
from lldtictactoe.problems.catalog import DEFAULT_PROBLEM
from lldtictactoe.problems.checking import check_file
from lldtictactoe.problems.problem import Problem
from lldtictactoe.running.failure import Status
from lldtictactoe.running.verdict import Verdict

WORKING = (
    Awaiting.ASK,
    Awaiting.TICK,
    Awaiting.PLAN,
    Awaiting.CODE,
    Awaiting.ANSWER,
    Awaiting.MARK,
)
LONGEST_WAIT = 600
"""Seconds. A report from further in the past means that the computer's clock was set back."""


class Refusal(ValueError):
    """Raised when the interview cannot take this step now. The message is for the learner."""


class Interview:
    def __init__(
        self, path: str | Path, minutes: float | None = None, problem: Problem = DEFAULT_PROBLEM
    ) -> None:
        minutes = problem.minutes if minutes is None else minutes
        if not 0 < minutes <= 600:
            raise ValueError(f"minutes must be above 0 and at most 600, not {minutes}")
        self.path, self.minutes, self.problem = Path(path).resolve(), minutes, problem
        if self.path.suffix != ".py":
            raise ValueError(f"the design must be a .py file, and {self.path.name} is not")
        self.given_path = Path(path).as_posix()
        self.records = Records(self.path.parent / ATTEMPTS)

    @property
    def history(self) -> list[Attempt]:
        return [attempt for attempt in self.records.load() if attempt.problem == self.problem]

    @property
    def attempt(self) -> Attempt | None:
        """The latest attempt, finished or not."""
        history = self.history
        return history[-1] if history else None

    def attempt_at(self, *awaited: Awaiting) -> Attempt:
        """Return the latest attempt. Raise `Refusal` unless it is waiting for one of these."""
        attempt = self.attempt
        if attempt is None or attempt.awaiting not in awaited:
            paused = attempt and attempt.paused
            raise Refusal("The interview is paused." if paused else "It is not the time for that.")
        return attempt

    def start(self) -> None:
        """Begin an attempt, with the surprise that has been met least often."""
        history = self.history
        if history:
            self.keep_code(self.attempt_at(Awaiting.NOTHING))
        met = [attempt.surprise for attempt in history if attempt.surprise in attempt.reached]
        shuffled = random.sample(list(self.problem.surprises), len(self.problem.surprises))
        surprise = min(shuffled, key=met.count)
        self.records.save(
            Attempt(self.records.next_number(), self.problem.name, surprise, self.minutes)
        )

    def keep_code(self, attempt: Attempt) -> tuple[list[Path], Path | None]:
        """Copy every file of the design as it is now. Return their paths, and the copy's folder.

        An untouched blank page is no design, so nothing is copied for it.
        """
        if not self.path.is_file() or self.path.read_bytes() == self.problem.blank_source:
            return [], None
        kept, folder = self.records.code_of(attempt), design_folder(self.path)
        with noting_files(self.path) as files:  # A check loads the design, and uses it.
            check_file(self.path, next(iter(self.problem.core)), problem=self.problem.name)
        # Some files are loaded only at a later stage, or after a line that is now broken.
        for name in kept.names(next(reversed(attempt.passed), AS_LEFT)) - files.keys():
            with suppress(OSError):
                files[name] = (folder / name).read_bytes()
        return [folder / name for name in files], kept.keep(AS_LEFT, files)

    def blank_page(self) -> list[Path]:
        """Keep a copy, clear the design away, and begin an attempt. Return the removed files."""
        design, _ = self.keep_code(self.attempt_at(Awaiting.NOTHING))
        others = removable(self.path, design)
        with clearing(self.path, self.problem.blank_source, others):
            self.start()
        return others

    def watched(self, start: float, end: float) -> None:
        """Count the time for which the page was open.

        A moment that two pages report counts once.
        """
        with self._editing(*WORKING, Awaiting.RESUME) as attempt:
            if attempt.running:
                attempt.seconds[attempt.phase] += max(0, end - max(start, attempt.counted_to))
            was_set_back = end < attempt.counted_to - LONGEST_WAIT
            attempt.counted_to = end if was_set_back else max(end, attempt.counted_to)

    def skip_to(self, moment: float) -> None:
        """Count no time up to this moment, since the learner was waiting for us."""
        self.watched(moment, moment)

    def note_draft(self, draft: dict[str, list[str]]) -> None:
        with self._editing(*WORKING) as attempt:
            attempt.draft |= draft

    def pause(self) -> None:
        with self._editing(*WORKING) as attempt:
            attempt.paused = True

    def resume(self) -> None:
        with self._editing(Awaiting.RESUME) as attempt:
            attempt.paused = False

    def ask(self, own_questions: str) -> None:
        with self._handing_in(Awaiting.ASK) as attempt:
            attempt.own_questions = _written(own_questions, "Type at least one question first.")

    def tick(self, covered: Iterable[str]) -> None:
        with self._handing_in(Awaiting.TICK) as attempt:
            attempt.asked = [name for name in covered if name in self.problem.questions]
            attempt.phase = Phase.CLASSES

    def plan(self, requirements: str, classes: str) -> None:
        with self._handing_in(Awaiting.PLAN) as attempt:
            attempt.requirements = _written(requirements, "Write the requirements first.")
            attempt.classes = _written(classes, "Write your classes first, and what each owns.")
            attempt.phase = Phase.CODE

    def check(self) -> Verdict:
        """Judge the file. A pass keeps the code, and reveals the next stage or ends the coding."""
        stage = self.attempt_at(Awaiting.CODE).stage
        with noting_files(self.path) as files:
            verdict = check_file(self.path, stage, problem=self.problem.name)
        if verdict.status == Status.NOT_JUDGED and not verdict.cannot_be_judged_here:
            return verdict  # Other code could be judged, so the stage is not left out.
        with self._editing(Awaiting.CODE) as attempt:
            if attempt.stage != stage:
                raise Refusal("Another page has just passed this stage.")
            attempt.checks.append(
                StageCheck(stage, verdict.status, verdict.mistake, attempt.elapsed)
            )
            if verdict.passed:
                self.records.code_of(attempt).keep(stage, files)
                attempt.passed[stage] = fingerprints(files)
                attempt.phase = Phase.FOLLOW_UPS
        if verdict.passed and stage == attempt.surprise:
            self.stop_coding()
        return verdict

    def stop_coding(self) -> None:
        """Move on to the questions about the design, or finish if there is no working design."""
        with self._handing_in(Awaiting.CODE) as attempt:
            self.keep_code(attempt)
            if copy := self.records.code_of(attempt).best(list(attempt.passed)):
                attempt.reviewed = copy.name
                attempt.design_questions = questions_about(
                    review_copy(copy, self.path, self.problem),
                    read_copy(copy),
                    self.problem,
                    attempt.surprise,
                )
            attempt.phase, attempt.finished = Phase.DEFENCE, not attempt.design_questions

    def answer(self, text: str) -> None:
        with self._handing_in(Awaiting.ANSWER) as attempt:
            attempt.design_question.answer = _written(text, "Give your answer first.")

    def mark(self, points_made: Iterable[str]) -> None:
        """Record which points of the model reply the learner says that their own answer made."""
        with self._handing_in(Awaiting.MARK) as attempt:
            question = attempt.design_question
            question.points_made = [point for point in points_made if point in question.points]
            question.done = True
            attempt.finished = question is attempt.design_questions[-1]

    def finish(self) -> None:
        """Leave the remaining questions about the design unanswered."""
        with self._handing_in(Awaiting.ANSWER, Awaiting.MARK) as attempt:
            attempt.finished = True

    @contextmanager
    def _handing_in(self, *awaited: Awaiting) -> Iterator[Attempt]:
        """Do as `_editing` does, and also clear the page's draft."""
        with self._editing(*awaited) as attempt:
            yield attempt
            attempt.draft = {}

    @contextmanager
    def _editing(self, *awaited: Awaiting) -> Iterator[Attempt]:
        """Give the latest attempt to the block, and save it afterwards."""
        attempt = self.attempt_at(*awaited)
        yield attempt
        self.records.save(attempt)


def _written(text: str, refusal: str) -> str:
    if not text.strip():
        raise Refusal(refusal)
    return text.strip()
