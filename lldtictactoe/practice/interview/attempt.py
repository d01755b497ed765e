"""Everything that happened in one attempt, except the code."""

from dataclasses import dataclass, field
from enum import StrEnum

from lldtictactoe.practice.interview.agenda import Agenda
from lldtictactoe.practice.interview.design_questions import DesignQuestion
from lldtictactoe.practice.interview.problem import Problem
from lldtictactoe.practice.interview.requirements import AGENDAS
from lldtictactoe.practice.verdict import Status


class Phase(StrEnum):
    QUESTIONS = "questions"
    CLASSES = "classes"
    CODE = "code"
    FOLLOW_UPS = "follow-ups"
    DEFENCE = "defence"


class Step(StrEnum):
    """What the interviewer is waiting for."""

    ASK = "ask"
    TICK = "tick"
    PLAN = "plan"
    CODE = "code"
    ANSWER = "answer"
    MARK = "mark"
    RESUME = "resume"
    NOTHING = "nothing"


@dataclass
class Check:
    stage: str
    status: Status
    mistake: str | None
    at: float
    """Seconds on the interview's clock."""


@dataclass
class Attempt:
    number: int
    problem: Problem
    surprise: str
    minutes: float
    phase: Phase = Phase.QUESTIONS
    paused: bool = False
    finished: bool = False
    seconds: dict[Phase, float] = field(default_factory=lambda: dict.fromkeys(Phase, 0.0))
    counted_to: float = 0.0
    """The browser's Unix time up to which the clock has been advanced."""
    own_questions: str = ""
    asked: list[str] = field(default_factory=list)
    """The questions on the interviewer's list that their own covered."""
    requirements: str = ""
    classes: str = ""
    checks: list[Check] = field(default_factory=list)
    passed: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each stage passed, the fingerprints of the code that passed it."""
    reviewed: str = ""
    """The name of the kept copy that the questions and the debrief are about."""
    design_questions: list[DesignQuestion] = field(default_factory=list)
    draft: dict[str, list[str]] = field(default_factory=dict)
    """What is typed or ticked on the current page, and not yet handed in."""

    @property
    def agenda(self) -> Agenda:
        return AGENDAS[self.problem]

    @property
    def stages(self) -> list[str]:
        return [*self.agenda.core, self.surprise]

    @property
    def reached(self) -> list[str]:
        """The stages that the interviewer has stated."""
        if self.phase in (Phase.QUESTIONS, Phase.CLASSES):
            return []
        return self.stages[: len(self.passed) + 1]

    @property
    def stage(self) -> str:
        """The one being worked on, or the last when all have passed."""
        return next((stage for stage in self.stages if stage not in self.passed), self.surprise)

    @property
    def design_question(self) -> DesignQuestion:
        """The one that is on the table."""
        return next(question for question in self.design_questions if not question.done)

    @property
    def elapsed(self) -> float:
        return sum(self.seconds.values())

    @property
    def running(self) -> bool:
        return not (self.paused or self.finished)

    @property
    def step(self) -> Step:
        if not self.running:
            return Step.NOTHING if self.finished else Step.RESUME
        if self.phase == Phase.QUESTIONS:
            return Step.TICK if self.own_questions else Step.ASK
        if self.phase == Phase.DEFENCE:
            return Step.MARK if self.design_question.answer else Step.ANSWER
        return Step.PLAN if self.phase == Phase.CLASSES else Step.CODE

    def seconds_on(self, stage: str) -> float:
        """From when the stage was stated until it passed, or the coding ended."""
        start = self.seconds[Phase.QUESTIONS] + self.seconds[Phase.CLASSES]
        passes = [check.at for check in self.checks if check.status == Status.PASSED]
        times = [start, *passes, self.elapsed - self.seconds[Phase.DEFENCE]]
        position = self.stages.index(stage)
        return times[position + 1] - times[position]

    def failures(self, *stages: str) -> list[str]:
        """The named mistake, or else the status, of each check that these stages failed."""
        failed = [c for c in self.checks if c.stage in stages and c.status != Status.PASSED]
        return [check.mistake or check.status.replace("_", " ") for check in failed]
