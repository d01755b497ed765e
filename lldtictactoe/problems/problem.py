"""Everything that the course knows about one interview problem."""

import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from lldtictactoe.foundation.any_game import NewGame
from lldtictactoe.foundation.course_files import COURSE
from lldtictactoe.referee.diagnosis.diagnose import Mistake
from lldtictactoe.referee.rules import Setup
from lldtictactoe.running.verdict import Verdict

Arguments = tuple[int, ...]
"""Those of one call: a row and a column, say, or just a column."""
EXERCISES = COURSE / "exercises"
INTERVIEW_ANSWERS = EXERCISES / "solutions" / "interview"
PROBLEM_FILE = "problem.txt"
"""The file that says which problem the code in its folder answers."""
HOW_TO_REFUSE = (
    "A refusal changes nothing. To refuse, return None or use `raise`. An error that Python raises "
    "by itself, such as a KeyError, counts as a crash."
)


@dataclass(frozen=True, eq=False)
class Scenarios:
    method: str
    """The name of the method that makes a move."""
    classic: Arguments
    """The arguments of `new_game` for the usual board. The last is K."""
    wins: list[list[Arguments]]
    """Games that the last move wins, in several directions. O wins the last of them."""
    no_win: list[Arguments]
    """A game that starts like the first win, but is blocked. If it can, it ends in a draw."""
    off_board: list[Arguments]
    """A game whose last move is off the board."""
    taken: list[Arguments]
    """A game whose last move has no free cell to go to."""
    three_marks: list[list[Arguments]]
    """Three moves; the same with another first move; and the same with another last move."""
    first_cell: tuple[int, int]
    """Where the first of those moves lands."""
    square: Callable[[int, int], Arguments]
    """Gives the arguments of `new_game` for an N×N board and K."""
    far_win: Callable[[int, int], list[Arguments]]
    """Gives, for N and K, a game that X wins at the far end of the last row."""
    full_board: Callable[[int, int], list[Arguments]]
    """Gives, for N and K, a game that fills the board with no win. N is a multiple of four."""
    computers_choice: object
    """What a computer player may answer after the first move of `no_win`."""
    model_name: str
    model: Callable[[], NewGame]
    """Gives the `new_game` of the design beside which the cost of a move is shown."""


@dataclass(frozen=True)
class Question:
    """A clarifying question that is worth asking before any code is written."""

    text: str
    answer: str
    warns_of: str
    """The stage that the answer gives notice of."""


@dataclass(frozen=True)
class Judging:
    """How one stage of the interview is judged."""

    referee: Callable[[Any], Verdict]
    """Judges the learner's factory, such as their `new_game`."""
    example: Any
    """The setup on which the learner can try it. Only the problem's own `picture` reads this."""
    model_answer: Path
    also: tuple[str, ...] = ()
    """Earlier stages that its own referee does not already cover."""


@dataclass(frozen=True, kw_only=True)
class Requirement(Judging):
    """One stage of the interview, with its words."""

    title: str
    request: str
    """What the interviewer says."""
    contract: str
    """Exactly what the code must do."""
    lesson: str
    """The lesson that teaches it, as a path under notebooks/ without the suffix."""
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


@cache
def words_of(folder: Path) -> dict[str, Any]:
    """Return all that a learner reads of the problem in this folder."""
    text = (folder / "words.toml").read_text("utf-8")
    return tomllib.loads(text.replace("{how_to_refuse}", HOW_TO_REFUSE))


def read_problem(folder: Path, judging: Mapping[str, Judging], **details: Any) -> Problem:
    """Return the problem with its folder's name and words. The details are its other fields."""
    words = words_of(folder)

    def requirements(part: str) -> dict[str, Requirement]:
        return {
            stage: Requirement(**vars(judging[stage]), **{"lesson": words.get("lesson"), **texts})
            for stage, texts in words[part].items()
        }

    return Problem(
        name=folder.name.replace("_", "-"),
        title=words["title"],
        prompt=words["prompt"],
        minutes=words["minutes"],
        questions={key: Question(**texts) for key, texts in words["questions"].items()},
        core=requirements("stages"),
        surprises=requirements("surprises"),
        design_questions=[OpenQuestion(**texts) for texts in words.get("design_questions", ())],
        decision=words.get("decision", ""),
        **{"adapter": words.get("adapter"), **details},
    )
