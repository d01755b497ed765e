"""The exercises. Each has a notebook NN_name.ipynb, a definition name.py and a solution name.py."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from typing import Any

from lldtictactoe.course_files import COURSE
from lldtictactoe.practice.crashes import Failure, verdict_for
from lldtictactoe.practice.verdict import Verdict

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
        self._hints_given = 0

    def check(self, answer: Any) -> Verdict:
        try:
            verdict = self.definition.judge(answer)
        except Failure as failure:
            return verdict_for(failure)
        if not verdict.passed:
            return verdict
        return replace(
            verdict, message=f"{verdict.message}\nThe trade-off: {self.definition.trade_off}"
        )

    def hint(self) -> Markdown:
        """The hints so far, and one more each time."""
        hints = self.definition.hints
        count = self._hints_given = min(self._hints_given + 1, len(hints))
        given = enumerate(hints[:count], start=1)
        parts = [f"**Hint {number} of {len(hints)}.** {hint}" for number, hint in given]
        more = count < len(hints)
        parts.append("*Run this again for the next.*" if more else "*After this, `solution()`.*")
        return Markdown("\n\n".join(parts))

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
    return Exercise(full_name(name))
