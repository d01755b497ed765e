"""The exercises. Each has a notebook NN_name.ipynb, a definition name.py and a solution name.py.

A course folder may have exercises of its own, with their definitions in `exercises/definitions`.
"""

import os
import re
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from lldtictactoe.problems.problem import EXERCISES
from lldtictactoe.running.failure import Failure
from lldtictactoe.running.last_edit import require_last_edit_ran
from lldtictactoe.running.verdict import Verdict, verdict_for

if TYPE_CHECKING:
    from lldtictactoe.practice.board_view import HelpPanel

OWN_EXERCISES = "LLDTICTACTOE_EXERCISES"
"""A variable that names the course folder, for a notebook that runs away from it."""
REVIEW_OFFER = "That judged its behaviour. For its design, run `review_design` on your game."


@dataclass(frozen=True)
class Definition:
    """How an exercise is judged and taught."""

    answer: str
    """The expression that the notebook passes to `check`, such as "MyBoard"."""
    judge: Callable[[Any], Verdict]
    """Takes the answer, and returns its verdict. It may raise `Failure` instead."""
    lesson: str
    """The lesson that teaches it, as a path under notebooks/ without the suffix."""
    hints: Sequence[str]
    trade_off: str
    """What the solution gains and what it costs. It is shown after a pass."""
    offers_review: bool = False
    """Whether a pass points to the design review."""

    @property
    def names(self) -> list[str]:
        """The names that the notebook must define."""
        return re.findall(r"\w+", self.answer)


@dataclass(frozen=True)
class Markdown:
    text: str

    def __str__(self) -> str:
        return self.text

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/markdown": self.text, "text/plain": self.text}


class Exercise:
    """One exercise. `own` is the folder of an instructor's own exercises, if there is one."""

    def __init__(self, name: str, own: Path | None = None) -> None:
        self.is_shipped = name in exercise_names()
        if own and not self.is_shipped:
            home, self.definition = own, _load_definition(_definition_file(name, own))
        else:
            module = import_module(f"lldtictactoe.practice.definitions.{name[3:]}")
            home, self.definition = EXERCISES, module.DEFINITION
        self.name, self.own = name, own
        self.notebook = home / f"{name}.ipynb"
        self.solution_file: Path = home / "solutions" / f"{name[3:]}.py"
        self.hints_given = 0

    def check(self, answer: Any) -> Verdict:
        """Judge the answer. A wrong answer gets a verdict, and never raises."""
        return _recorders[-1](self, answer) if _recorders else self.verdict_on(answer)

    def verdict_on(self, answer: Any) -> Verdict:
        """Do as `check` does, but tell no recorder."""
        try:
            require_last_edit_ran(answer, self.definition.names)
            verdict = self.definition.judge(answer)
        except Failure as failure:
            return verdict_for(failure)
        if not verdict.passed:
            return verdict
        verdict = verdict.adding(f"The trade-off: {self.definition.trade_off}")
        return verdict.adding(REVIEW_OFFER) if self.definition.offers_review else verdict

    def help(self) -> "HelpPanel":
        """Return buttons for `hint` and `solution`."""
        from lldtictactoe.practice.board_view import HelpPanel  # Checking needs no widgets.

        return HelpPanel(self)

    def hint(self) -> Markdown:
        """Return the hints so far, and one more each time."""
        self.hints_given = min(self.hints_given + 1, len(self.definition.hints))
        return self.hints_so_far()

    def hints_so_far(self) -> Markdown:
        hints = self.definition.hints
        given = enumerate(hints[: self.hints_given], start=1)
        parts = [f"**Hint {number} of {len(hints)}.** {hint}" for number, hint in given]
        if self.hints_given < len(hints):
            return Markdown("\n\n".join([*parts, "*Ask again for the next.*"]))
        return Markdown("\n\n".join([*parts, "*That was the last. The solution is next.*"]))

    def solution(self) -> Markdown:
        if not self.solution_file.is_file():
            return Markdown("This exercise comes without its solution. Ask your instructor.")
        return Markdown(f"````python\n{self.solution_file.read_text(encoding='utf-8')}````")

    def model_answer(self) -> Any:
        """Run the solution, and return what it would pass to `check`."""
        solution: dict[str, Any] = {"__name__": "__main__"}
        exec(compile(self.solution_file.read_bytes(), self.solution_file.name, "exec"), solution)
        return eval(self.definition.answer, solution)


Recorder = Callable[[Exercise, Any], Verdict]
_recorders: list[Recorder] = []


def send_checks_to(recorder: Recorder) -> None:
    """Have every `check` in this process ask the recorder, as when a notebook is being graded."""
    _recorders.append(recorder)


def exercise_names(own: Path | None = None) -> list[str]:
    """Return the names of the course's exercises, and of an instructor's own in that folder."""
    names = _notebooks_in(EXERCISES)
    if own:
        names |= {name for name in _notebooks_in(own) if _definition_file(name, own).is_file()}
    return sorted(names)


def full_name(name: str | int, own: Path | None = None) -> str:
    """Return an exercise's name, such as "03_board", given that or "board" or 3."""
    names = exercise_names(own)
    meant = [n for n in names if str(name) in (n, n[3:], n[:2], n[:2].lstrip("0"))]
    if len(meant) > 1:
        raise ValueError(f"the exercise {name!r} could be {' or '.join(meant)}; give its full name")
    if not meant:
        raise ValueError(f"there is no exercise {name!r}; there are: {', '.join(names)}")
    return meant[0]


def own_exercises(start: Path) -> Path | None:
    """Return the `exercises` folder of the course around here, if it has its own definitions."""
    start = start.resolve()
    homes = [start, *(folder / "exercises" for folder in (start, *start.parents[:2]))]
    return next((home for home in homes if (home / "definitions").is_dir()), None)


def exercise(name: str | int) -> Exercise:
    """Return the exercise.

    It is the same object each time, so its hints go on from where they were.
    """
    own = own_exercises(Path(os.environ.get(OWN_EXERCISES, ".")))
    return _remembered(full_name(name, own), own)


_remembered = cache(Exercise)


def _notebooks_in(folder: Path) -> set[str]:
    return {path.stem for path in folder.glob("[0-9][0-9]_*.ipynb") if "." not in path.stem}


def _definition_file(name: str, own: Path) -> Path:
    return own / "definitions" / f"{name[3:]}.py"


def _load_definition(path: Path) -> Definition:
    module = ModuleType(f"own_exercise_{path.stem}")
    sys.modules[module.__name__] = module
    try:
        exec(compile(path.read_bytes(), path, "exec"), vars(module))
    except Exception as error:
        advice = "If it is from an earlier release, `lldtictactoe lab` migrates its course folder."
        raise ValueError(f"{path} raised {type(error).__name__}: {error}. {advice}") from error
    definition = getattr(module, "DEFINITION", None)
    if not isinstance(definition, Definition):
        raise ValueError(f"{path} must set DEFINITION to a Definition.")
    return definition
