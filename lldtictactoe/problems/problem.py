"""Everything that the course knows about one interview problem."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from lldtictactoe.any_game import NewGame
from lldtictactoe.course_files import COURSE
from lldtictactoe.problems.scenarios import Scenarios
from lldtictactoe.referee.diagnosis.diagnose import Mistake
from lldtictactoe.referee.rules import Setup
from lldtictactoe.running.verdict import Verdict

EXERCISES = COURSE / "exercises"
INTERVIEW_ANSWERS = EXERCISES / "solutions" / "interview"
PROBLEM_FILE = "problem.txt"
"""The file that says which problem the code in its folder answers."""


@dataclass(frozen=True)
class Question:
    """A clarifying question that is worth asking before any code is written."""

    text: str
    answer: str
    warns_of: str
    """The stage that the answer gives notice of."""


@dataclass(frozen=True)
class Requirement:
    """One stage of the interview."""

    title: str
    request: str
    """What the interviewer says."""
    contract: str
    """Exactly what the code must do."""
    referee: Callable[[Any], Verdict]
    """Judges the learner's factory, such as their `new_game`."""
    example: Any
    """The setup on which the learner can try it. Only the problem's own `picture` reads this."""
    model_answer: Path
    lesson: str
    """The lesson that teaches it, as a path under notebooks/ without the suffix."""
    also: tuple[str, ...] = ()
    """Earlier stages that its own referee does not already cover."""
    carried_over: str = ""
    """For a problem that no lesson covers: what the lessons had taught of this stage."""


class Playable(NamedTuple):
    """A learner's game, set up to be played on a clickable board."""

    new_game: NewGame
    setup: Setup
    computer: str
    """The mark that the computer plays, or ""."""


class ExampleCalls(NamedTuple):
    """What the design review watches, for a problem that is no game."""

    make: Callable[[Callable[..., Any]], None]
    """Makes the calls, given the learner's factory."""
    drawn: str
    """The method whose call is drawn as a sequence diagram."""


class OpenQuestion(NamedTuple):
    """A question about the learner's design, which they mark themselves."""

    text: str
    reply: str
    points: list[str]
    """What a good answer does."""


@dataclass(frozen=True, eq=False, repr=False)
class Problem:
    name: str
    """What `--problem` and `problem.txt` call it."""
    title: str
    prompt: str
    """What the interviewer says first."""
    assignment: str
    """What `grade --exercises` calls it."""
    blank_page: str
    """The path of the file in which the learner starts, from the course's `exercises` folder."""
    blank_source: bytes
    """What that file holds at first."""
    factory: str
    """The function of the learner's that the referee calls, such as "new_game"."""
    parameters: tuple[str, ...]
    """Those that the first stage gives it."""
    adapter: str
    """Shows how to write that function around classes with other names."""
    questions: Mapping[str, Question]
    core: Mapping[str, Requirement]
    """The stages of every attempt, in order."""
    surprises: Mapping[str, Requirement]
    """An attempt ends with one of these."""
    scenarios: Scenarios | ExampleCalls
    picture: Callable[[NewGame, str], Playable | str]
    """Shows the learner's factory at the stage with this name: as a game to play, or in words."""
    minutes: int = 45
    mistakes: Sequence[Mistake] = ()
    """Those that only this problem allows."""
    design_questions: Sequence[OpenQuestion] = ()
    """For a problem that is no game. The first is about the call that is drawn."""
    decision: str = ""
    """Its one hard decision, for the debrief."""
    kit_surprise: str | None = None
    """The surprise that a kit sets, if it sets one."""
    check_console: Callable[[Path], Verdict] | None = None
    """Judges a program by its input and output, if the problem has such a format."""
    kit_appendix: Path | None = None
    """A Markdown file with which the kit's brief ends."""
    is_default: bool = False
    """Whether a folder with no `problem.txt` holds this problem."""

    @property
    def requirements(self) -> dict[str, Requirement]:
        return {**self.core, **self.surprises}

    @property
    def signature(self) -> str:
        return f"{self.factory}({', '.join(self.parameters)})"

    @property
    def kit_stages(self) -> list[str]:
        return [*self.core, self.kit_surprise] if self.kit_surprise else [*self.core]

    @property
    def main_file(self) -> str:
        """The name of the learner's file, such as "game.py"."""
        return Path(self.blank_page).name

    @property
    def noun(self) -> str:
        """What the learner builds: "game", "lot" and so on."""
        return Path(self.blank_page).stem

    def tell(self, stage: str) -> str:
        """Return what a kit's stage asks for, as text for a terminal."""
        requirement, number = self.requirements[stage], self.kit_stages.index(stage) + 1
        heading = f"Stage {number} of {len(self.kit_stages)}: {requirement.title} (`{stage}`)"
        return f"{heading}\n“{requirement.request}”\n{requirement.contract}"

    def marker(self) -> dict[str, bytes]:
        """Return the file, by its name, that marks a folder as this problem's, if it needs one."""
        return {} if self.is_default else {PROBLEM_FILE: f"{self.name}\n".encode()}

    def __repr__(self) -> str:
        return f"<Problem {self.name}>"
