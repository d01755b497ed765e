"""The exercises. Each has a notebook NN_name.ipynb, a definition name.py and a solution name.py."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any

from lldtictactoe.course_files import COURSE
from lldtictactoe.practice.crashes import Failure, verdict_for
from lldtictactoe.practice.last_edit import failed_edit
from lldtictactoe.practice.verdict import Status, Verdict

if TYPE_CHECKING:
    from lldtictactoe.practice.help_view import HelpPanel

EXERCISES = COURSE / "exercises"


@dataclass(frozen=True)
class Definition:
    answer: str
    """The expression that the notebook passes to `check`, such as "MyBoard"."""
    judge: Callable[[Any], Verdict]
    """It may also raise Failure."""
    lesson: str
    """The lesson that teaches it, as a path under notebooks/ without the suffix."""
    hints: Sequence[str]
    trade_off: str

    @property
    def names(self) -> list[str]:
        """What the notebook must define."""
        return re.findall(r"\w+", self.answer)


@dataclass(frozen=True)
class Markdown:
    text: str

    def __str__(self) -> str:
        return self.text

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return {"text/markdown": self.text, "text/plain": self.text}


class Exercise:
    def __init__(self, name: str) -> None:
        self.name = name
        self.notebook = EXERCISES / f"{name}.ipynb"
        self.solution_file: Path = EXERCISES / "solutions" / f"{name[3:]}.py"
        module = import_module(f"lldtictactoe.practice.definitions.{name[3:]}")
        self.definition: Definition = module.DEFINITION
        self.hints_given = 0

    def check(self, answer: Any) -> Verdict:
        is_own = getattr(answer, "__module__", None) == "__main__" and hasattr(answer, "__name__")
        if error := failed_edit([answer.__name__] if is_own else self.definition.names):
            text = f"Your last edit did not run, so there is nothing new to check.\n  {error}\n"
            return Verdict.of(Status.CRASHED, f"{text}Mend that cell and run it, then check again.")
        try:
            verdict = self.definition.judge(answer)
        except Failure as failure:
            return verdict_for(failure)
        if not verdict.passed:
            return verdict
        return replace(
            verdict, message=f"{verdict.message}\nThe trade-off: {self.definition.trade_off}"
        )

    def help(self) -> "HelpPanel":
        """Buttons for `hint` and `solution`."""
        from lldtictactoe.practice.help_view import HelpPanel  # Checking needs no widgets.

        return HelpPanel(self)

    def hint(self) -> Markdown:
        """The hints so far, and one more each time."""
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
        return Markdown(f"````python\n{self.solution_file.read_text(encoding='utf-8')}````")

    def model_answer(self) -> Any:
        """What the solution would pass to `check`."""
        solution: dict[str, Any] = {"__name__": "__main__"}
        exec(compile(self.solution_file.read_bytes(), self.solution_file.name, "exec"), solution)
        return eval(self.definition.answer, solution)


def exercise_names() -> list[str]:
    return [
        path.stem for path in sorted(EXERCISES.glob("[0-9][0-9]_*.ipynb")) if "." not in path.stem
    ]


def full_name(name: str | int) -> str:
    """An exercise's name, such as "03_board", from that or from "board" or 3."""
    for known in exercise_names():
        if str(name) in (known, known[3:], known[:2], known[:2].lstrip("0")):
            return known
    raise ValueError(f"there is no exercise {name!r}; there are: {', '.join(exercise_names())}")


def exercise(name: str | int) -> Exercise:
    """The same object each time, so that its hints go on from where they were."""
    return _remembered(full_name(name))


_remembered = cache(Exercise)
