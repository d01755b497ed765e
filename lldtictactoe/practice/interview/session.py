"""The interview's rules. All its state is in the record, so any restart resumes it."""

import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from lldtictactoe.practice.interview.changes import fingerprints
from lldtictactoe.practice.interview.loader import loaded_files
from lldtictactoe.practice.interview.questions import QUESTIONS
from lldtictactoe.practice.interview.record import Attempt, Check, Records
from lldtictactoe.practice.interview.requirements import SURPRISES, check_file
from lldtictactoe.practice.verdict import Verdict

AWAY = 150
"""The open page reports in every few seconds. A longer silence than this is not counted."""


class Interview:
    def __init__(
        self,
        path: str | Path = "game.py",
        minutes: float = 45,
        now: Callable[[], float] = time.time,
    ) -> None:
        if not 0 < minutes <= 600:
            raise ValueError(f"minutes must be above 0 and at most 600, not {minutes}")
        self.path, self.minutes, self._now = Path(path).resolve(), minutes, now
        self.records = Records(self.path.parent / "interview-attempts")

    @property
    def attempt(self) -> Attempt | None:
        """The latest, finished or not."""
        attempts = self.records.load()
        return attempts[-1] if attempts else None

    def start(self, seed: int | None = None) -> None:
        """Begin a new attempt. Unless a seed says otherwise, it gets a surprise not seen lately."""
        if self.attempt and not self.attempt.finished:
            self.finish()
        recent = [attempt.surprise for attempt in self.records.load()[1 - len(SURPRISES) :]]
        fresh = [name for name in SURPRISES if seed is not None or name not in recent]
        surprise = random.Random(seed).choice(fresh)
        self.records.save(Attempt(self.records.next_number(), surprise, self.minutes, self._now()))

    def tick(self) -> None:
        with self._editing():
            pass

    def toggle_pause(self) -> None:
        with self._editing() as attempt:
            attempt.last_seen = self._now() if attempt.last_seen is None else None

    def ask(self, name: str) -> str:
        answer = QUESTIONS[name].answer
        with self._editing() as attempt:
            if attempt.phase != "questions":
                raise ValueError("the time for questions is over")
            attempt.asked += [] if name in attempt.asked else [name]
        return answer

    def move_on(self) -> None:
        """From the questions to the classes, and from those to the code."""
        with self._editing() as attempt:
            attempt.phase = {"questions": "classes", "classes": "code"}.get(
                attempt.phase, attempt.phase
            )

    def check(self) -> Verdict:
        """Judge the file. A pass reveals the next requirement, or ends the interview."""
        with self._editing() as attempt:
            if attempt.phase in ("questions", "classes"):
                raise ValueError("no requirement has been stated yet")
            stage = attempt.stage
        verdict = check_file(self.path, stage)
        with self._editing() as attempt:
            attempt.checks.append(Check(stage, verdict.status, verdict.mistake, attempt.elapsed))
            if verdict.passed:
                attempt.passed[stage] = fingerprints(sorted({self.path, *loaded_files()}))
                attempt.phase = "follow-ups"
        if verdict.passed and stage == attempt.surprise:
            self.finish()
        return verdict

    def finish(self) -> None:
        with self._editing() as attempt:
            attempt.finished, attempt.last_seen = True, None

    @contextmanager
    def _editing(self) -> Iterator[Attempt]:
        """The open attempt, with its clock brought up to date. It is saved afterwards."""
        attempt = self.attempt
        if attempt is None or attempt.finished:
            raise ValueError("no attempt is under way; start one")
        if attempt.last_seen is not None:
            silence, attempt.last_seen = self._now() - attempt.last_seen, self._now()
            attempt.seconds[attempt.phase] += silence if 0 < silence <= AWAY else 0
        yield attempt
        self.records.save(attempt)
