"""Quizzes in which every option opens to explain itself. They need no running kernel."""

import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from lldtictactoe.display.facts import facts
from lldtictactoe.display.markup import prose_html

QUIZZES = Path(__file__).with_name("quizzes.toml")

OPTION = "margin:4px 0;padding:6px 10px;border:1px solid #999;border-radius:6px;max-width:720px"


@dataclass(frozen=True)
class QuizQuestion:
    ask: str
    right: int
    """Which option is right, counted from 1."""
    options: Sequence[Sequence[str]]
    """For each option, its words and its explanation."""


@dataclass(frozen=True)
class Quiz:
    questions: Sequence[QuizQuestion]

    def _repr_mimebundle_(self, **_: object) -> dict[str, Any]:
        return {
            **facts("quiz"),
            "text/html": "".join(map(_question_html, self.questions)),
            "text/plain": "\n".join(question.ask for question in self.questions),
        }


def quiz(name: str) -> Quiz:
    """Return one of the course's quizzes.

    They are stored outside the lessons, where a reader would see the answers.
    """
    quizzes = tomllib.loads(QUIZZES.read_text(encoding="utf-8"))
    if name not in quizzes:
        raise ValueError(f"there is no quiz {name!r}; there are: {', '.join(quizzes)}")
    return Quiz([QuizQuestion(**question) for question in quizzes[name]])


def _question_html(question: QuizQuestion) -> str:
    parts = [f'<p style="margin:14px 0 6px"><strong>{prose_html(question.ask)}</strong></p>']
    for number, (words, why) in enumerate(question.options, start=1):
        verdict = "✓ Yes." if number == question.right else "✗ No."
        parts.append(
            f'<details class="ttt-option" style="{OPTION}">'
            f'<summary style="cursor:pointer">{prose_html(words)}</summary>'
            f'<p style="margin:6px 0 0"><strong>{verdict}</strong> {prose_html(why)}</p></details>'
        )
    return "".join(parts)
