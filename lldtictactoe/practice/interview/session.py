"""The interview's rules. All its state is in the record, so any restart resumes it."""

import random
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from lldtictactoe.practice.interview.attempt import Attempt, Check, Phase, Step
from lldtictactoe.practice.interview.changes import fingerprints
from lldtictactoe.practice.interview.design_files import Files, design_files
from lldtictactoe.practice.interview.design_questions import questions_about
from lldtictactoe.practice.interview.kept_code import AS_LEFT, remove_files, write_atomically
from lldtictactoe.practice.interview.loader import loaded_files
from lldtictactoe.practice.interview.problem import Problem
from lldtictactoe.practice.interview.record import Records
from lldtictactoe.practice.interview.requirements import AGENDAS, check_file
from lldtictactoe.practice.verdict import Verdict

WORKING = (Step.ASK, Step.TICK, Step.PLAN, Step.CODE, Step.ANSWER, Step.MARK)


class Refusal(ValueError):
    """The interviewer will not go on. The message is for the learner."""


class Interview:
    def __init__(
        self, path: str | Path, minutes: float = 45, problem: Problem = Problem.TIC_TAC_TOE
    ) -> None:
        if not 0 < minutes <= 600:
            raise ValueError(f"minutes must be above 0 and at most 600, not {minutes}")
        self.path, self.minutes, self.problem = Path(path).resolve(), minutes, problem
        if self.path.suffix != ".py":
            raise ValueError(f"the design must be a .py file, and {self.path.name} is not")
        self.given_path, self.agenda = Path(path).as_posix(), AGENDAS[problem]
        self.records = Records(self.path.parent / "interview-attempts")

    @property
    def history(self) -> list[Attempt]:
        return [attempt for attempt in self.records.load() if attempt.problem == self.problem]

    @property
    def attempt(self) -> Attempt | None:
        """The latest, finished or not."""
        history = self.history
        return history[-1] if history else None

    def attempt_at(self, *steps: Step) -> Attempt:
        """The latest, which must be at one of these steps."""
        attempt = self.attempt
        if attempt is None or attempt.step not in steps:
            paused = attempt and attempt.paused
            raise Refusal("The interview is paused." if paused else "It is not the time for that.")
        return attempt

    def start(self) -> None:
        """Begin an attempt, with the surprise that has been met least often."""
        history = self.history
        if history:
            self.keep_code(self.attempt_at(Step.NOTHING))
        met = [attempt.surprise for attempt in history if attempt.surprise in attempt.reached]
        shuffled = random.sample(list(self.agenda.surprises), len(self.agenda.surprises))
        surprise = min(shuffled, key=met.count)
        self.records.save(Attempt(self.records.next_number(), self.problem, surprise, self.minutes))

    def keep_code(self, attempt: Attempt) -> tuple[Files, Path]:
        """Copy every file of the design, as it is now. Returns them, and the checked copy."""
        kept = self.records.code_of(attempt)
        files = design_files(self.path, also=kept.names())
        return files, kept.keep(AS_LEFT, files)

    def blank_page(self) -> list[Path]:
        """Empty the main file and remove the others, once all are kept. Returns those removed."""
        files, _ = self.keep_code(self.attempt_at(Step.NOTHING))
        write_atomically(self.path, self.agenda.blank_source())
        return remove_files(self.path.parent, [name for name in files if name != self.path.name])

    def watched(self, start: float, end: float) -> None:
        """The page was open between these times. A moment that two pages report counts once."""
        with self._editing(*WORKING, Step.RESUME) as attempt:
            if attempt.running:
                attempt.seconds[attempt.phase] += max(0, end - max(start, attempt.counted_to))
            attempt.counted_to = end

    def note_draft(self, draft: dict[str, list[str]]) -> None:
        with self._editing(*WORKING) as attempt:
            attempt.draft |= draft

    def pause(self) -> None:
        with self._editing(*WORKING) as attempt:
            attempt.paused = True

    def resume(self) -> None:
        with self._editing(Step.RESUME) as attempt:
            attempt.paused = False

    def ask(self, own_questions: str) -> None:
        with self._handing_in(Step.ASK) as attempt:
            attempt.own_questions = _written(own_questions, "Type at least one question first.")

    def tick(self, covered: Iterable[str]) -> None:
        with self._handing_in(Step.TICK) as attempt:
            attempt.asked = [name for name in covered if name in self.agenda.questions]
            attempt.phase = Phase.CLASSES

    def plan(self, requirements: str, classes: str) -> None:
        with self._handing_in(Step.PLAN) as attempt:
            attempt.requirements = _written(requirements, "Write the requirements first.")
            attempt.classes = _written(classes, "Write your classes first, and what each owns.")
            attempt.phase = Phase.CODE

    def check(self) -> Verdict:
        """Judge the file. A pass keeps the code, and reveals the next stage or ends the coding."""
        stage = self.attempt_at(Step.CODE).stage
        files = design_files(self.path)  # Before the check, during which the learner may save.
        verdict = check_file(self.path, stage, problem=self.problem)
        with self._editing(Step.CODE) as attempt:
            if attempt.stage != stage:
                raise Refusal("Another page has just passed this stage.")
            attempt.checks.append(Check(stage, verdict.status, verdict.mistake, attempt.elapsed))
            if verdict.passed:
                loaded = [path.relative_to(self.path.parent).as_posix() for path in loaded_files()]
                files = design_files(self.path, also=loaded) | files
                self.records.code_of(attempt).keep(stage, files)
                attempt.passed[stage] = fingerprints(files)
                attempt.phase = Phase.FOLLOW_UPS
        if verdict.passed and stage == attempt.surprise:
            self.stop_coding()
        return verdict

    def stop_coding(self) -> None:
        """On to the questions about the design, if there is a working design to ask about."""
        with self._handing_in(Step.CODE) as attempt:
            self.keep_code(attempt)
            if copy := self.records.code_of(attempt).best(list(attempt.passed)):
                attempt.reviewed = copy.name
                attempt.design_questions = questions_about(copy / self.path.name, attempt.surprise)
            attempt.phase, attempt.finished = Phase.DEFENCE, not attempt.design_questions

    def answer(self, text: str) -> None:
        with self._handing_in(Step.ANSWER) as attempt:
            attempt.design_question.answer = _written(text, "Give your answer first.")

    def mark(self, points_made: Iterable[str]) -> None:
        """The learner has seen the reply, and ticked the points that their own answer made."""
        with self._handing_in(Step.MARK) as attempt:
            question = attempt.design_question
            question.points_made = [point for point in points_made if point in question.points]
            question.done = True
            attempt.finished = question is attempt.design_questions[-1]

    def finish(self) -> None:
        """Leave the remaining questions about the design unanswered."""
        with self._handing_in(Step.ANSWER, Step.MARK) as attempt:
            attempt.finished = True

    @contextmanager
    def _handing_in(self, *steps: Step) -> Iterator[Attempt]:
        with self._editing(*steps) as attempt:
            yield attempt
            attempt.draft = {}

    @contextmanager
    def _editing(self, *steps: Step) -> Iterator[Attempt]:
        attempt = self.attempt_at(*steps)
        yield attempt
        self.records.save(attempt)


def _written(text: str, refusal: str) -> str:
    if not text.strip():
        raise Refusal(refusal)
    return text.strip()
