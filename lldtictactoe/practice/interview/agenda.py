"""What an interviewer has prepared for one problem."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from lldtictactoe.course_files import COURSE
from lldtictactoe.practice.referee import Referee
from lldtictactoe.practice.rules import Setup

MODEL_ANSWERS = COURSE / "exercises" / "solutions" / "interview"


@dataclass(frozen=True)
class Question:
    """A clarifying question that is worth asking."""

    text: str
    answer: str
    warns_of: str
    """The stage that the answer gives notice of."""


@dataclass(frozen=True)
class Requirement:
    title: str
    request: str
    contract: str
    referee: Referee
    example: Setup
    """The board on which the learner can try it."""
    model_answer: Path
    also: tuple[str, ...] = ()
    """Earlier stages that its own referee does not already cover."""
    carried_over: str = ""
    """For a problem that no lesson covers: what the lessons had taught of this stage."""


@dataclass(frozen=True)
class Agenda:
    title: str
    blank_page: str
    """The path of the empty `game.py`, from the course's `exercises` folder."""
    questions: Mapping[str, Question]
    core: Mapping[str, Requirement]
    surprises: Mapping[str, Requirement]
    """An attempt ends with one of these."""
    kit_surprise: str | None = None

    @property
    def requirements(self) -> dict[str, Requirement]:
        return {**self.core, **self.surprises}

    @property
    def kit_stages(self) -> list[str]:
        return [*self.core, self.kit_surprise] if self.kit_surprise else [*self.core]

    def blank_source(self) -> bytes:
        return (COURSE / "exercises" / self.blank_page).read_bytes()
