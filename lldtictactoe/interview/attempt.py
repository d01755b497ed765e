"""Everything that happened in one attempt, except the code."""

from dataclasses import dataclass, field
from enum import StrEnum

from lldtictactoe.interview.design_questions import DesignQuestion
from lldtictactoe.problems.catalog import PROBLEMS
from lldtictactoe.problems.problem import Problem
from lldtictactoe.running.failure import Status


class Phase(StrEnum):
    """A part of the interview, whose time is counted separately."""

    QUESTIONS = "questions"
    CLASSES = "classes"
    CODE = "code"
    FOLLOW_UPS = "follow-ups"
    DEFENCE = "defence"


class Awaiting(StrEnum):
    """What the interviewer is waiting for the learner to do."""

    ASK = "ask"
    TICK = "tick"
    PLAN = "plan"
    CODE = "code"
    ANSWER = "answer"
    MARK = "mark"
    RESUME = "resume"
    NOTHING = "nothing"


@dataclass
class StageCheck:
    """One press of the Check button, and its result."""

    stage: str
    status: Status
    mistake: str | None
    at: float
    """Seconds on the interview's clock."""


@dataclass
class Attempt:
    number: int
    problem_name: str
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
    """The names of the interviewer's questions that the learner's own covered."""
    requirements: str = ""
    classes: str = ""
    checks: list[StageCheck] = field(default_factory=list)
    passed: dict[str, dict[str, str]] = field(default_factory=dict)
    """For each stage passed, the fingerprints of the code that passed it."""
    reviewed: str = ""
    """The name of the kept copy that the questions and the debrief are about."""
    design_questions: list[DesignQuestion] = field(default_factory=list)
    draft: dict[str, list[str]] = field(default_factory=dict)
    """What is typed or ticked on the current page, and not yet handed in."""

    @property
    def problem(self) -> Problem:
        return PROBLEMS[self.problem_name]

    @property
    def left_out(self) -> list[str]:
        """The stages that could not be judged, as one that needs threads in a browser tab."""
        return [check.stage for check in self.checks if check.status == Status.NOT_JUDGED]

    @property
    def stages(self) -> list[str]:
        return [
            *(stage for stage in self.problem.core if stage not in self.left_out),
            self.surprise,
        ]

    @property
    def stage_count(self) -> int:
        """How many stages there are to pass, with any that were left out."""
        return len(self.problem.core) + 1

    @property
    def reached(self) -> list[str]:
        """The stages that the interviewer has stated so far."""
        if self.phase in (Phase.QUESTIONS, Phase.CLASSES):
            return []
        return self.stages[: len(self.passed) + 1]

    @property
    def stage(self) -> str:
        """The stage being worked on, or the last when all have passed."""
        return next((stage for stage in self.stages if stage not in self.passed), self.surprise)

    @property
    def design_question(self) -> DesignQuestion:
        """The question about the design that is being asked now."""
        return next(question for question in self.design_questions if not question.done)

    @property
    def elapsed(self) -> float:
        return sum(self.seconds.values())

    @property
    def running(self) -> bool:
        return not (self.paused or self.finished)

    @property
    def awaiting(self) -> Awaiting:
        if not self.running:
            return Awaiting.NOTHING if self.finished else Awaiting.RESUME
        if self.phase == Phase.QUESTIONS:
            return Awaiting.TICK if self.own_questions else Awaiting.ASK
        if self.phase == Phase.DEFENCE:
            return Awaiting.MARK if self.design_question.answer else Awaiting.ANSWER
        return Awaiting.PLAN if self.phase == Phase.CLASSES else Awaiting.CODE

    def seconds_on(self, stage: str) -> float:
        """Return the time from when the stage was stated until it passed, or the coding ended."""
        start = self.seconds[Phase.QUESTIONS] + self.seconds[Phase.CLASSES]
        passes = [check.at for check in self.checks if check.status == Status.PASSED]
        times = [start, *passes, self.elapsed - self.seconds[Phase.DEFENCE]]
        position = self.stages.index(stage)
        return times[position + 1] - times[position]

    def failures(self, *stages: str) -> list[str]:
        """Return the mistake, or else the status, of each failed check at these stages."""
        failed = [c for c in self.checks if c.stage in stages and c.status != Status.PASSED]
        return [check.mistake or check.status.replace("_", " ") for check in failed]
